import { fileURLToPath } from 'node:url';
import { ConfigError, createLimiter } from '@headgate/core';
import { valkeyStore as anyValkeyStore } from '@headgate/valkey';
import { valkeyStore } from '@headgate/valkey/send';
import { build } from 'rolldown';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { stall } from '../faults/busy.ts';
import { command, inTime, rig } from '../faults/rig.ts';
import { startLoneShard } from '../support/lone-shard.ts';
import { freshPrefix } from '../support/stores.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { startBridge } from './bridge.ts';
import { overHttp } from './over-http.mjs';

const server = await startValkey();
const bridge = await startBridge(server.url);
afterAll(() => Promise.all([bridge.stop(), server.stop()]));
const start = (send = overHttp(bridge.url), options = {}) =>
  rig({ send, prefix: freshPrefix() }, onTestFinished, options);

test('the entry bundles with no import left', async () => {
  const input = fileURLToPath(new URL('../../packages/valkey/dist/esm/send.js', import.meta.url));
  const [chunk] = (await build({ input, platform: 'browser', write: false, external: [/^node:/, /redis$/] })).output;
  expect(chunk.imports).toEqual([]);
  expect(chunk.code).not.toMatch(/\bBuffer\b|__require\(/);
});

test('a flushed script fails no request', async () => {
  const app = start(undefined, { storeTimeout: '10s' });
  await app.ask('closed');
  await command(server.url, 'SCRIPT', 'FLUSH');
  expect((await app.ask('closed')).remaining).toBe(3);
});

test('a frozen server is a failure in time, and counts nothing when it thaws', async () => {
  const app = start();
  await app.counted();
  server.signal('SIGSTOP');
  const decision = await inTime(app.ask('closed'));
  server.signal('SIGCONT');
  expect(decision.outcome).toBe('unavailable');
  expect(await app.counted()).toEqual([0, 0, 0]);
});

test("a pause while a call is written does not move the server's deadline past ours", async () => {
  const store = valkeyStore({ send: overHttp(bridge.url), prefix: freshPrefix() });
  const take = store.take.bind(store);
  let pauseMs = 0;
  store.take = (checks, mode, now, deadline) =>
    take(checks, mode, now, {
      remainingMs() {
        const leftMs = deadline.remainingMs();
        stall(pauseMs);
        pauseMs = 0;
        return leftMs;
      },
    });
  const app = start(undefined, { store });
  await app.counted();
  server.signal('SIGSTOP');
  pauseMs = 50;
  const decision = await inTime(app.ask('closed'));
  server.signal('SIGCONT');
  expect([decision.outcome, pauseMs]).toEqual(['unavailable', 0]);
  expect(await app.counted()).toEqual([0, 0, 0]);
});

test('a lost reply counts once', async () => {
  let isLosing = false;
  const app = start(async (words) => {
    const reply = await overHttp(bridge.url)(words);
    if (isLosing) throw new Error('socket hang up');
    return reply;
  });
  await app.counted();
  isLosing = true;
  expect((await app.ask('closed')).outcome).toBe('unavailable');
  isLosing = false;
  expect(app.failures.at(-1)).toBe('`send` failed: socket hang up');
  expect(await app.counted()).toEqual([0, 1, 0]);
});

test('a first call that never ends holds up no later one', async () => {
  let calls = 0;
  const app = start((words) => (calls++ === 0 ? new Promise(() => {}) : overHttp(bridge.url)(words)));
  const first = app.ask('closed');
  await expect.poll(() => calls).toBe(1);
  expect((await app.ask('closed')).outcome).toBe('passed');
  expect((await first).outcome).toBe('unavailable');
});

test('a reply that is still in its envelope is explained', async () => {
  const app = start(async (words) => ({ result: await overHttp(bridge.url)(words) }), { storeTimeout: '10s' });
  expect((await app.ask('closed')).outcome).toBe('unavailable');
  expect(app.failures[0]).toMatch(/must resolve to the server's reply/);
});

test('a server that refuses calls across slots is noticed without a failure', async () => {
  const shard = await startLoneShard();
  onTestFinished(() => shard.stop());
  const near = await startBridge(shard.url);
  onTestFinished(() => near.stop());
  // The first batch is held back until another has met the refusal.
  let calls = 0;
  const send = async (words) => {
    if (calls++ === 0) await expect.poll(() => calls, { timeout: 10_000 }).toBeGreaterThan(5);
    return overHttp(near.url)(words);
  };
  const limiter = createLimiter({
    store: valkeyStore({ send }),
    rules: [
      { id: 'each', limit: 2, window: '10000d' },
      { id: 'all', key: [], limit: 100, window: '10000d' },
    ],
    storeTimeout: '10s',
    logger: false,
  });
  onTestFinished(() => limiter.close());
  const decisions = await Promise.all(Array.from({ length: 80 }, (_, i) => limiter.check({ ip: `10.0.0.${i % 2}` })));
  expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(4);
});

test.each([
  [valkeyStore, { send: 'redis://:hunter2@localhost' }, /send: is not a function/],
  [valkeyStore, 'redis://:hunter2@localhost', /valkeyStore\(\{ send \}\)/],
  [valkeyStore, { url: 'redis://:hunter2@localhost' }, /url: needs Node's modules/],
  [anyValkeyStore, { url: 'redis://:hunter2@localhost', send() {} }, /cannot stand beside `send`/],
])('bad options %# name the cause, and no password', (make, options, message) => {
  expect(() => make(options)).toThrow(ConfigError);
  expect(() => make(options)).toThrow(message);
  expect(() => make(options)).not.toThrow(/hunter2/);
});
