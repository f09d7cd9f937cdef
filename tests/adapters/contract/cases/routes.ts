import { expect, test } from 'vitest';

const BY_ROUTE = { id: 'route', key: ['ip', 'route'], limit: 2, window: '1m' };

/** The source `route`. */
export function routes({ serve, framework }) {
  const hasRouter = framework !== 'fetch';

  async function statuses(app, ...targets) {
    const found = [];
    for (const target of targets) found.push(await app.status(...[target].flat()));
    return found;
  }

  test.runIf(hasRouter)('each route has a counter, whatever its variables', async () => {
    const app = await serve(BY_ROUTE);
    expect(await statuses(app, '/users/1', '/users/2?a', '/users/3')).toEqual([200, 200, 429]);
    expect(await statuses(app, '/users/1/posts', '/hello', 'POST /login')).toEqual([200, 200, 401]);
    expect(await app.refusedKeys()).toEqual(['127.0.0.1,GET%20/users/:id']);
    expect(await app.remaining('route', ['127.0.0.1', 'GET /users/:id/posts'])).toBe(1);
    expect(await app.warnings()).toEqual([]);
  });

  test.runIf(hasRouter)('no way to ask for a route gives it another counter', async () => {
    const app = await serve({ ...BY_ROUTE, limit: 1, onMissingKey: 'skip' });
    const spellings = ['/USERS/1', '/users/1/', '/%75sers/1', '/users/%31', '/users/1#a', 'http://a.test/users/1'];
    const overridden = ['POST', 'DELETE', 'MINE'].map((method) => ['/users/1', { 'x-http-method-override': method }]);
    await statuses(app, '/users/1', 'HEAD /users/1', '/a/../users/1', '/users//1', ...spellings, ...overridden);
    expect(await app.handled()).toBe(1);
    expect(new Set(await app.refusedKeys())).toEqual(new Set(['127.0.0.1,GET%20/users/:id']));
  });

  // Nest runs no guard for those.
  test.runIf(hasRouter && !framework.startsWith('Nest'))('requests without a route share a counter', async () => {
    const app = await serve(BY_ROUTE);
    expect(await statuses(app, '/a', 'PUT /hello', '/b/c', '/hello')).toEqual([404, 404, 429, 200]);
    expect(await app.warnings()).toEqual([]);
  });

  test.runIf(hasRouter)('a route chooses a limit', async () => {
    const values = { 'GET /users/:id': 7, 'POST /login': 3 };
    const app = await serve({ ...BY_ROUTE, limit: { by: 'route', values, default: 5 }, headers: 'draft-6' });
    const limitOf = async (target) => (await app.send(target)).headers['ratelimit-limit'];
    expect([await limitOf('/users/1'), await limitOf('POST /login'), await limitOf('/hello')]).toEqual(['7', '3', '5']);
  });

  // koa-mount hides the routers of the app that it mounts.
  test.runIf(hasRouter && !framework.startsWith('Koa')).each([false, true])(
    'a route has its prefix (limiter under it: %s)',
    async (underApi) => {
      const app = await serve(BY_ROUTE, { underApi });
      const sent = await statuses(app, '/api/items/1', '/api/items/2', '/api/items/3', '/api/items');
      expect(sent).toEqual([200, 200, 429, 200]);
      expect(await app.refusedKeys()).toEqual(['127.0.0.1,GET%20/api/items/:id']);
    },
  );

  test.runIf(!hasRouter)('without a router, requests share a counter and there is a warning', async () => {
    const app = await serve(BY_ROUTE);
    expect(await statuses(app, '/users/1', '/users/2', '/hello')).toEqual([200, 200, 429]);
    expect(await app.warnings()).toEqual(['HEADGATE_MISSING_KEY']);
  });

  test('an attribute that has a value names the route', async () => {
    const app = await serve({ ...BY_ROUTE, limit: 1, attributes: { route: { use: 'account' } } });
    await statuses(app, ['/hello', { 'x-account': 'mine' }], ['/users/1', { 'x-account': 'mine' }], '/hello', '/hello');
    expect(await app.refusedKeys()).toEqual(['127.0.0.1,mine', `127.0.0.1,${hasRouter ? 'GET%20/hello' : '(none)'}`]);
  });
}
