import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { Registry } from 'prom-client';
import { describe, expect, test } from 'vitest';
import { eventually, fleet, policy, rule, STORAGES, startProcess } from './rig.ts';

const rules = [
  rule('api', 3, { match: { path: '/api' }, blockFor: '1h' }),
  rule('trial', 1, { match: { path: '/api' }, dryRun: true }),
  rule('pages', 1, { match: { path: '/' }, algorithm: 'leaky-bucket', burst: 2 }),
];
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

async function visit(limiter, count, url, ip = '192.0.2.1') {
  for (let done = 0; done < count; done++) await limiter.check({ ip, url });
}

async function totalsOf(call, range = '10m') {
  const { body } = await call(`GET /documents/platform/traffic?range=${range}`);
  return Object.fromEntries(
    body.rules.map((it) => [it.id, [it.passed, it.delayed, it.refused, it.wouldRefuse].map(sum)]),
  );
}

describe.each(STORAGES)('traffic in %s', (_, start) => {
  test('each rule’s results are kept over time', async () => {
    const { call, limiter, clock } = await start({ limiter: { rules } });
    await visit(limiter, 5, '/api');
    await visit(limiter, 4, '/');
    const all = { api: [3, 0, 2, 0], pages: [1, 2, 1, 0], trial: [1, 0, 0, 4] };
    expect(await totalsOf(call)).toEqual(all);
    clock.now += 30_000;
    const { body } = await call('GET /documents/platform/traffic');
    expect(body.rules[0].refused.slice(-5)).toEqual([0, 2, 0, 0, 0]);
    expect(Date.parse(body.from) + 59 * body.stepMs).toBe(clock.now);
    expect(body.mostRefused).toEqual([
      { rule: 'trial', key: '192.0.2.1', refusals: 4, blocked: false },
      { rule: 'api', key: '192.0.2.1', refusals: 2, blocked: true },
      { rule: 'pages', key: '192.0.2.1', refusals: 1, blocked: false },
    ]);
    clock.now += 600_000;
    expect([await totalsOf(call), await totalsOf(call, '1h'), await totalsOf(call, '24h')]).toEqual([{}, all, all]);
  });

  test('a flood of keys does not hide the most refused one, and is counted in full', async () => {
    const { call, limiter } = await start({ limiter: { rules: [rule('deny', 0)] } });
    for (let index = 0; index < 10_000; index++) {
      await limiter.check({ ip: index % 10 === 9 ? '192.0.2.1' : `10.0.${index >> 8}.${index & 255}` });
    }
    const { mostRefused } = (await call('GET /documents/platform/traffic')).body;
    expect(mostRefused.length).toBeLessThanOrEqual(10);
    expect(mostRefused[0]).toMatchObject({
      key: '192.0.2.1',
      refusals: expect.toSatisfy((n) => n >= 846 && n <= 1000),
    });
    expect(await totalsOf(call)).toEqual({ deny: [0, 0, 10_000, 0] });
  });
});

test('keys are shown only to those who may operate the rule', async () => {
  const authorize = (_user, permission, entry) => permission === 'read' || entry === 'platform/rules/pages';
  const { call, limiter } = await startProcess({ authorize, limiter: { rules } });
  for (const url of ['/api', '/']) await visit(limiter, 5, url);
  expect((await call('GET /documents/platform/traffic')).body.mostRefused).toMatchObject([{ rule: 'pages' }]);
});

test('figures and health cover all processes', async () => {
  const start = fleet();
  const [first, second] = await Promise.all([start({ limiter: { rules } }), start({ limiter: { rules } })]);
  for (const { limiter } of [first, second]) await visit(limiter, 4, '/api');
  await eventually(async () => (await totalsOf(first.call)).api).toEqual([3, 0, 5, 0]);
  const processes = async () => (await first.call('GET /health')).body.processes;
  await eventually(processes).toMatchObject(Array(2).fill({ storeAvailable: true, storeFailures: 0 }));
  await visit(second.limiter, 1, '/api');
  await second.control.close();
  expect([(await totalsOf(first.call)).api, (await processes()).length]).toEqual([[3, 0, 6, 0], 1]);
});

test('the figures of more busy tenants than one flush takes all arrive', async () => {
  const start = fleet();
  const [busy, watching] = await Promise.all([start(), start()]);
  const tenants = Array.from({ length: 250 }, (_, index) => `t${index}`);
  for (const tenant of tenants) busy.limiter.setRules([rule('r')], `tenant:${tenant}`);
  await Promise.all(tenants.map((tenant) => busy.limiter.check({ ip: '192.0.2.1', attributes: { tenant } })));
  for (const tenant of ['t0', 't249']) {
    const passed = async () =>
      (await watching.call(`GET /documents/tenant:${tenant}/traffic`)).body.rules[0]?.passed.at(-1);
    await eventually(passed).toBe(1);
  }
});

test('Prometheus gets decisions and latency, and no client key', async () => {
  const registry = new Registry();
  const { call, limiter, control } = await fleet()({ metrics: { registry }, limiter: { rules } });
  await visit(limiter, 5, '/api');
  const text = await registry.metrics();
  expect(text).toContain('headgate_decisions_total{rule="api",outcome="passed",dry_run="false"} 3\n');
  expect(text).toContain('headgate_decisions_total{rule="api",outcome="blocked",dry_run="false"} 1\n');
  expect(text).toContain('headgate_decisions_total{rule="trial",outcome="limited",dry_run="true"} 4\n');
  expect(text).toContain('headgate_store_call_duration_seconds_count{result="ok"} 5\n');
  expect(text).toContain('headgate_store_up 1\n');
  expect(text).not.toContain('192.0.2.1');
  expect((await call('GET /metrics')).body).toBe(text);
  await expect(startProcess({ metrics: { registry } })).rejects.toThrow('another control');
  await control.close();
  expect(registry.getMetricsAsArray()).toEqual([]);
});

test('OpenTelemetry gets the same, and failures', async () => {
  const reader = new (class extends MetricReader {
    async onForceFlush() {}
    async onShutdown() {}
  })();
  const meter = new MeterProvider({ readers: [reader] }).getMeter('test');
  const store = { take: () => Promise.reject(new Error('down')), amend: () => [] };
  const { call, limiter } = await startProcess({
    metrics: { meter },
    storage: 'memory',
    limiter: { store, onStoreFailure: 'closed', rules: [rule('api')] },
  });
  await visit(limiter, 4, '/');
  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const points = (name) => metrics.find((it) => it.descriptor.name === `headgate.${name}`).dataPoints;
  expect(points('decisions').filter((it) => it.value > 0)).toMatchObject([
    { value: 4, attributes: { rule: 'api', outcome: 'unavailable', dry_run: 'false' } },
  ]);
  expect(points('failures')).toMatchObject([
    { value: 4, attributes: { rule: 'api', kind: 'store', policy: 'closed' } },
  ]);
  expect(points('store.call.duration')).toMatchObject([{ value: { count: 3 }, attributes: { result: 'failed' } }]);
  expect(points('store.up')).toMatchObject([{ value: 0 }]);
  expect((await call('GET /metrics')).body).toContain(
    'headgate_failures_total{rule="api",kind="store",policy="closed"} 4',
  );
  expect((await call('GET /health')).body.store).toEqual({ kind: 'custom', available: false });
});

test('tenants cannot add labels without bound', async () => {
  const { call, limiter } = await startProcess({ metrics: { maxTenantRules: 1 } });
  for (const tenant of ['a"\\', 'b', 'c']) {
    await call(`PUT /documents/tenant:${encodeURIComponent(tenant)}`, policy(rule('r')));
    await limiter.check({ ip: '192.0.2.1', attributes: { tenant } });
  }
  expect((await call('GET /metrics')).body.match(/rule=.*"passed".*/g)).toEqual([
    'rule="tenant:a\\"\\\\/r",outcome="passed",dry_run="false"} 1',
    'rule="tenant:*",outcome="passed",dry_run="false"} 2',
  ]);
});
