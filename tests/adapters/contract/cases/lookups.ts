import { expect, test } from 'vitest';

const RULE = { id: 'api', limit: 1, window: '1m' };

export function lookups({ serve }) {
  test.each(['throws', 'throwsNothing', 'rejects', 'rejectsWithRoute'])(
    'a key function that %s goes to the error handler',
    async (use) => {
      const app = await serve({ ...RULE, key: { use } });
      expect(await app.status('/hello')).toBe(500);
      expect(await app.handled()).toBe(0);
    },
  );

  test('a failed lookup skips a rule that is open', async () => {
    const app = await serve({ ...RULE, key: { use: 'rejects' }, onLookupFailure: 'open' });
    expect([await app.status('/hello'), await app.status('/hello')]).toEqual([200, 200]);
  });

  test('a late lookup is a 503 with no Retry-After', async () => {
    const app = await serve({ ...RULE, key: { use: 'neverEnds' }, lookupTimeout: '10ms' });
    const { status, headers, body } = await app.send('/hello');
    expect([status, headers['retry-after'], JSON.parse(body).type]).toEqual([503, undefined, 'about:blank']);
  });

  test('an async attribute runs only when it is needed, and once for all mounts', async () => {
    const byPlan = {
      match: { path: '/hello' },
      window: '1m',
      limit: { by: 'attr.plan', values: { pro: 9 }, default: 1 },
    };
    const options = { attributes: { plan: { use: 'plan' } }, lookupTimeout: '30s' };
    const rules = ['a', 'b'].map((id) => ({ id, ...byPlan }));
    const app = await serve({ ...options, rules }, { steps: [{ only: ['a'] }, { only: ['b'] }] });
    await app.send('/health');
    expect((await app.counts()).lookups).toBe(0);
    expect((await app.send('/hello', { 'x-plan': 'pro' })).body).toBe('hello 8');
    expect((await app.counts()).lookups).toBe(1);
    expect(await app.status('/hello')).toBe(429);
  });

  test('rules read the host, headers, cookies, the query and path variables', async () => {
    const match = { host: '*.example.test', path: '/users/:id', header: { 'x-kind': 'a' }, cookie: { session: 's' } };
    const app = await serve({ ...RULE, match, key: ['param.id', 'query.q'] });
    const headers = { host: 'api.example.test:8080', 'X-Kind': 'a', cookie: 'other=1; session=s' };
    const statuses = [];
    for (const path of ['/users/a?q=1', '/users/b?q=1', '/users/a?q=2', '/users/%61?q=%31']) {
      statuses.push(await app.status(path, headers));
    }
    expect(statuses).toEqual([200, 200, 200, 429]);
  });
}
