// Hono's own method override sends a request through the app a second time.
import { rateLimit } from '@headgate/hono';
import { Hono } from 'hono';
import { methodOverride } from 'hono/method-override';
import { Hono as Hono4 } from 'hono4';
import { methodOverride as methodOverride4 } from 'hono4/method-override';
import { describe, expect, test } from 'vitest';

describe.each([
  ['5', Hono, methodOverride],
  ['4', Hono4, methodOverride4],
])('Hono %s', (_, App, override) => {
  test.each([
    [{ query: '_method' }, '/x?_method=DELETE', {}],
    [{ header: 'x-http-method-override' }, '/x', { 'x-http-method-override': 'DELETE' }],
  ])('counts a request that %j overrides once', async (options, url, headers) => {
    const app = new App();
    app.use(rateLimit({ match: { method: 'DELETE' }, limit: 2, window: '1m', logger: false, clock: () => 0 }));
    app.use(override({ app, ...options }));
    app.delete('/x', (c) => c.text('deleted'));
    const statuses = [];
    for (let i = 0; i < 3; i++) statuses.push((await app.request(url, { method: 'POST', headers })).status);
    expect(statuses).toEqual([200, 200, 429]);
  });
});
