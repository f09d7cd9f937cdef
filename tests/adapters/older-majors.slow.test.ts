import { describe } from 'vitest';
import { contract } from './contract/suite.ts';

describe.each([
  ['Express 4', 'Node'],
  ['Koa 2', 'Node'],
  ['Hono 4', 'Node'],
  ['Hono 4', 'Bun'],
  ['Hono 4', 'Deno'],
  ['Nest 11 with Express', 'Node'],
  ['Nest 11 with Fastify', 'Node'],
])('%s on %s', contract);
