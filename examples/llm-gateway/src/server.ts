import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { sampleMembers } from './accounts.js';
import { createGateway } from './gateway.js';
import { mockProvider } from './provider.js';

async function urlOf(server: Server): Promise<string> {
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

let calls = 0;
const provider = mockProvider({ refuses: () => (++calls % 5 === 0 ? 1000 : undefined), thinks: () => setTimeout(20) });
const { app } = createGateway(await urlOf(provider.listen(0, '127.0.0.1')), sampleMembers());
console.log(`Listening on ${await urlOf(app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1'))}`);
