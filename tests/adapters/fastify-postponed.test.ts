// Rules whose key is not there yet at `onRequest`.
import { createLimiter, rateLimit } from '@headgate/fastify';
import Fastify from 'fastify';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from './eventually.ts';

const per = (limit, more) => ({ id: 'r', limit, window: '1m', ...more });
const ATTRIBUTES = {
  account: (request) => String(request.body?.email ?? '').toLowerCase(),
  user: (request) => request.user?.id,
  slowUser: async (request) => new Promise((resolve) => setImmediate(resolve, request.user?.id)),
  tenant: async (request) => request.user.tenant,
  plan: (request) => request.user?.id ?? 'anonymous',
};

async function authenticate(request, reply) {
  const id = request.headers['x-user'];
  if (id === 'wrong') return reply.code(401).send();
  if (id) request.user = { id, tenant: id };
}

const as = (user) => ({ payload: { email: user }, headers: user ? { 'x-user': user } : {} });
const MALFORMED = { payload: '{', headers: { 'content-type': 'application/json' } };
const USERS = [as('a'), as('b'), as('a')];

describe.each([
  ['awaited', (registering) => registering],
  ['not awaited', () => undefined],
])('with register %s', (_, maybeWait) => {
  async function start(rules, { config, plugin, prepare, handler = () => 'hello' } = {}) {
    const limiter = createLimiter({ logger: false, clock: () => 0, attributes: ATTRIBUTES, rules });
    const slips = [];
    limiter.on('warning', ({ code }) => slips.push(code));
    limiter.on('failure', ({ error }) => slips.push(error.message));
    const app = Fastify();
    onTestFinished(() => app.close());
    await maybeWait(app.register(rateLimit, { limiter, ...plugin }));
    prepare?.(app, limiter);
    app.post('/login', { preHandler: authenticate, config }, handler);
    const url = await app.listen({ port: 0, host: '127.0.0.1' });
    async function send(...requests) {
      const statuses = [];
      for (const { payload, headers, path = '/login' } of requests) {
        const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
        const init = { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } };
        const response = await fetch(url + path, init);
        await response.text();
        statuses.push(response.status);
      }
      return statuses;
    }
    return { send, slips, limiter };
  }

  test('a rule that waits and refuses cancels the charges of those that did not wait', async () => {
    const rules = [per(100, { id: 'quota', key: [] }), per(1, { key: 'attr.user' })];
    const { send, limiter } = await start(rules);
    expect(await send(as('a'), as('a'), as('a'))).toEqual([200, 429, 429]);
    expect((await limiter.usage('quota', [])).used).toBe(1);
  });

  test('a cost that a hook sets while the rule waits is billed', async () => {
    const prepare = (app) => app.addHook('preValidation', async (request) => request.rateLimit.setCost(7));
    const budget = per(5000, { key: 'attr.user', cost: 'reported', reserve: 2000 });
    const { send, limiter } = await start([budget], { prepare });
    await send(as('a'));
    await eventually(async () => (await limiter.usage('r', 'a')).used).toBe(7);
  });

  test('the login recipe counts each account apart', async () => {
    const failures = { match: { method: 'POST', path: '/login' }, countWhen: { status: 401 }, blockFor: '10m' };
    const rules = [per(2, { ...failures, key: 'attr.account' }), per(20, { ...failures, id: 'address' })];
    const { send, slips } = await start(rules, { handler: (_request, reply) => reply.code(401).send() });
    expect(await send(as('a'), as('A'), as('a'), as('b'))).toEqual([401, 401, 429, 401]);
    expect(slips).toEqual([]);
  });

  test.each([
    { key: (request) => request.body.email },
    { key: async (request) => request.user.id },
    { key: (request) => String(request.body?.email) },
    { key: 'attr.user' },
    { key: 'attr.slowUser' },
    { key: 'attr.user', onMissingKey: 'skip' },
    { key: 'attr.tenant', onLookupFailure: 'open' },
    { key: { first: ['attr.user', 'ip'] } },
    { key: ['ip', 'attr.account'] },
    { key: 'attr.user', match: (request) => request.body.email },
    { key: 'attr.user', skip: (request) => !request.user },
    { key: 'attr.slowUser', limit: (request) => request.user.id.length },
    { key: 'attr.user', limit: { by: 'attr.plan', values: { anonymous: 'unlimited' }, default: 1 } },
  ])('%o waits, as a global rule, a named one or a route’s', async (fields) => {
    for (const [rules, options] of [
      [[per(1, fields)]],
      [[per(1, { ...fields, manual: true })], { plugin: { only: 'r' } }],
      [[], { config: { rateLimit: per(1, fields) } }],
    ]) {
      const { send, slips } = await start(rules, options);
      expect([await send(...USERS), slips]).toEqual([[200, 200, 429], []]);
    }
  });

  test.each([
    ['platform', per(1, { key: 'attr.user' }), [200, 200, 429]],
    ['tenant:a', per(1), [200, 200, 429]],
    ['tenant:b', per(0), [200, 429, 200]],
  ])('a rule of the document %s waits', async (document, rule, statuses) => {
    const { send, slips, limiter } = await start([]);
    limiter.setRules([rule], document);
    expect([await send(...USERS), slips]).toEqual([statuses, []]);
  });

  test('a key that is still missing, or still throws, is handled as ever', async () => {
    const missing = await start([per(1, { key: 'attr.user' })]);
    expect([await missing.send(as(), as()), missing.slips]).toEqual([[200, 429], ['HEADGATE_MISSING_KEY']]);
    const throwing = await start([per(1, { key: 'attr.tenant' })]);
    expect([await throwing.send(as()), throwing.slips.length]).toEqual([[500], 1]);
  });

  test.each([{}, { key: (request) => request.headers.host }, { key: { first: ['ip', 'attr.user'] } }])(
    'a rule with %o refuses before the body is read, beside one that waits',
    async (fields) => {
      const { send, limiter } = await start([per(2, { id: 'early', ...fields }), per(9, { key: 'attr.user' })]);
      expect(await send(as('a'), MALFORMED, MALFORMED, as('a'))).toEqual([200, 400, 429, 429]);
      expect((await limiter.usage('r', 'a')).used).toBe(1);
    },
  );

  test.each([
    [[per(1, { key: 'attr.user' })], { plugin: { hook: 'onRequest' } }],
    [[], { config: { rateLimit: per(1, { key: 'attr.user', hook: 'onRequest' }) } }],
  ])('a rule that is given the hook onRequest does not wait', async (rules, options) => {
    expect(await (await start(rules, options)).send(as('a'), as('b'))).toEqual([200, 429]);
  });

  test('a request that is answered first still counts, and a 404 is limited', async () => {
    const rules = [per(3, { key: { first: ['attr.user', 'ip'] } }), per(9, { id: 'body', key: (it) => it.body.email })];
    const { send, slips, limiter } = await start(rules);
    expect(await send(MALFORMED, as('wrong'))).toEqual([400, 401]);
    await eventually(async () => (await limiter.usage('r', '127.0.0.1')).used).toBe(2);
    const nowhere = { ...as('b'), path: '/nowhere' };
    expect([await send(nowhere, nowhere, as('a')), slips]).toEqual([[404, 429, 200], []]);
  });

  test('a function runs only where its rule may apply, and once if its value is there', async () => {
    const [elsewhere, present] = [vi.fn(), vi.fn(() => 'a')];
    const rules = [per(9, { match: { method: 'PUT' }, key: elsewhere }), per(9, { id: 'present', key: present })];
    await (await start([...rules, per(9, { id: 'waits', key: 'attr.user' })])).send(as('a'));
    expect([elsewhere.mock.calls.length, present.mock.calls.length]).toEqual([0, 1]);
  });

  test("a rule at a later hook does not get the early try's values", async () => {
    const config = { rateLimit: per(1, { id: 'own', key: 'attr.account', hook: 'preValidation' }) };
    const { send, slips } = await start([per(9, { key: 'attr.account' })], { config });
    expect([await send(...USERS), slips]).toEqual([[200, 200, 429], []]);
  });

  test("two registrations both wait, also if an onRoute hook replaces the route's hooks", async () => {
    const prepare = (app) =>
      app
        .register(rateLimit, { logger: false, clock: () => 0, ...per(2, { id: 'second', key: (it) => it.body.team }) })
        .addHook('onRoute', (route) => void Object.assign(route, { preHandler: authenticate }));
    const { send } = await start([per(1, { key: 'attr.user' })], { prepare });
    const inTeam = (user) => ({ ...as(user), payload: { team: 'x' } });
    expect(await send(...['a', 'a', 'b', 'c'].map(inTeam))).toEqual([200, 429, 200, 429]);
  });
});
