import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { build } from 'rolldown';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import consumer from '../packaging/consumer/package.json' with { type: 'json' };
import { newFolder, sh } from '../packaging/scratch.ts';
import { freePort } from '../support/valkey-server.mjs';
import { STEPS } from './paced-streams.js';

/** The date comes before Node's globals were on by default. The worker may reach no network. */
const configOf = (port) => `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      modules = [(name = "bundle.js", esModule = embed "bundle.js")],
      compatibilityDate = "2024-01-01",
    )),
    (name = "internet", network = (allow = [])),
  ],
  sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")],
);`;

let workerd: ReturnType<typeof spawn>;
let port: number;
const get = (target, headers) => fetch(`http://127.0.0.1:${port}${target}`, { headers });
const from = (address) => ({ 'cf-connecting-ip': address });

async function statuses(target, addresses) {
  const seen = [];
  for (const address of addresses) seen.push((await get(target, from(address))).status);
  return seen;
}

beforeAll(async () => {
  const folder = newFolder('workerd');
  await sh(folder, `npm install --prefix . --no-audit workerd@${consumer.dependencies.workerd}`);
  const input = path.join(import.meta.dirname, 'worker.js');
  await build({ input, platform: 'browser', output: { file: path.join(folder, 'bundle.js') } });
  port = await freePort();
  writeFileSync(path.join(folder, 'config.capnp'), configOf(port));
  const program = await sh(folder, `node -p "require('workerd').default"`);
  workerd = spawn(program, ['serve', 'config.capnp'], { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
  await vi.waitFor(() => get('/warnings'), { timeout: 60_000 });
});

afterAll(() => workerd?.kill('SIGKILL') && once(workerd, 'exit'));

test.each(['/fetch', '/hono'])('%s counts each client of the platform apart', async (target) => {
  const addresses = ['192.0.2.1', '192.0.2.2', '192.0.2.1', '2001:db8:0:1::1', '2001:db8:0:2::2'];
  expect(await statuses(target, addresses)).toEqual([200, 200, 429, 200, 429]);
});

test('without trustProxy nothing is believed, and the warning names the header', async () => {
  expect(await statuses('/untrusting', ['192.0.2.1', '192.0.2.2'])).toEqual([200, 429]);
  expect(await (await get('/warnings')).json()).toContainEqual(expect.stringContaining('cf-connecting-ip'));
});

test('a slot is freed after its response has gone, time after time', async () => {
  for (let i = 0; i < 20; i++) {
    expect(await (await get('/failing')).text()).toBe('failed');
    await expect.poll(async () => (await get('/free')).json(), { timeout: 20_000 }).toBe(true);
  }
});

test('a slot outlasts its lease, although the request that first held one has ended', async () => {
  expect((await get('/leased')).status).toBe(200);
  const held = get('/leased', { 'x-hold': '5000' });
  await pause(2500);
  expect([(await get('/leased')).status, (await held).status]).toEqual([429, 200]);
});

const paced = async (query) => (await get(`/paced?${query}`)).json();
const atOnce = (count, query) => Promise.all(Array.from({ length: count }, () => paced(query)));

test.each([
  ['leaky', 600],
  ['log', 600],
  ['slot', 0],
])('requests that wait under the rule %s all get a turn, in order', async (rule, leastMs) => {
  for (let round = 0; round < 2; round++) {
    const calls = (await atOnce(8, `rule=${rule}&line=all`)).sort((a, b) => a.place - b.place);
    const times = calls.map(({ sentAt }) => sentAt);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(times.at(-1) - times[0]).toBeGreaterThanOrEqual(leastMs);
  }
});

test.each([
  ['has answered', (query) => get(`/abandon?${query}`)],
  [
    'has lost its client',
    (query) => fetch(`http://127.0.0.1:${port}/paced?${query}`, { signal: AbortSignal.timeout(100) }).catch(() => {}),
  ],
])('a request that %s while it waits holds up nobody for good', async (_, leave) => {
  const line = crypto.randomUUID();
  const query = `rule=log&line=${line}`;
  await get('/block', { 'x-line': line });
  await leave(query);
  const between = paced(query);
  await leave(query);
  expect([await between, ...(await atOnce(3, query))]).toHaveLength(4);
});

test('a request that ends as it frees a slot holds up no later release', async () => {
  await get('/release');
  for (let i = 0; i < 40; i++) expect(await (await get('/release', { 'x-wait': '1' })).text()).toBe('hello');
});

test('a slot follows its body, also one that the worker passes on', async () => {
  expect(await (await get('/streams')).json()).toEqual(STEPS);
  for (let i = 0; i < 3; i++) expect(await (await get('/relayed')).text()).toBe('hello');
});
