import { valkeyStore } from '@headgate/valkey';
import { ApolloDriver } from '@nestjs/apollo';
import { GraphQLModule, Query, Resolver } from '@nestjs/graphql';
import { MercuriusDriver } from '@nestjs/mercurius';
import { createClient } from 'graphql-ws';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { freshPrefix } from '../support/stores.ts';
import { eventually } from './eventually.ts';
import { loadNest } from './nest.js';

const per = (limit, more) => ({ limit, window: '1m', ...more });
const typeDefs =
  'type Query { hello: String, login: String, never: String, free: String, slot: String, me: String, mine: String }';

describe.each([
  ['Apollo', 'express', { driver: ApolloDriver, subscriptions: { 'graphql-ws': true } }],
  ['Apollo', 'fastify', { driver: ApolloDriver, subscriptions: { 'graphql-ws': true } }],
  ['Mercurius', 'fastify', { driver: MercuriusDriver, subscription: { fullWsTransport: true } }],
])('%s with %s', async (_, platform, graphql) => {
  const { common, core, headgate, Adapter } = await loadNest(12, platform);
  const { RateLimit, RateLimiter, RateLimitModule, SkipRateLimit } = headgate;

  const authenticate = {
    async canActivate(context) {
      const given = context.getArgByIndex(2);
      const request = [given.req, given.req?.extra?.request, given.request].find((it) => it?.headers);
      request.user = request.headers['x-user'];
      return request.user !== 'wrong';
    },
  };
  const byUser = { key: (request) => request.user, onMissingKey: 'skip' };

  @Resolver()
  class Fields {
    @Query() hello() {
      return 'yes';
    }
    @Query() @RateLimit(per(2, { id: 'login' })) login() {
      return 'yes';
    }
    @Query() @RateLimit(per(1, { cost: 2 })) never() {
      return 'yes';
    }
    @Query() @common.UseGuards(authenticate) me() {
      return 'yes';
    }
    @Query()
    @common.UseGuards(authenticate)
    @RateLimit(per(9, { id: 'early' }), per(2, { id: 'mine', ...byUser }))
    mine() {
      return 'yes';
    }
    @Query() @SkipRateLimit() free() {
      return 'yes';
    }
    @Query() @RateLimit({ algorithm: 'concurrency', limit: 1 }) slot() {
      return 'yes';
    }
  }

  async function start(limit, more) {
    // On Valkey, so that the fields of one query are being decided at the same time.
    const store = valkeyStore({ url: inject('valkeyUrl'), prefix: freshPrefix() });
    const options = per(limit, { id: 'all', store, storeTimeout: '30s', logger: false, clock: () => 0, ...more });
    const imports = [RateLimitModule.forRoot(options), GraphQLModule.forRoot({ ...graphql, typeDefs })];
    const root = { module: class App {}, imports, providers: [Fields] };
    const app = await core.NestFactory.create(root, new Adapter(), { logger: false, abortOnError: false });
    onTestFinished(() => app.close());
    await app.listen(0, '127.0.0.1');
    const url = `${await app.getUrl()}/graphql`;
    return {
      url,
      remaining: async (key = '127.0.0.1') => (await app.get(RateLimiter).peek('all', key)).remaining,
      async ask(query, user = '') {
        const headers = { 'content-type': 'application/json', connection: 'close', 'x-user': user };
        const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify({ query }) });
        return { ...(await response.json()), headers: Object.fromEntries(response.headers) };
      },
    };
  }

  test('global rules count a request once, and a refusal is an error with its headers', async () => {
    const { ask } = await start(1);
    expect(await ask('{ a: hello, b: hello }')).toMatchObject({
      data: { a: 'yes', b: 'yes' },
      headers: { ratelimit: '"all";r=0;t=60' },
    });
    expect(await ask('{ hello, free }')).toMatchObject({
      data: { hello: null, free: 'yes' },
      errors: [{ message: 'Quota Exceeded', extensions: { status: 429, retryAfterMs: expect.any(Number) } }],
      headers: { 'retry-after': expect.any(String) },
    });
  });

  test("a resolver's rule counts each alias, and its refusal spares the other fields", async () => {
    const { ask, remaining } = await start(5);
    const { data } = await ask('{ a: login, b: login, c: login, hello }');
    expect(data).toEqual({ a: 'yes', b: 'yes', c: null, hello: 'yes' });
    expect(await remaining()).toBe(4);
  });

  test('a field that is refused does not carry the next past the global rules', async () => {
    const { ask, remaining } = await start(5);
    expect((await ask('{ never, hello }')).data).toEqual({ never: null, hello: 'yes' });
    expect(await remaining()).toBe(4);
  });

  test('a global rule by route counts each call, for its own resolver', async () => {
    const { ask, remaining } = await start(2, { key: ['ip', 'route'] });
    const { data } = await ask('{ slot, a: hello, b: hello, c: hello }');
    expect(data).toEqual({ slot: 'yes', a: 'yes', b: 'yes', c: null });
    expect((await ask('{ me, hello }')).data).toEqual({ me: 'yes', hello: null });
    expect(await remaining(['127.0.0.1', 'Fields.slot'])).toBe(1);
  });

  test('a rule by user and route waits for the guards, and counts each call once', async () => {
    const { ask, remaining } = await start(5, { key: [byUser.key, 'route'] });
    await ask('{ a: me, b: me, mine }', 'ann');
    expect([await remaining(['ann', 'Fields.me']), await remaining(['ann', 'Fields.mine'])]).toEqual([3, 4]);
  });

  test('a slot is freed with the response', async () => {
    const { ask } = await start(5);
    expect([(await ask('{ slot }')).data, (await ask('{ slot }')).data]).toEqual([{ slot: 'yes' }, { slot: 'yes' }]);
  });

  test('a global rule by user waits for the guards, and counts a request once', async () => {
    const { ask } = await start(1, byUser);
    const as = async (user) => Object.values((await ask('{ a: me, b: me }', user)).data);
    expect([await as('ann'), await as('bob'), await as('ann')].flat()).toEqual([
      'yes',
      'yes',
      'yes',
      'yes',
      null,
      null,
    ]);
  });

  test("a resolver's rule by user counts each alias, beside one by address", async () => {
    const { ask } = await start(9);
    const { data } = await ask('{ a: mine, b: mine, c: mine }', 'ann');
    // A call that finds the user of an earlier one need not wait, so it may overtake that.
    expect(Object.values(data).sort()).toEqual([null, 'yes', 'yes']);
    expect((await ask('{ mine }', 'bob')).headers.ratelimit).toMatch(/"all";r=7.*"early".*"mine";r=1/);
  });

  test('a request whose calls a guard rejects is counted afterwards, once', async () => {
    const { ask, remaining } = await start(5, byUser);
    expect((await ask('{ a: me, b: me, c: me }', 'wrong')).data).toEqual({ a: null, b: null, c: null });
    await eventually(() => remaining('wrong')).toBe(4);
    await ask('{ me }', 'ann');
    expect(await remaining('wrong')).toBe(4);
  });

  test('over a WebSocket, a rule by user waits too', async () => {
    const { url } = await start(1, byUser);
    class AsAnn extends WebSocket {
      constructor(address, protocol) {
        super(address, protocol, { headers: { 'x-user': 'ann' } });
      }
    }
    const client = createClient({ url: url.replace('http', 'ws'), webSocketImpl: AsAnn, lazy: false });
    onTestFinished(() => client.dispose());
    const ask = async () => (await client.iterate({ query: '{ me }' }).next()).value.data.me;
    expect([await ask(), await ask()]).toEqual(['yes', null]);
  });

  test('over a WebSocket, each call counts', async () => {
    const { url, remaining } = await start(2);
    const client = createClient({ url: url.replace('http', 'ws'), webSocketImpl: WebSocket, lazy: false });
    onTestFinished(() => client.dispose());
    const ask = async () => (await client.iterate({ query: '{ slot }' }).next()).value.data.slot;
    expect([await ask(), await ask(), await ask()]).toEqual(['yes', 'yes', null]);
    expect(await remaining()).toBe(0);
  });
});
