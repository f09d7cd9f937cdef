import { expect, test } from 'vitest';
import { eventually } from '../../eventually.ts';

const fixed = (id, limit, more) => ({ id, limit, window: '1m', algorithm: 'fixed-window', ...more });
const STACKED = { steps: [{ limiter: 0 }, { limiter: 1 }] };

export function mounts({ serve }) {
  test('under a prefix, rules see the whole path and nothing outside is limited', async () => {
    const rules = [
      fixed('whole', 1, { match: { path: '/api/items' } }),
      fixed('part', 0, { match: { path: ['/items', '/hello'] } }),
    ];
    const app = await serve({ rules }, { underApi: true });
    expect([await app.status('/api/items'), await app.status('/api/items')]).toEqual([200, 429]);
    expect(await app.status('/hello')).toBe(200);
  });

  test('stacked limiters join their lists, and the tightest wins', async () => {
    const headers = ['draft-11', 'draft-6'];
    const app = await serve([fixed('tight', 2, { headers }), fixed('loose', 9, { headers })], STACKED);
    expect(await app.send('/hello')).toMatchObject({
      body: 'hello 1',
      headers: {
        'ratelimit-policy': '"tight";q=2;w=60, "loose";q=9;w=60',
        ratelimit: '"tight";r=1;t=60, "loose";r=8;t=60',
        'ratelimit-limit': '2',
        'ratelimit-remaining': '1',
      },
    });
  });

  test('a refusal by the second limiter names it alone', async () => {
    const app = await serve([fixed('loose', 9), fixed('tight', 1)], STACKED);
    await app.send('/hello');
    expect(await app.send('/hello')).toMatchObject({ status: 429, headers: { ratelimit: '"tight";r=0;t=60' } });
  });

  test("a refusal that is not advertised leaves none of the first limiter's quota", async () => {
    const app = await serve([fixed('loose', 9), fixed('hidden', 1, { advertise: false })], STACKED);
    await app.send('/hello');
    const { status, headers } = await app.send('/hello');
    expect([status, headers['retry-after'], headers.ratelimit]).toEqual([429, '60', undefined]);
  });

  test('a limiter that is mounted twice counts once', async () => {
    const app = await serve(fixed('once', 5), { steps: [{}, {}] });
    expect((await app.send('/hello')).headers.ratelimit).toBe('"once";r=4;t=60');
  });

  test('an address limit stands before authentication, and a user limit after it', async () => {
    const rules = [fixed('address', 5), fixed('user', 1, { key: 'attr.user' })];
    const steps = [{ only: ['address'] }, 'auth', { only: ['user'] }];
    const app = await serve({ rules, attributes: { user: { use: 'user' } } }, { steps });
    const as = (user) => app.send('/hello', user ? { 'x-user': user } : {});
    expect(await as()).toMatchObject({ status: 401, headers: { ratelimit: '"address";r=4;t=60' } });
    expect((await as('a')).headers.ratelimit).toBe('"address";r=3;t=60, "user";r=0;t=60');
    expect([(await as('a')).status, (await as('b')).status, (await as()).status]).toEqual([429, 200, 401]);
    expect(await as('c')).toMatchObject({ status: 429, headers: { ratelimit: '"address";r=0;t=60' } });
  });

  test.each([429, 444])('a slot is freed when a later limiter refuses with %i', async (status) => {
    const slots = { id: 'slots', algorithm: 'concurrency', limit: 1, key: [] };
    const app = await serve([slots, fixed('never', 0, { status })], STACKED);
    await app.send('/hello').catch(() => {});
    expect(await app.counts()).toMatchObject({ decided: 2, handled: 0 });
    await eventually(() => app.remaining('slots', [])).toBe(1);
  });

  test.each([{ limit: 0 }, { limit: 0, status: 444 }, { limit: { use: 'throws' } }])(
    'a reservation is freed when a later limiter does not admit the request: %j',
    async (fields) => {
      const budget = fixed('budget', 100, { key: [], cost: 'reported', reserve: 40 });
      const app = await serve([budget, fixed('later', 0, fields)], STACKED);
      await app.send('/hello').catch(() => {});
      expect(await app.counts()).toMatchObject({ handled: 0 });
      await eventually(() => app.remaining('budget', [])).toBe(100);
    },
  );

  test('an error is not billed the reserve', async () => {
    const app = await serve(fixed('budget', 100, { key: [], cost: 'reported', reserve: 40 }));
    expect([await app.status('/throw'), await app.status('/hello')]).toEqual([500, 200]);
    await eventually(() => app.remaining('budget', [])).toBe(60);
  });

  test('two limiters both read one cost header', async () => {
    const scored = (id) => fixed(id, 100, { cost: { responseHeader: 'x-score' } });
    const app = await serve([scored('a'), scored('b')], STACKED);
    expect((await app.send('/score', { 'x-spend': '30' })).headers).not.toHaveProperty('x-score');
    expect((await app.send('/hello')).headers.ratelimit).toBe('"a";r=69;t=60, "b";r=69;t=60');
  });
}
