import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { createLimiter } from '@headgate/core';
import { valkeyStore } from '@headgate/valkey';
import { build } from 'rolldown';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { eventually } from '../faults/rig.ts';
import consumer from '../packaging/consumer/package.json' with { type: 'json' };
import { newFolder, sh } from '../packaging/scratch.ts';
import { freePort } from '../support/valkey-server.mjs';
import { startBridge } from './bridge.ts';

const url = inject('valkeyUrl');
const bridge = await startBridge(url);
afterAll(() => bridge.stop());
const folder = newFolder('workerd-send');

/** Every fetch of the worker goes to the bridge. */
const configOf = (port, compatibility, bundle) => `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      modules = [(name = "bundle.js", esModule = embed "${bundle}")],
      bindings = [(name = "BRIDGE", text = "${bridge.url}")],
      globalOutbound = "bridge",
      ${compatibility},
    )),
    (name = "bridge", external = (address = "${new URL(bridge.url).host}", http = ())),
  ],
  sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")],
);`;

let program: string;
beforeAll(async () => {
  await sh(folder, `npm install --prefix . --no-audit workerd@${consumer.dependencies.workerd}`);
  program = await sh(folder, `node -p "require('workerd').default"`);
  // Wrangler's conditions.
  const resolve = { conditionNames: ['workerd', 'worker', 'browser', 'import'] };
  for (const name of ['worker.js', 'worker-with-sql.js']) {
    const [input, file] = [path.join(import.meta.dirname, name), path.join(folder, name)];
    await build({ input, platform: 'browser', resolve, external: [/^node:/, 'pg'], output: { file } });
  }
});

async function serve(compatibility, bundle) {
  const port = await freePort();
  writeFileSync(path.join(folder, 'config.capnp'), configOf(port, compatibility, bundle));
  const workerd = spawn(program, ['serve', 'config.capnp'], { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
  return { port, workerd };
}

test.each(['postgres', 'sqlite'])('the %s store is refused in workerd, with what to use instead', async (kind) => {
  const compatibility = 'compatibilityDate = "2025-10-01", compatibilityFlags = ["nodejs_compat"]';
  const { port, workerd } = await serve(compatibility, 'worker-with-sql.js');
  onTestFinished(() => void workerd.kill('SIGKILL'));
  const answer = await eventually(async () => (await fetch(`http://127.0.0.1:${port}/${kind}`)).text());
  expect(answer).toMatch(/^ConfigError.*Cloudflare Workers.*valkeyStore\({ send }\)/s);
});

describe.each([
  ["without Node's modules", 'compatibilityDate = "2024-01-01"'],
  ["with Node's modules", 'compatibilityDate = "2025-10-01", compatibilityFlags = ["nodejs_compat"]'],
])('in workerd %s', (_, compatibility) => {
  let workerd: ReturnType<typeof spawn>;
  let port: number;
  const ask = async (user, signal = null) => (await fetch(`http://127.0.0.1:${port}/${user}`, { signal })).text();
  const admitted = async (user, count) =>
    (await Promise.all(Array.from({ length: count }, () => ask(user)))).filter((it) => it === 'passed').length;

  beforeAll(async () => {
    ({ port, workerd } = await serve(compatibility, 'worker.js'));
    await eventually(async () => expect(await ask('')).toBe('true'));
  });
  afterAll(() => workerd?.kill('SIGKILL') && once(workerd, 'exit'));

  test('requests at once share a counter with a Node process', async () => {
    const user = crypto.randomUUID();
    const rules = [{ id: 'api', key: 'attr.user', limit: 10, window: '10000d' }];
    const limiter = createLimiter({ store: valkeyStore({ url, prefix: 'worker' }), rules, storeTimeout: '10s' });
    onTestFinished(() => limiter.close());
    await limiter.consume('api', user, { cost: 3 });
    expect(await admitted(user, 30)).toBe(7);
  });

  test('a url is refused, with what to give instead', async () => {
    expect(await ask('url')).toMatch(/^ConfigError.*url: needs a socket.*`send`/s);
  });

  test('requests that wait all get a turn', async () => {
    expect([await admitted('wait', 8), await admitted('wait', 1)]).toEqual([8, 1]);
  });

  test('a silent bridge is a failure in time, also after a client has left, and counting resumes', async () => {
    const user = crypto.randomUUID();
    const leaving = new AbortController();
    bridge.fault = () => leaving.abort();
    await expect(ask(user, leaving.signal)).rejects.toThrow();
    expect(await Promise.all([1, 2, 3, 4].map(() => ask(user)))).toEqual(Array(4).fill('unavailable'));
    bridge.fault = undefined;
    await eventually(async () => expect(await ask(user)).toBe('passed'));
    expect(await admitted(user, 20)).toBe(9);
  });
});
