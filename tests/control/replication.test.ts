import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Redis } from 'ioredis';
import { expect, inject, onTestFinished, test } from 'vitest';
import { freshPrefix } from '../support/stores.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { eventually, fleet, policy, rule, startProcess } from './rig.ts';

const ACME = '/documents/tenant:acme';
/** Counters in memory, so that the rules can be asked for their limits while Valkey is away. */
const starter = (url, prefix = freshPrefix()) =>
  Object.assign((options) => startProcess({ storage: { url, prefix }, ...options }), { prefix });

async function ownValkey() {
  const server = await startValkey();
  onTestFinished(() => server.stop());
  return server;
}

function clientOf(url = inject('valkeyUrl'), options = {}) {
  const client = new Redis(url, options).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

test('edits on several processes lose nothing, and reach all, also one that starts later', async () => {
  const start = fleet({ client: clientOf(undefined, { keyPrefix: 'app:', stringNumbers: true }) });
  const processes = await Promise.all([start(), start(), start()]);
  const ids = Array.from({ length: 30 }, (_, index) => `r${index}`);
  await Promise.all(ids.map((id, index) => processes[index % 3].call(`PUT ${ACME}/rules/${id}`, rule(id))));
  const all = Object.fromEntries(ids.map((id) => [`tenant:acme/${id}`, 5]));
  expect(await (await start()).limits('acme')).toEqual(all);
  for (const { limits, codes } of processes) {
    await eventually(() => limits('acme')).toEqual(all);
    expect(codes()).toEqual([]);
  }
  expect(await clientOf().exists(`app:${start.prefix}:control:v1:{policy}:documents`)).toBe(1);
});

test('a new process loads a thousand documents, and an idle one reads none of them again', async () => {
  const { url } = await ownValkey();
  const start = starter(url);
  const { call } = await start();
  for (let batch = 0; batch < 1000; batch += 50) {
    await Promise.all(
      Array.from({ length: 50 }, (_, i) =>
        call(`PUT /documents/tenant:t${batch + i}`, policy(rule('r', batch + i + 1))),
      ),
    );
  }
  const late = await start();
  expect([await late.limits('t0'), await late.limits('t999')]).toEqual([
    { 'tenant:t0/r': 1 },
    { 'tenant:t999/r': 1000 },
  ]);
  await call('GET /documents/platform');
  const client = clientOf(url);
  await client.config('RESETSTAT');
  for (let count = 0; count < 5; count++) await late.call('GET /documents/platform');
  expect(Number(/total_net_output_bytes:(\d+)/.exec(await client.info('stats'))[1])).toBeLessThan(50_000);
});

test('rules outlast an outage, and are written back when Valkey returns empty', async () => {
  const server = await ownValkey();
  const start = starter(server.url);
  const [first, second] = await Promise.all([start(), start()]);
  await first.call(`PUT ${ACME}`, policy(rule('a'), rule('b')));
  await eventually(async () => Object.keys(await second.limits('acme'))).toHaveLength(2);
  await server.kill();
  expect((await first.call(`DELETE ${ACME}`)).status).toBe(503);
  expect((await first.call(`GET ${ACME}/status`)).body).toMatchObject({ revision: 1, stale: true });
  expect((await first.call('GET /health')).body.storage).toMatchObject({ available: false });
  const during = await start();
  expect([during.isReady, (await during.call(`GET ${ACME}`)).status]).toEqual([false, 503]);

  await server.start();
  const kept = { 'tenant:acme/a': 5, 'tenant:acme/b': 5 };
  for (const { limits } of [first, second, during]) await eventually(() => limits('acme')).toEqual(kept);
  expect((await during.call(`PUT ${ACME}/rules/b`, rule('b', 9))).body.revision).toBe(2);
  for (const { limits } of [first, second])
    await eventually(() => limits('acme')).toEqual({ ...kept, 'tenant:acme/b': 9 });
  expect(first.codes()).toContain('HEADGATE_CONTROL_STORAGE_FAILED');
});

test('the cause of an outage is for those who may read health', async () => {
  const server = await ownValkey();
  const authorize = (user, _permission, entry) => user === 'editor' || entry.startsWith('tenant:');
  const { as, call } = await fleet({ url: server.url })({ authorize });
  await call(`PUT ${ACME}`, policy(rule('a')));
  await server.kill();
  const calls = [
    [`DELETE ${ACME}`],
    [`POST ${ACME}/rules/a/keys/reset`, { key: '192.0.2.1' }],
    ['POST /explain', { attributes: { tenant: 'acme' } }],
  ];
  for (const args of calls) {
    await eventually(async () => JSON.stringify((await call(...args)).body)).toContain('Valkey');
    expect(JSON.stringify((await as('acme')(...args)).body)).not.toMatch(/Valkey|127\.0/);
  }
});

test('a frozen Valkey gives an answer, and changes flow again after it', async () => {
  const server = await ownValkey();
  const { call } = await starter(server.url)();
  server.signal('SIGSTOP');
  expect((await call(`PUT ${ACME}`, policy(rule('a')))).status).toBe(503);
  server.signal('SIGCONT');
  await eventually(async () => (await call(`PUT ${ACME}`, policy(rule('a')))).body.revision).toBe(1);
});

test('a full Valkey refuses a change whole, and still serves the rules', async () => {
  const { url } = await ownValkey();
  const start = starter(url);
  const { call } = await start();
  await call(`PUT ${ACME}`, policy(rule('a')));
  await clientOf(url).config('SET', 'maxmemory', '1');
  expect((await call(`DELETE ${ACME}`)).body).toMatchObject({ status: 503, detail: expect.stringContaining('OOM') });
  expect(await (await start()).limits('acme')).toEqual({ 'tenant:acme/a': 5 });
  expect((await call(`GET ${ACME}/revisions`)).body.revisions).toHaveLength(2);
});

test.each(['documents', 'order'])('the loss of the key %s alone is mended', async (name) => {
  const start = starter(inject('valkeyUrl'));
  await (await start()).call(`PUT ${ACME}`, policy(rule('a')));
  await clientOf().del(`${start.prefix}:control:v1:{policy}:${name}`);
  const late = await start();
  await eventually(() => late.limits('acme')).toEqual({ 'tenant:acme/a': 5 });
});

/** Replaces the stored documents with an earlier or foreign state, in one step. */
async function replaceDocuments(prefix, dumps) {
  const transaction = clientOf().multi();
  for (const [name, dump] of dumps) transaction.restore(`${prefix}:control:v1:{policy}:${name}`, 0, dump, 'REPLACE');
  await transaction.exec();
}

function dumpDocuments(prefix) {
  const dump = async (name) => [name, await clientOf().dumpBuffer(`${prefix}:control:v1:{policy}:${name}`)];
  return Promise.all(['documents', 'order'].map(dump));
}

test('an old snapshot does not undo a newer revision', async () => {
  const start = starter(inject('valkeyUrl'));
  const { call } = await start();
  await call(`PUT ${ACME}`, policy(rule('a', 1)));
  const snapshot = await dumpDocuments(start.prefix);
  await call(`PUT ${ACME}`, policy(rule('a', 2)));
  await replaceDocuments(start.prefix, snapshot);
  const late = await start();
  await eventually(() => late.limits('acme')).toEqual({ 'tenant:acme/a': 2 });
});

test('an edit that a new process makes on an empty Valkey is joined with the lost rules', async () => {
  const [start, startOnEmpty] = [starter(inject('valkeyUrl')), starter(inject('valkeyUrl'))];
  const old = await start();
  await old.call(`PUT ${ACME}`, policy(rule('a'), rule('b')));
  await (await startOnEmpty()).call(`PUT ${ACME}/rules/b`, rule('b', 9));
  await replaceDocuments(start.prefix, await dumpDocuments(startOnEmpty.prefix));
  await eventually(() => old.limits('acme')).toEqual({ 'tenant:acme/a': 5, 'tenant:acme/b': 9 });
  expect((await old.call(`GET ${ACME}/revisions`)).body.revisions[0]).toMatchObject({ revision: 2, action: 'recover' });
});

test('that edit does not bring back the looser rules of the new process’s file', async () => {
  const [start, startOnEmpty] = [starter(inject('valkeyUrl')), starter(inject('valkeyUrl'))];
  const options = { approvals: false, platform: [rule('a', 1000), rule('b')] };
  const old = await start(options);
  for (const limit of [20, 10]) await old.call('PUT /documents/platform/rules/a', rule('a', limit));
  await (await startOnEmpty(options)).call('PUT /documents/platform/rules/b', rule('b', 9));
  await clientOf().del(`${start.prefix}:control:v1:{policy}:history:platform`);
  await replaceDocuments(start.prefix, await dumpDocuments(startOnEmpty.prefix));
  await eventually(old.limits).toEqual({ a: 10, b: 9 });
  const { revisions } = (await old.call('GET /documents/platform/revisions')).body;
  expect(revisions).toMatchObject([{ action: 'recover' }, { revision: 2, author: 'editor' }]);
});

test('an edit on a replica that had missed the last one is joined with it', async () => {
  const [start, startOnReplica] = [starter(inject('valkeyUrl')), starter(inject('valkeyUrl'))];
  const old = await start();
  await old.call(`PUT ${ACME}`, policy(rule('a'), rule('b')));
  await replaceDocuments(startOnReplica.prefix, await dumpDocuments(start.prefix));
  // It has the lost edit's number, and an earlier time.
  await (await startOnReplica()).call(`PUT ${ACME}/rules/b`, rule('b', 2));
  await old.call(`PUT ${ACME}/rules/a`, rule('a', 1));
  await old.call(`GET ${ACME}`);
  await replaceDocuments(start.prefix, await dumpDocuments(startOnReplica.prefix));
  await eventually(() => old.limits('acme')).toEqual({ 'tenant:acme/a': 1, 'tenant:acme/b': 2 });
});

test('a process that cannot use a revision keeps its last good rules, and says so', async () => {
  const start = starter(inject('valkeyUrl'));
  const newer = await start({ approvals: false });
  const older = await start({ limiter: { rules: [rule('coded')] } });
  await newer.call('PUT /documents/platform', policy(rule('a')));
  await eventually(older.limits).toEqual({ coded: 5, a: 5 });
  await newer.call('PUT /documents/platform', policy(rule('coded', 9)));
  expect((await older.call('GET /documents/platform/status')).body.problem).toContain('revision 2');
  expect([await older.limits(), older.codes()]).toEqual([{ coded: 5, a: 5 }, ['HEADGATE_CONTROL_DOCUMENT_REJECTED']]);
  const restarted = await start({ limiter: { rules: [rule('coded')] } });
  expect(await restarted.limits()).toEqual({ coded: 5, a: 5 });
  await newer.call('PUT /documents/platform', policy(rule('coded', 8)));
  await eventually(older.codes).toHaveLength(2);
  await newer.call('PUT /documents/platform', policy(rule('a', 7)));
  for (const { limits } of [older, restarted]) await eventually(limits).toEqual({ coded: 5, a: 7 });
});

test.each(['{"revision":2,"format":2}', 'damaged'])(
  'the stored text %s is left alone, and stops nothing else',
  async (text) => {
    const start = starter(inject('valkeyUrl'));
    const { call, limits } = await start();
    const [client, key] = [clientOf(), `${start.prefix}:control:v1:{policy}:documents`];
    await call(`PUT ${ACME}`, policy(rule('a')));
    await client.hset(key, 'tenant:acme', text);
    expect((await call(`DELETE ${ACME}`)).status).toBe(409);
    expect((await call('PUT /documents/tenant:other', policy(rule('a')))).status).toBe(200);
    expect([await limits('acme'), await client.hget(key, 'tenant:acme')]).toEqual([{ 'tenant:acme/a': 5 }, text]);
    const late = await start();
    expect(await late.limits('acme')).toEqual({ 'tenant:acme/a': 5 });
    await client.hdel(key, 'tenant:acme');
    await eventually(() => client.hget(key, 'tenant:acme')).toContain('"revision":1');
    expect((await call(`GET ${ACME}/status`)).body.problem).toBeUndefined();
  },
);

test('it loads by require, waits for `ready`, and keeps no process alive', async () => {
  const script = `
    const limiter = require('@headgate/core').createLimiter({ store: require('@headgate/memory').memoryStore() });
    const options = { limiter, authenticate() {}, authorize() {}, storage: { url: process.argv[1], prefix: process.argv[2] } };
    require('@headgate/control').createControl(options).ready.then(console.log);`;
  const args = ['--input-type=commonjs', '-e', script, inject('valkeyUrl'), freshPrefix()];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname, timeout: 50_000 });
  expect(stdout).toContain('true');
});
