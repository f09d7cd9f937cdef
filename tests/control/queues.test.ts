import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { Redis } from 'ioredis';
import { Registry } from 'prom-client';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { fillModel, LOAD, MODEL, shed, work } from './overload.ts';
import { eventually, fleet, policy, rule, STORAGES, startProcess } from './rig.ts';

const CROWD = [work('big', 0), work('big', 0), work('big', -1), work('small', 2)];
const queuesOf = async (call, document = 'platform') => (await call(`GET /documents/${document}/queues`)).body.rules;

describe.each(STORAGES)('in %s', (_, start) => {
  test('shed requests are refusals, and are told by priority and client for a minute', async () => {
    const { call, limiter, clock } = await start({ limiter: { rules: [LOAD, MODEL] } });
    const calm = {
      processes: [{ waiting: 0, load: { isShedding: false, shed: 0 } }],
      shedByPriority: [],
      mostShed: [],
    };
    expect(await queuesOf(call)).toMatchObject([{ id: 'load', ...calm }]);
    await shed(limiter, CROWD);
    const traffic = (await call('GET /documents/platform/traffic')).body;
    expect([traffic.requests.refused, traffic.rules[0].refused.at(-1)]).toEqual([4, 4]);
    expect(traffic.mostRefused[0]).toEqual({ rule: 'load', key: 'big', refusals: 3, blocked: false });
    expect(await queuesOf(call)).toMatchObject([
      {
        processes: [{ dryRun: false, load: { isShedding: true, shed: 4 } }],
        shedByPriority: [
          { priority: 2, shed: 1 },
          { priority: 0, shed: 2 },
          { priority: -1, shed: 1 },
        ],
        mostShed: [
          { key: 'big', shed: 3 },
          { key: 'small', shed: 1 },
        ],
      },
    ]);
    clock.now += 5000;
    expect((await queuesOf(call))[0].processes).toMatchObject([{ load: { isShedding: false, shed: 4 } }]);
    clock.now += 55_000;
    expect(await queuesOf(call)).toMatchObject([calm]);
  });
});

test('any process tells which ones shed, and stores nothing that an earlier release would misread or give away', async () => {
  const start = fleet();
  const [busy, idle] = await Promise.all([0, 1].map(() => start({ limiter: { rules: [LOAD] } })));
  await shed(busy.limiter, CROWD);
  const sheddingOf = ([load]) => [load.processes.map((it) => it.load.isShedding).sort(), load.mostShed.length];
  await eventually(async () => sheddingOf(await queuesOf(idle.call))).toEqual([[false, true], 2]);
  const client = new Redis(inject('valkeyUrl'));
  onTestFinished(() => client.disconnect());
  const processes = `${start.prefix}:control:v1:processes`;
  const rows = await client.hvals(processes);
  expect(rows.join()).not.toMatch(/"(big|small)"/);
  const counts = (await client.keys(`${start.prefix}:control:v1:traffic:*`)).filter((it) => /:\d+$/.test(it));
  const names = (await Promise.all(counts.map((key) => client.hkeys(key)))).flat();
  expect(new Set(names.filter((it) => it.includes(' ') && it !== 'load passed'))).toEqual(new Set(['load refused']));

  await client.hset(processes, 'old', JSON.stringify({ ...JSON.parse(rows[0]), id: 'old', queues: undefined }));
  await eventually(async () => (await idle.call('GET /health')).body.processes).toHaveLength(3);
  expect((await queuesOf(idle.call))[0].processes).toHaveLength(2);
});

test('a caller sees only its own document’s queues, and clients and hosts only with permission', async () => {
  const authorize = (user, permission, entry) =>
    user === 'editor' ||
    (user === 'reader' ? permission === 'read' && entry === 'platform' : entry.split('/')[0] === user);
  const { as, call, limiter } = await startProcess({
    authorize,
    limiter: { rules: [{ ...LOAD, match: { path: '/other' } }] },
  });
  for (const app of ['a', 'b']) {
    limiter.setRules([LOAD], `app:${app}`);
    await shed(limiter, [work(`of-${app}`, 0, { app })], `app:${app}/load`);
  }
  await shed(limiter, [{ ...work('anyone', 0), url: '/other' }]);
  const seen = async (user, document) =>
    (await queuesOf(as(user), document)).map(({ processes, mostShed }) => [
      processes[0].id,
      mostShed.map((it) => it.key),
    ]);
  const [{ id }] = (await call('GET /health')).body.processes;
  expect(await seen('editor', 'platform')).toEqual([[id, ['anyone']]]);
  expect(await seen('reader', 'platform')).toEqual([[undefined, []]]);
  expect(await seen('app:a', 'app:a')).toEqual([[undefined, ['of-a']]]);
  expect(await seen('tenant:t', 'tenant:t')).toEqual([]);
  for (const document of ['platform', 'app:b']) {
    expect((await as('app:a')(`GET /documents/${document}/queues`)).status).toBe(403);
  }
});

describe('metrics', () => {
  test('tell the length of a queue, and how its waits ended', async () => {
    const { call, limiter, clock } = await startProcess({
      limiter: { rules: [{ ...MODEL, queue: { timeout: '1h', size: 2 } }] },
    });
    const text = async () => (await call('GET /metrics')).body;
    const { held } = await fillModel(limiter, 3);
    await eventually(text).toContain('headgate_queue_wait_duration_seconds_count{rule="model",ending="full"} 1\n');
    expect(await text()).toContain('headgate_queue_length{rule="model"} 2\n');
    expect(await queuesOf(call)).toMatchObject([{ id: 'model', processes: [{ waiting: 2 }] }]);
    clock.now += 2000;
    held[0].end();
    await eventually(text).toContain('headgate_queue_wait_duration_seconds_sum{rule="model",ending="turn"} 2\n');
    expect(await text()).toContain('headgate_queue_length{rule="model"} 1\n');
    expect(await text()).not.toContain('headgate_adaptive_limit{');
  });

  test('tell what is shed and in flight, to Prometheus and OpenTelemetry alike', async () => {
    const reader = new (class extends MetricReader {
      async onForceFlush() {}
      async onShutdown() {}
    })();
    const [registry, meter] = [new Registry(), new MeterProvider({ readers: [reader] }).getMeter('test')];
    const { limiter } = await startProcess({ metrics: { registry, meter }, limiter: { rules: [LOAD] } });
    await limiter.check(work('first', 0));
    await shed(limiter, CROWD);
    const text = await registry.metrics();
    for (const line of [
      'headgate_decisions_total{rule="load",outcome="shed",dry_run="false"} 4',
      'headgate_shed_total{rule="load",priority="0",dry_run="false"} 2',
      'headgate_shed_total{rule="load",priority="-1",dry_run="false"} 1',
      'headgate_adaptive_in_flight{rule="load"} 1',
      'headgate_adaptive_limit{rule="load"} 0',
      'headgate_queue_length{rule="load"} 0',
    ]) {
      expect(text).toContain(`${line}\n`);
    }
    expect(text).not.toContain('big');
    const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
    const points = (name) => metrics.find((it) => it.descriptor.name === `headgate.${name}`).dataPoints;
    expect(points('shed').map(({ attributes, value }) => [attributes.priority, value])).toEqual([
      ['0', 2],
      ['-1', 1],
      ['2', 1],
    ]);
    expect(['adaptive.in_flight', 'adaptive.limit', 'queue.length'].map((it) => points(it)[0].value)).toEqual([
      1, 0, 0,
    ]);
    expect(points('queue.wait.duration')).toMatchObject([
      { attributes: { rule: 'load', ending: 'left' }, value: { count: 1 } },
    ]);
  });

  test('have a bounded number of priorities', async () => {
    const { call, limiter } = await startProcess({ limiter: { rules: [LOAD] } });
    await shed(
      limiter,
      Array.from({ length: 100 }, (_, rank) => work('c', rank)),
    );
    const series = (await call('GET /metrics')).body.match(/^headgate_shed_total.*/gm);
    expect([series.length, series.at(-1)]).toEqual([
      17,
      'headgate_shed_total{rule="load",priority="other",dry_run="false"} 84',
    ]);
    expect((await queuesOf(call))[0].shedByPriority.slice(-2)).toEqual([
      { priority: 0, shed: 1 },
      { priority: 'other', shed: 84 },
    ]);
  });

  test('give a tenant’s queue no label before a request meets it', async () => {
    const { call, limiter } = await startProcess({ metrics: { maxTenantRules: 1 } });
    for (const tenant of ['a', 'b', 'c']) limiter.setRules([MODEL], `tenant:${tenant}`);
    const labels = async () => (await call('GET /metrics')).body.match(/(?<=^headgate_queue_length\{rule=")[^"]+/gm);
    expect(await labels()).toEqual(['tenant:*']);
    await limiter.check({ url: '/model', attributes: { tenant: 'c' } });
    expect(await labels()).toEqual(['tenant:*', 'tenant:c/model']);
  });
});

describe('an adaptive rule', () => {
  const ip = '192.0.2.1';

  test('is left out of what is done to a client', async () => {
    const rules = [{ id: 'load', algorithm: 'adaptive' }, rule('api', 1)];
    const { call, limiter } = await startProcess({ limiter: { rules } });
    await limiter.check({ ip });
    for (const client of [ip, '192.0.2.0/24', 'jane']) {
      const { status, body } = await call('POST /clients/lookup', { client });
      expect([status, [...body.keys, ...body.otherRules].map((it) => it.rule)]).toEqual([200, ['api']]);
    }
    expect((await call('POST /clients/block', { client: ip, duration: '1h' })).body.verdict).toBe('refused');
    expect((await call('POST /clients/let-through', { client: ip })).body.verdict).not.toBe('refused');
  });

  test('has no keys to operate', async () => {
    const { call } = await startProcess({ limiter: { rules: [LOAD] } });
    const answers = [
      ...['lookup', 'reset', 'unblock'].map((it) =>
        call(`POST /documents/platform/rules/load/keys/${it}`, { key: [] }),
      ),
      call('POST /documents/platform/rules/load/keys/block', { digest: ip, duration: '1h' }),
      ...['lookup', 'let-through'].map((it) => call(`POST /clients/${it}`, { rule: 'load', digest: ip })),
      call('POST /clients/block', { rule: 'load', client: ip, duration: '1h' }),
      call('POST /overrides', { rule: 'load', key: [], limit: 5 }),
    ];
    for (const { status, body } of await Promise.all(answers)) {
      expect([status, body.detail]).toEqual([409, expect.stringContaining('is adaptive')]);
    }
  });

  test('that replaces another warns of what ends, and leaves no block listed', async () => {
    const { call, limiter } = await startProcess({ approvals: false, platform: [rule('api')] });
    await call('POST /documents/platform/rules/api/keys/block', { key: ip, duration: '1h' });
    const { id } = (await call('POST /overrides', { rule: 'api', key: '192.0.2.2', limit: 0 })).body;
    const path = 'PUT /documents/platform/rules/api';
    expect((await call(`${path}?preview=true`, { algorithm: 'Adaptive' })).body.warnings).toEqual([
      { kind: 'resets', message: expect.stringContaining('blocks and overrides of api no longer hold') },
    ]);
    expect((await call(path, { algorithm: 'Adaptive' })).status).toBe(200);
    expect((await limiter.check({ ip })).allowed).toBe(true);
    expect((await call('GET /blocks')).body.blocks).toEqual([]);
    expect((await call('GET /overrides?search=192.0.2.2')).body.overrides).toHaveLength(1);
    expect((await call(`DELETE /overrides/${encodeURIComponent(id)}`)).status).toBe(200);
  });

  test('is refused in a tenant’s document', async () => {
    const { call } = await startProcess();
    const { status, body } = await call('PUT /documents/tenant:acme', policy({ id: 'load', algorithm: 'adaptive' }));
    expect([status, body.problems[0].message]).toEqual([422, expect.stringContaining('cannot be adaptive')]);
  });
});

test('explain says that a request would wait in a queue', async () => {
  const { call, limiter } = await startProcess({ platform: [MODEL] });
  await fillModel(limiter, 0);
  const request = { ip: '192.0.2.1', url: '/model' };
  const queued = { verdict: { outcome: 'delayed', ruleId: 'model', queued: true }, rules: [{ queued: true }] };
  expect((await call('POST /explain', request)).body).toMatchObject(queued);
  const simulate = async (it) => (await call('POST /documents/platform/simulate', { request, rules: [it] })).body;
  expect(await simulate(MODEL)).toMatchObject(queued);
  expect((await simulate({ ...MODEL, queue: undefined })).verdict).toMatchObject({ outcome: 'limited' });
});

test('the outline of a rule in code has its queue, without the values of its table', async () => {
  const priority = { by: 'attr.key', values: { secret: 1 }, default: 0 };
  const queue = { timeout: '1s', size: 5, priority, fairBy: [{ first: ['attr.user', 'ip'] }, () => 1] };
  const { call } = await startProcess({ limiter: { rules: [rule('api', 5, { queue })] } });
  expect((await call('GET /documents/platform/status')).body.enforced[0].outline.queue).toEqual({
    ...queue,
    priority: { ...priority, values: '…' },
    fairBy: [{ first: ['attr.user', 'ip'] }, '…'],
  });
});
