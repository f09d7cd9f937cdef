import { createHook } from 'node:async_hooks';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { openGate } from '@headgate/core/adapter';
import { operationsOf } from '@headgate/core/internal';
import { rateLimit } from '@headgate/fastify';
import { memoryStore } from '@headgate/memory';
import fastify from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../adapters/eventually.ts';
import { saturate } from '../overload/saturate.js';
import { configErrorOf, fail, IP, PER_MINUTE, rig } from './rig.ts';

const LOAD = { id: 'load', algorithm: 'adaptive' };
const QUOTA = { id: 'quota', key: [], limit: 100, ...PER_MINUTE };

function loaded(options) {
  const made = rig(options);
  let now = 0;
  const advance = (ms) => {
    now += ms;
    made.at(now);
  };
  return {
    ...made,
    enter: (request) =>
      openGate(made.limiter)
        .mount()
        .enter({ ip: IP, ...request }, undefined),
    state: (place = 0) => operationsOf(made.limiter).queues()[place],
    saturate: (id = 'load') => saturate(made.limiter, id, advance),
  };
}

test('while calm it makes no promise and no timer, reads no place, and asks no store', async () => {
  const customer = vi.fn();
  const store = { take: fail, amend: fail };
  const { limiter, state } = loaded({
    store,
    attributes: { customer },
    rules: [{ ...LOAD, queue: { fairBy: 'attr.customer' } }],
  });
  const mount = openGate(limiter).mount();
  const made = [];
  const hook = createHook({ init: (_, type) => made.push(type) });
  // The loop must have rested, which on a busy machine takes more than one try.
  const idleMs = performance.nodeTiming.idleTime;
  while (performance.nodeTiming.idleTime === idleMs) await sleep(5);
  hook.enable();
  const { decision, lease } = mount.enter({ ip: IP }, undefined);
  lease.end('answered');
  hook.disable();
  expect([made, customer.mock.calls, decision.headers, state().load.inFlight]).toEqual([[], [], {}, 0]);
  expect(decision).toMatchObject({
    outcome: 'passed',
    ruleId: undefined,
    results: [{ ruleId: 'load', limit: undefined }],
  });
});

test('check passes everything while nothing shows overload, settled or not', async () => {
  expect(await loaded({ rules: [LOAD] }).admitted(5000)).toBe(5000);
});

test('it finds a pool’s limit, and sheds before any store call, lookup or charge', async () => {
  const [store, plan] = [memoryStore(), vi.fn()];
  const rules = [
    { ...QUOTA, key: 'attr.plan' },
    { ...LOAD, queue: { timeout: '5ms', priority: 3 } },
  ];
  const { saturate, enter, check, state, events, lines } = loaded({ store, status: 403, attributes: { plan }, rules });
  await saturate();
  const take = vi.spyOn(store, 'take');
  expect(state().load).toMatchObject({
    limit: expect.toSatisfy((limit) => limit >= 4 && limit <= 8),
    isShedding: true,
  });
  const refusals = [(await enter()).decision, await check()];
  expect(refusals).toMatchObject(Array(2).fill({ outcome: 'shed', status: 503, ruleId: 'load' }));
  expect([take.mock.calls, plan.mock.calls]).toEqual([[], []]);
  expect(events.refused.at(-1)).toMatchObject({ outcome: 'shed', key: IP, priority: 3 });
  expect(lines[0]).toContain('outcome="shed"');
  const waits = await Promise.all(Array.from({ length: 200 }, async () => (await check()).headers['retry-after']));
  expect(new Set(waits)).toEqual(new Set(['1', '2', '3']));
});

test('a slow dependency sheds only the routes of its own rule, and replacing the rule keeps what it found', async () => {
  const rules = ['slow', 'fast'].map((id) => ({ ...LOAD, id, match: { path: `/${id}` } }));
  const { limiter, saturate, check } = loaded({ rules: [] });
  limiter.setRules(rules);
  await saturate('slow');
  limiter.setRules(rules);
  expect([(await check({ url: '/slow' })).outcome, (await check({ url: '/fast' })).outcome]).toEqual([
    'shed',
    'passed',
  ]);
});

test('a request is not in flight once another rule refuses it, or while it waits for one', async () => {
  const slot = { id: 'slot', algorithm: 'concurrency', key: [], limit: 1, queue: { timeout: '1h', size: 1 } };
  const { enter, state } = loaded({ rules: [LOAD, slot] });
  const first = await enter();
  const second = enter();
  await eventually(() => state(1).waiting).toBe(1);
  expect([(await enter()).decision.outcome, state().load.inFlight]).toEqual(['limited', 1]);
  first.lease.end('answered');
  const { lease } = await second;
  expect(state().load.inFlight).toBe(1);
  lease.end('answered');
  expect(state().load.inFlight).toBe(0);
});

test('wait takes its turn, and rejects when it is shed, aborted or closed', async () => {
  const { limiter, saturate } = loaded({ rules: [{ ...LOAD, queue: { timeout: '1h', size: 2 } }] });
  const inFlight = await saturate();
  const controller = new AbortController();
  const endOf = (options) =>
    limiter.wait('load', [], options).then(
      ({ outcome }) => outcome,
      (error) => error.code ?? error,
    );
  const ends = [endOf(), endOf({ signal: controller.signal }), endOf()];
  controller.abort('stop');
  await Promise.all(inFlight.map((it) => it.settle()));
  expect(await Promise.all(ends)).toEqual(['passed', 'stop', 'HEADGATE_SHED']);
  await saturate();
  const last = endOf();
  await limiter.close();
  expect(await last).toBe('HEADGATE_CLOSED');
});

test('a dry run admits everything, and says what it would shed', async () => {
  const { saturate, enter, events, state } = loaded({ rules: [{ ...LOAD, dryRun: true }] });
  await saturate();
  expect((await enter()).decision).toMatchObject({ allowed: true, results: [{ outcome: 'shed', dryRun: true }] });
  expect([events.decision.every(({ allowed }) => allowed), state().load.isShedding]).toEqual([true, true]);
});

test('explain says how this process is doing, and counts nothing', async () => {
  const { limiter, saturate, state } = loaded({
    rules: [{ ...LOAD, skip: { path: '/health' }, queue: { timeout: '1h' } }],
  });
  const reasonAt = async (url) => (await limiter.explain({ ip: IP, url }))[0].reason;
  expect([await reasonAt('/'), await reasonAt('/health'), state().load.inFlight]).toEqual([
    'it would pass, since this process keeps up',
    'skip holds',
    0,
  ]);
  await saturate();
  const waiting = limiter.wait('load').catch(() => {});
  expect(await reasonAt('/')).toMatch(/so it would queue the request with priority 0/);
  await limiter.close();
  await waiting;
});

test('an exempt address is never shed, and an app’s document may have such a rule', async () => {
  const { limiter, saturate, check } = loaded({ rules: [] });
  limiter.setRules([LOAD], 'app:shop');
  limiter.setOverrides([{ ip: '192.0.2.1', limit: 'unlimited' }]);
  await saturate('app:shop/load');
  const requests = [
    ['shop', IP],
    ['blog', IP],
    ['shop', '192.0.2.1'],
  ].map(([app, ip]) => check({ ip, attributes: { app } }));
  expect((await Promise.all(requests)).map(({ outcome }) => outcome)).toEqual(['shed', 'passed', 'passed']);
});

async function fastifyWithAuth(rules) {
  const attributes = { rank: (request) => request.rank };
  const made = loaded({ attributes, rules });
  const app = fastify();
  const handled = [];
  onTestFinished(() => app.close());
  await app.register(rateLimit, { limiter: made.limiter });
  app.addHook('preHandler', async (request) => {
    request.rank = request.query.rank;
  });
  app.get('/', (request) => handled.push(request.rank));
  async function round() {
    const inFlight = await made.saturate();
    const answers = [];
    for (const rank of [1, 2, 3]) {
      answers.push(app.inject({ url: `/?rank=${rank}`, remoteAddress: `192.0.2.${rank}` }).then(() => {}));
      await eventually(() => made.state().waiting).toBe(rank);
    }
    await Promise.all([...inFlight.map((it) => it.settle()), ...answers]);
    await nextTurn();
    return handled.splice(0).join('');
  }
  return round;
}

const RANKED = { ...LOAD, queue: { timeout: '1h', priority: { from: 'attr.rank', default: 0 } } };

test('on Fastify it waits for the hook that gives the priority', async () => {
  expect(await (await fastifyWithAuth([RANKED]))()).toBe('321');
});

test('beside other rules it goes first, until it has seen that the priority comes later', async () => {
  const round = await fastifyWithAuth([RANKED, QUOTA]);
  expect([await round(), await round()]).toEqual(['123', '321']);
});

test.each([
  [{ limit: 5 }, 'limit', 'it finds its own'],
  [{ window: '1m' }, 'window', 'has no meaning for adaptive'],
  [{ key: 'ip' }, 'key', 'queue.fairBy'],
  [{ blockFor: '1m' }, 'blockFor', 'has no meaning for adaptive'],
  [{ cost: { responseHeader: 'x-cost' } }, 'cost', 'known when the request starts'],
])('%j is refused', (fields, path, message) => {
  const { problems } = configErrorOf(() => rig({ ...LOAD, ...fields }));
  expect(problems).toMatchObject([{ path, message: expect.stringContaining(message) }]);
});

test('a tenant cannot have one, and it has no counter to read, block or override', async () => {
  const { limiter } = loaded({ rules: [LOAD] });
  expect(configErrorOf(() => limiter.setRules([LOAD], 'tenant:t')).message).toContain('cannot be adaptive');
  expect(configErrorOf(() => limiter.setOverrides([{ rule: 'load', key: [], limit: 5 }])).message).toContain(
    'no limit to override',
  );
  for (const call of [limiter.usage('load'), limiter.block('load', [], '1m')])
    await expect(call).rejects.toThrow('is adaptive');
});
