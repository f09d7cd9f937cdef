import { expect, test } from 'vitest';

/** Other ways to ask for a route, which something after the limiter may honour. */
export function aliases({ serve, framework }) {
  // Nest runs no guard for a path that it has no route for.
  test.skipIf(framework.startsWith('Nest'))(
    "a rule for a page meets React Router's requests for its data",
    async () => {
      const app = await serve({ limit: 0, match: { path: ['/login', '/'] } });
      for (const target of ['/login.data', '/login/_.data', '/login.data?_routes=a', '/_root.data', '/_.data']) {
        expect(await app.status(`POST ${target}`), target).toBe(429);
      }
      expect(await app.status('POST /hello.data')).toBe(404);
    },
  );

  test('a method override selects a request, and excuses none', async () => {
    const rules = [
      { id: 'deletes', limit: 0, match: { method: 'DELETE' } },
      { id: 'reads', limit: 0, match: { path: '/health' }, skip: { method: 'PUT' } },
    ];
    const app = await serve({ rules });
    for (const name of ['x-http-method-override', 'x-http-method', 'x-method-override']) {
      expect(await app.status('POST /login', { [name]: 'delete' }), name).toBe(429);
      expect(await app.status('/health', { [name]: 'PUT' }), name).toBe(429);
    }
    expect([await app.status('POST /login?_method=DELETE'), await app.status('POST /login')]).toEqual([429, 401]);
  });
}
