import { rateLimit } from '@headgate/express';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { begin } from '../adapters/contract/client.ts';
import { createServer, listen } from '../adapters/contract/drivers/node-server.js';
import { PER_MINUTE, rig } from './rig.ts';

const TOKEN = 'S3cretT0ken';
const URL = `/reset/${TOKEN}`;
const ONCE = { limit: 1, ...PER_MINUTE };
const HIDING = { id: 'token', match: { method: 'POST', path: '/reset/:token' }, key: 'param.token', ...ONCE };
const LOOSE = { ...HIDING, limit: 99 };
const OTHER = { id: 'other', ...ONCE };
const PACED = { algorithm: 'leaky-bucket', limit: 1, window: '1s', burst: 5 };

/** Sends a request twice, and gives the event of the second. Neither it nor a log line may have the token. */
async function heldBack(rules, sent = {}, prepare = undefined) {
  const { check, events, lines, limiter } = rig({ rules });
  prepare?.(limiter);
  for (let i = 0; i < 2; i++) await check({ method: 'POST', url: URL, ...sent });
  const held = [...events.refused, ...events.delayed];
  expect(lines).not.toEqual([]);
  expect(JSON.stringify([lines, held])).not.toMatch(/s3cret|t0ken/i);
  return held.at(-1);
}

test.each([
  ['its refusal', [HIDING]],
  ['its delay', [{ ...HIDING, ...PACED }]],
  ['its dry run', [{ ...HIDING, dryRun: true }]],
  ['a key of several parts', [{ ...HIDING, key: ['ip', { first: ['header.a', 'param.token'] }] }]],
  ['one of several patterns', [{ ...HIDING, match: { any: [{ path: '/a/:token' }, { path: '/**/reset/:token' }] } }]],
  ["another rule's refusal", [LOOSE, OTHER]],
  ['a refusal before the rule has run', [{ id: 'none', limit: 0 }, LOOSE]],
  ['a rule that runs elsewhere', [{ ...LOOSE, manual: true }, OTHER]],
  ['a key function', [{ id: 'token', ...ONCE, key: ({ url }) => url.split('/')[2] }]],
])('a hidden value is not in the path: %s', async (_, rules) => {
  expect((await heldBack(rules)).path).toBe('/reset/*');
});

test.each([
  { method: 'GET' },
  { url: '/reset/%533cretT0ken' },
  { url: `/x/../RESET//${TOKEN};a/` },
  { url: '/reset/S3cret\\T0ken' },
  { url: `/reset/${Array.from({ length: 99 }, (_, i) => TOKEN + i).join('\\')}` },
  { url: `${URL}.data` },
  { url: `${URL}/_.data` },
  { url: `/r-${TOKEN}.html`, rewrites: [URL] },
  { url: URL, rewrites: [`/other/${TOKEN}`] },
])('nor for %j', async (sent) => {
  expect((await heldBack([LOOSE, OTHER], sent)).path).toContain('*');
});

test.each([
  ['path', '/reset/*'],
  [['method', { first: ['header.a', 'path'] }], 'POST,(path)/reset/*'],
])("nor in another rule's key by %j", async (key, shown) => {
  expect((await heldBack([LOOSE, { ...OTHER, key }])).key).toBe(shown);
});

test('nor in the host', async () => {
  const rule = { ...OTHER, key: ({ headers }) => headers.host.split('.')[0] };
  expect((await heldBack([rule], { url: '/', headers: { host: `${TOKEN}.a.test` } })).host).toBe('*.a.test');
});

test("a tenant's rule hides the values of its own requests only", async () => {
  const prepare = (limiter) => limiter.setRules([LOOSE], 'tenant:a');
  expect((await heldBack([OTHER], { attributes: { tenant: 'a' } }, prepare)).path).toBe('/reset/*');
  const other = { url: '/reset/public', attributes: { tenant: 'b' } };
  expect((await heldBack([OTHER], other, prepare)).path).toBe('/reset/public');
});

test.each([
  [{ revealKey: true }, '/reset/1', '/reset/1'],
  [{ key: 'ip' }, '/reset/1', '/reset/1'],
  [{ match: { path: '/v1/:user/:token' } }, '/v1/ann/1', '/v1/ann/*'],
])('with %j, %s is shown as %s', async (fields, url, path) => {
  expect((await heldBack([{ ...HIDING, ...fields }], { url })).path).toBe(path);
});

test.each([
  [LOOSE, ['other', 'token']],
  [{ ...LOOSE, key: (req) => req.path.split('/')[2] }, ['token', 'other']],
])("another mount's refusal does not show what %j hides", async (hiding, order) => {
  const { limiter, events } = rig({ rules: [hiding, OTHER] });
  const app = express().use(order.map((only) => rateLimit(limiter, { only })));
  const { port, close } = await listen({}, createServer({}, app));
  onTestFinished(close);
  for (let i = 0; i < 2; i++) await begin({ port }, `POST ${URL}`).done;
  expect(events.refused.map(({ path }) => path)).toEqual(['/reset/*']);
});
