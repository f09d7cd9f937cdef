import { expect, test } from 'vitest';
import { eventually } from '../../eventually.ts';

const FAILURES = {
  match: { method: 'POST', path: '/login' },
  algorithm: 'sliding-log',
  window: '5m',
  countWhen: { status: 401 },
};
const LOGIN = {
  attributes: { account: { use: 'account' } },
  rules: [
    { ...FAILURES, id: 'account', key: 'attr.account', limit: 5, resetWhen: { status: '2xx' }, blockFor: '10m' },
    { ...FAILURES, id: 'address', limit: 8, blockFor: '10m' },
  ],
};
const BUDGET = { id: 'budget', key: [], algorithm: 'fixed-window', limit: 100, window: '1h' };
const SLOTS = { id: 'slots', algorithm: 'concurrency', limit: 2, key: [] };
const HOLD = { 'x-hold': 'yes' };

const times = (count, make) => Array.from({ length: count }, make);

export function jobs({ serve }) {
  const logIn = (app, password, more) => app.send('POST /login', { 'x-account': 'a', 'x-password': password, ...more });

  /** All are in flight at once: no handler answers until every request has been decided. */
  async function logInAtOnce(app, count, password) {
    const attempts = times(count, () => logIn(app, password, HOLD));
    await eventually(() => app.counts()).toMatchObject({ decided: count, handled: 5 });
    await app.release();
    const statuses = (await Promise.all(attempts)).map(({ status }) => status);
    return statuses.filter((status) => status !== 429);
  }

  test('100 parallel wrong passwords reach the handler 5 times, and a block follows', async () => {
    const app = await serve(LOGIN);
    expect(await logInAtOnce(app, 100, 'wrong')).toEqual([401, 401, 401, 401, 401]);
    expect(await logIn(app, 'right')).toMatchObject({ status: 429, headers: { 'retry-after': '600' } });
    await app.advance(599_999);
    expect((await logIn(app, 'right')).status).toBe(429);
    await app.advance(1);
    expect((await logIn(app, 'right')).status).toBe(200);
  });

  test('20 parallel right passwords start no block', async () => {
    const app = await serve(LOGIN);
    expect(await logInAtOnce(app, 20, 'right')).toEqual([200, 200, 200, 200, 200]);
    expect((await logIn(app, 'right')).status).toBe(200);
  });

  test("success clears the account's failures, and not the address's", async () => {
    const app = await serve(LOGIN);
    const statuses = [];
    for (const password of [...times(4, () => 'wrong'), 'right', ...times(4, () => 'wrong')]) {
      statuses.push((await logIn(app, password)).status);
    }
    expect(statuses).toEqual([401, 401, 401, 401, 200, 401, 401, 401, 401]);
    const { status, body } = await logIn(app, 'right', { 'x-account': 'b' });
    expect([status, JSON.parse(body)['violated-policies']]).toEqual([429, ['address']]);
  });

  test('a client that leaves before the answer gets no refund', async () => {
    const app = await serve(LOGIN);
    const attempt = app.begin('POST /login', { 'x-account': 'a', 'x-password': 'right', ...HOLD });
    await eventually(app.handled).toBe(1);
    attempt.leave();
    await app.send('/hello');
    await app.release();
    await app.send('/hello');
    expect(await app.remaining('account', 'a')).toBe(4);
  });

  test('a score in a response header is charged, and never reaches the client', async () => {
    const app = await serve({ ...BUDGET, cost: { responseHeader: 'x-score' } });
    expect((await app.send('/score', { 'x-spend': '40' })).headers).not.toHaveProperty('x-score');
    const { headers, body } = await app.send('/raw');
    expect([headers['x-score'], headers['x-kept'], body]).toEqual([undefined, 'yes', 'raw']);
    await app.send('/score', { 'x-spend': 'many' });
    await app.send('/throw');
    expect(await app.remaining('budget', [])).toBe(53);
    expect([await app.status('/score', { 'x-spend': '500' }), await app.status('/hello')]).toEqual([200, 429]);
  });

  test.each([
    ['/score', { cost: { responseHeader: 'x-score' } }],
    ['/stream', { cost: 40, reserve: 0, countWhen: { status: 200 } }],
    ['/throw', { cost: 40, reserve: 0, countWhen: { status: 500 } }],
  ])('a client that leaves %s still pays for what the answer costs', async (path, pricing) => {
    const app = await serve({ ...BUDGET, match: { path }, ...pricing });
    const request = app.begin(path, { 'x-spend': '40', ...HOLD });
    await eventually(app.handled).toBe(1);
    request.leave();
    await app.send('/hello');
    await app.release();
    await eventually(() => app.remaining('budget', [])).toBe(60);
  });

  test('a token budget reserves an estimate, and settles after the stream', async () => {
    const app = await serve({ ...BUDGET, cost: 'reported', reserve: 60 });
    const stream = app.begin('/tokens', { 'x-spend': '25' });
    await stream.head;
    expect(await app.send('/hello')).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
    await app.release();
    expect((await stream.done).body).toBe('first,last');
    expect(await app.remaining('budget', [])).toBe(75);
  });

  test.each([25, 90])('it settles at %i even if the client leaves', async (spend) => {
    const app = await serve({ ...BUDGET, cost: 'reported', reserve: 60 });
    const stream = app.begin('/tokens', { 'x-spend': spend });
    await stream.head;
    stream.leave();
    expect(await app.status('/hello')).toBe(429);
    await app.release();
    await eventually(() => app.remaining('budget', [])).toBe(100 - spend);
  });

  test('requests in flight are capped, streams included', async () => {
    const app = await serve(SLOTS);
    const running = [app.begin('/hello', HOLD), app.begin('/stream')];
    await running[1].head;
    await eventually(app.handled).toBe(2);
    expect(await app.send('/hello')).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
    await app.release();
    expect(await Promise.all(running.map((it) => it.done))).toMatchObject([{ status: 200 }, { body: 'first,last' }]);
    expect(await app.remaining('slots', [])).toBe(2);
  });

  test("every kind of response frees its slot before the client's next request", async () => {
    const app = await serve({ ...SLOTS, limit: 1 });
    const statuses = [];
    for (const target of ['/throw', '/redirect', '/raw', 'HEAD /hello', '/nowhere'])
      statuses.push(await app.status(target));
    expect(statuses).toEqual([500, 302, 200, 200, 404]);
    const { status, headers } = await app.send('/hello');
    expect([status, headers['content-length'], headers['content-type']]).toEqual([
      200,
      '7',
      expect.stringMatching(/^text\/plain/),
    ]);
  });

  test.each(['/hello', '/throw', '/stream'])(
    'if the client leaves %s, its slot is held until the handler ends',
    async (path) => {
      const app = await serve({ ...SLOTS, limit: 1 });
      const request = app.begin(path, HOLD);
      await eventually(app.handled).toBe(1);
      request.leave();
      expect([await app.status('/hello'), await app.status('/hello')]).toEqual([429, 429]);
      await app.release();
      await eventually(() => app.remaining('slots', [])).toBe(1);
    },
  );

  test('a stream that its client leaves frees its slot', async () => {
    const app = await serve(SLOTS);
    const stream = app.begin('/stream');
    await stream.head;
    stream.leave();
    await eventually(() => app.remaining('slots', [])).toBe(2);
  });
}
