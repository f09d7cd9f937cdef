import { Redis } from 'ioredis';
import { expect, inject, onTestFinished, test } from 'vitest';
import { startValkey } from '../support/valkey-server.mjs';
import { serveApp } from './app.ts';
import { eventually, fleet, policy, rule, STORAGES, startProcess } from './rig.ts';

const IP = '203.0.113.7';
const TRAFFIC = 'GET /documents/platform/traffic';
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

test.each(STORAGES)('in %s, a request counts once, and the dashboard’s own do not', async (_, start) => {
  const rules = [
    rule('all', 100),
    rule('api', 3, { match: { path: '/api' } }),
    rule('trial', 1, { match: { path: '/api' }, dryRun: true }),
  ];
  const attributes = { tenant: (req) => (req.url === '/api' ? 'acme' : undefined) };
  const process = await start({ limiter: { rules, attributes, trustProxy: ['loopback'] } });
  await process.call('PUT /documents/tenant:acme', policy(rule('a', 9), rule('b', 9)));
  const send = (await serveApp(process)).from(IP);
  for (let count = 0; count < 5; count++) {
    for (const path of ['/api', '/twice', '/admin/limits/documents/platform/traffic']) await send(`GET ${path}`);
  }
  const requests = async (name) => (await send(`GET /admin/limits/documents/${name}/traffic`)).body.requests;
  await eventually(() => requests('platform')).toEqual({
    passed: 8,
    delayed: 0,
    refused: 2,
    wouldRefuse: 2,
    failedOpen: 0,
  });
  await eventually(() => requests('tenant:acme')).toMatchObject({ passed: 3, refused: 2 });
});

test('traffic during an outage is kept while a dashboard polls, and a Valkey that returns empty is filled again', async () => {
  const valkey = await startValkey();
  onTestFinished(() => valkey.stop());
  const rules = [
    rule('open', 100, { match: { path: '/open' }, onStoreFailure: 'open' }),
    rule('shut', 1, { match: { path: '/shut' }, onStoreFailure: 'closed', blockFor: '1h' }),
  ];
  const { call, limiter, clock } = await fleet({ url: valkey.url })({ limiter: { rules, storeTimeout: '500ms' } });
  await call('POST /clients/block', { client: '198.51.100.0/24', duration: '1d' });
  await call('POST /clients/block', { client: IP, rule: 'shut', duration: '1d' });
  await valkey.kill();
  // More steps of time than a process keeps apart.
  for (let step = 0; step < 70; step++) {
    await Promise.all(['/open', '/shut'].map((url) => limiter.check({ ip: IP, url })));
    await call('GET /metrics');
    clock.now += 10_000;
  }
  expect((await call(TRAFFIC)).status).toBe(503);
  expect((await call('GET /documents/platform/status')).body).toMatchObject({
    stale: true,
    enforced: [{ onStoreFailure: 'open' }, { onStoreFailure: 'closed' }],
  });
  await valkey.start();
  await eventually(async () => (await call(`${TRAFFIC}?range=1h`)).body.requests).toMatchObject({
    passed: 70,
    failedOpen: 70,
    refused: 70,
  });
  expect(sum((await call(`${TRAFFIC}?range=1h`)).body.rules[0].failedOpen)).toBe(70);
  await eventually(async () => (await call('POST /clients/lookup', { client: IP })).body.verdict).toBe('unseen');
  expect((await call('GET /blocks')).body.blocks).toEqual([]);
  expect((await call('GET /overrides')).body.overrides).toMatchObject([{ ip: '198.51.100.0/24' }]);
}, 60_000);

test('a tenant that no request can reach is told, and health has the limiter’s warnings', async () => {
  const process = await startProcess();
  await serveApp(process);
  await process.call('PUT /documents/tenant:acme', policy(rule('a')));
  const unreachable = async (name) => (await process.call(`GET /documents/${name}/status`)).body.unreachable;
  expect([await unreachable('platform'), await unreachable('tenant:acme')]).toEqual([
    undefined,
    expect.stringContaining(`no attribute named 'tenant'`),
  ]);
  expect((await process.call('GET /health')).body.processes[0].warnings).toMatchObject([
    { code: 'HEADGATE_UNREACHABLE_DOCUMENTS' },
  ]);
});

test('a process that has died leaves the health within five seconds', async () => {
  const valkey = new Redis(inject('valkeyUrl'));
  onTestFinished(() => valkey.disconnect());
  const start = fleet();
  const { call, clock } = await start();
  const processes = async () => (await call('GET /health')).body.processes;
  const [own] = await processes();
  await valkey.hset(`${start.prefix}:control:v1:processes`, 'dead', JSON.stringify({ ...own, id: 'dead' }));
  expect(await processes()).toHaveLength(2);
  clock.now += 5000;
  expect(await processes()).toMatchObject([{ id: own.id }]);
});
