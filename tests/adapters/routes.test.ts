// The source `route` in the ways that only some frameworks have. What they all do is in the contract.
import { operationsOf } from '@headgate/core/internal';
import * as onExpress from '@headgate/express';
import * as onFastify from '@headgate/fastify';
import * as onHono from '@headgate/hono';
import * as onKoa from '@headgate/koa';
import { getRequestListener } from '@hono/node-server';
import Router from '@koa/router';
import express5 from 'express';
import express4 from 'express4';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { Hono as Hono4 } from 'hono4';
import Koa from 'koa';
import mount from 'koa-mount';
import { describe, expect, test } from 'vitest';
import { routeSpy } from './route-spy.ts';

const NONE = '(none)';
const unseen = (words) => [{ code: 'HEADGATE_UNSEEN_ROUTE', message: expect.stringContaining(words) }];

/** For an app whose middleware answers under /files, with 200, and that has no route there. */
async function expectWarningOfMiddleware({ routesOf, warnings }) {
  expect(await routesOf('/missing', 'OPTIONS /files/a')).toEqual([NONE, NONE]);
  expect(warnings).toEqual([]);
  expect(await routesOf('/files/a', '/files/b')).toEqual([NONE, NONE]);
  expect(warnings).toEqual(unseen('middleware'));
}

/** Express 5 with a router before 2.3, whose layers do not keep their paths. */
function withoutRawPaths(routing) {
  for (const layer of (routing.stack ?? routing.router?.stack) || []) {
    layer.rawPath = undefined;
    withoutRawPaths(layer.handle);
  }
  return routing;
}

describe.each([
  ['Express 5', express5, '/*rest', (app) => app],
  ['Express 5 with an older router', express5, '/*rest', withoutRawPaths],
  ['Express 4', express4, '/*', (app) => app],
])('%s', (_, express, ANY, prepare) => {
  const answer = (_req, res) => res.end();
  const answerOrFail = (_req, res, _next) => res.end();
  const passOn = (_req, _res, next) => next();

  /** `declare` gets the app and the middleware. */
  async function start(declare) {
    const spy = routeSpy();
    const app = express().set('env', 'test');
    declare(app, onExpress.rateLimit(spy.limiter));
    return spy.serve(prepare(app));
  }

  describe.each(['app', 'prefix', 'router', 'route'])('with the limiter on the %s', (place) => {
    const at = (wanted, limit) => (place === wanted ? limit : passOn);

    test('the variables and the spelling of a mount path make no difference', async () => {
      const { routesOf, warnings } = await start((app, limit) => {
        const items = () => express.Router().use(at('router', limit)).get('/:id', at('route', limit), answer);
        app.use(at('app', limit)).use('/orgs', at('prefix', limit));
        app.use('/orgs/:org', express.Router().use('/items', items()).use('/teams/:team', items()));
      });
      const same = ['/orgs/a/items/1', '/ORGS/b/Items/2/', '/orgs/items/items/items', 'HEAD /orgs/%61/items/1?a#b'];
      expect(new Set(await routesOf(...same))).toEqual(new Set(['GET /orgs/:org/items/:id']));
      expect(await routesOf('/orgs/a/teams/b/1')).toEqual(['GET /orgs/:org/teams/:team/:id']);
      expect(warnings).toEqual([]);
    });

    test.each([
      ['a regular expression', /^\/v\d+/],
      ['a list', ['/v1', '/v2', '/v33']],
      ['part of a segment', '/v:version'],
    ])('nor does a mount path that is %s', async (_, path) => {
      const { routesOf } = await start((app, limit) => {
        const router = () => express.Router().use(at('router', limit)).get('/a', at('route', limit), answer);
        app.use(at('app', limit)).use(at('prefix', limit));
        app.use(path, router()).use(/^\/other/, router());
      });
      const [other, ...routes] = await routesOf('/other/a', '/v1/a', '/v2/A', '/v33/a/');
      expect(new Set(routes).size).toBe(1);
      expect(new Set([other, routes[0], NONE]).size).toBe(3);
    });

    test('a route is named from what was declared', async () => {
      const { routesOf } = await start((app, limit) => {
        const handlers = [at('route', limit), answerOrFail];
        const router = express.Router().use(at('router', limit));
        router.all('/any', handlers).get(['/one', '/uno'], handlers).post('/late', handlers).get('/late', handlers);
        router.route('/both').get(handlers).put(handlers);
        app.use(at('app', limit)).use(at('prefix', limit)).use(router).all('/every', handlers);
      });
      expect(await routesOf('/any', 'PURGE /any', 'HEAD /any', '/every', 'LOCK /every')).toEqual([
        ...Array(3).fill('ALL /any'),
        ...Array(2).fill('ALL /every'),
      ]);
      expect(await routesOf('/one', '/uno', 'HEAD /late')).toEqual(['GET /one', 'GET /one', 'GET /late']);
      expect(await routesOf('HEAD /both', 'PUT /both')).toEqual(['GET /both', 'PUT /both']);
    });

    test('routes that pass requests on, and those that catch the rest, take nothing from the others', async () => {
      const { routesOf, warnings } = await start((app, limit) => {
        app.use(at('app', limit)).use(at('prefix', limit)).all(ANY, passOn).all('/users/:user', passOn);
        app.use(at('router', limit));
        for (const path of ['/users/me', '/users/:id', `/files${ANY}`, '/:user/settings', ANY]) {
          app.get(path, at('route', limit), answerOrFail);
        }
      });
      expect(await routesOf('/users/me', '/users/1', '/files/settings', '/a')).toEqual(
        ['/users/me', '/users/:id', `/files${ANY}`, ANY].map((it) => `GET ${it}`),
      );
      expect(warnings).toEqual([]);
    });
  });

  test.each(['app', 'route'])('in a sub-app, on the %s', async (place) => {
    const { routesOf } = await start((app, limit) => {
      const shop = express().use(place === 'app' ? limit : passOn);
      shop.get(ANY, limit, answer);
      app.use(express()).use('/shops', express()).use('/shops/:shop', shop);
    });
    expect(await routesOf('/shops/a/1', '/SHOPS/b/2/3')).toEqual(Array(2).fill(`GET /shops/:shop${ANY}`));
  });

  test('a wildcard route does not give way to a wider one', async () => {
    const { routesOf } = await start((app, limit) =>
      app.use(limit).get(`/:repo${ANY}`, answerOrFail).get(ANY, answerOrFail).all(ANY, answer),
    );
    expect(await routesOf('/a/b', '/a', 'PUT /a')).toEqual([`GET /:repo${ANY}`, `GET ${ANY}`, `ALL ${ANY}`]);
  });

  test('a request for a prefix alone is routed as it was sent', async () => {
    const { routesOf } = await start((app, limit) => app.enable('strict routing').use('/a', limit).get('/a', answer));
    expect(await routesOf('/a', '/a/', '/a/%zz')).toEqual(['GET /a', NONE, NONE]);
  });

  test.each(['before', 'after'])(
    'a method override %s the limiter leads to the counter of its route',
    async (order) => {
      const override = (req, _res, next) => {
        req.method = req.query._method ?? req.method;
        next();
      };
      const { routesOf } = await start((app, limit) =>
        app.use(order === 'before' ? [override, limit] : [limit, override]).delete('/a', answer),
      );
      expect(await routesOf('DELETE /a', 'POST /a?_method=DELETE')).toEqual(['DELETE /a', 'DELETE /a']);
    },
  );

  test('an override after the limiter gets a warning if both methods have a route', async () => {
    const override = (req, _res, next) => {
      req.method = 'DELETE';
      next();
    };
    const { routesOf, warnings } = await start((app, limit) =>
      app.use(limit, override).route('/a').post(answer).delete(answer),
    );
    expect(await routesOf('POST /a?_method=DELETE')).toEqual(['POST /a']);
    expect(warnings).toEqual(unseen('DELETE /a'));
  });

  test('a wider route that turns a request away gets no warning', async () => {
    const deny = (_req, res, _next) => res.sendStatus(401);
    const { routesOf, warnings } = await start((app, limit) => app.use(limit).all(ANY, deny).get('/a', answer));
    expect([await routesOf('/a'), warnings]).toEqual([['GET /a'], []]);
  });

  test('what middleware answers shares a counter, with a warning', async () => {
    await expectWarningOfMiddleware(await start((app, limit) => app.use(limit).use('/files', answer)));
  });

  test('a rewrite before the limiter is followed', async () => {
    const withoutLocale = (req, _res, next) => {
      req.url = req.url.replace(/^\/\w\w\//, '/');
      next();
    };
    const { routesOf } = await start((app, limit) => app.use(withoutLocale, limit).get('/page', answer));
    expect(await routesOf('/de/page', '/page')).toEqual(['GET /page', 'GET /page']);
  });

  test('the routes of a sub-app further on share a counter, with a warning', async () => {
    const { routesOf, warnings } = await start((app, limit) => app.use(limit).use('/a', express().get('/:id', answer)));
    expect(await routesOf('/a/1', '/a/2')).toEqual([NONE, NONE]);
    expect(warnings).toEqual([{ code: 'HEADGATE_UNSEEN_ROUTE', message: expect.stringContaining('/:id') }]);
  });

  test('a router behind a function has no prefix that a client could choose, and there is a warning', async () => {
    const { routesOf, warnings } = await start((app, limit) => {
      const router = express.Router().get('/items', limit, answer);
      app.use('/:org', (req, res, next) => router(req, res, next));
    });
    expect(await routesOf('/a/items', '/b/items')).toEqual(['GET /*/items', 'GET /*/items']);
    expect(warnings).toMatchObject([{ code: 'HEADGATE_UNSEEN_ROUTE' }]);
  });
});

describe('Koa', () => {
  const answer = (ctx) => Object.assign(ctx, { body: '' });
  const passOn = (_ctx, next) => next();

  async function start(declare) {
    const spy = routeSpy();
    const app = new Koa();
    declare(app, onKoa.rateLimit(spy.limiter));
    return spy.serve(app.callback());
  }

  test.each(['app', 'router', 'route'])('with the limiter on the %s', async (place) => {
    const { routesOf, warnings } = await start((app, limit) => {
      const at = (wanted) => (place === wanted ? limit : passOn);
      const items = new Router().get('/items/:id', at('route'), answer).put('/items/:id', at('route'), answer);
      const orgs = new Router().use(at('router')).all('/{*rest}', passOn).use('/orgs/:org', items.routes());
      const rest = new Router().all('/any', at('route'), answer).get('/{*rest}', at('route'), answer);
      app.use(at('app')).use(orgs.routes()).use(rest.routes());
    });
    expect(await routesOf('/orgs/a/items/1', 'HEAD /ORGS/b/items/2/', 'PUT /orgs/a/items/1')).toEqual(
      ['GET', 'GET', 'PUT'].map((method) => `${method} /orgs/:org/items/:id`),
    );
    expect(await routesOf('/any', 'PURGE /any', '/a')).toEqual(['ALL /any', 'ALL /any', 'GET /{*rest}']);
    expect(warnings).toEqual([]);
  });

  test('what middleware answers shares a counter, with a warning', async () => {
    const declare = (app, limit) => app.use(limit).use(new Router().routes()).use(mount('/files', answer));
    await expectWarningOfMiddleware(await start(declare));
  });

  test('an override after the limiter gets a warning if both methods have a route', async () => {
    const override = (ctx, next) => {
      ctx.method = 'DELETE';
      return next();
    };
    const routes = new Router().post('/a', answer).delete('/a', answer).routes();
    const { routesOf, warnings } = await start((app, limit) => app.use(limit).use(override).use(routes));
    expect(await routesOf('POST /a')).toEqual(['POST /a']);
    expect(warnings).toEqual(unseen('DELETE /a'));
  });

  test('routers for two hosts count apart, and an exclusive one takes its last route', async () => {
    const { routeOf } = await start((app, limit) => {
      app.use(limit);
      for (const host of ['a.test', 'b.test']) {
        app.use(new Router({ host, exclusive: true }).get('/:id', answer).get('/me', answer).routes());
      }
    });
    expect(await routeOf('/me', { host: 'a.test' })).toBe('GET a.test/me');
    expect(await routeOf('/1', { host: 'b.test' })).toBe('GET b.test/:id');
  });

  test('in a router under koa-mount, a route has the prefix', async () => {
    const { routesOf } = await start((app, limit) => {
      const routes = () => new Router().use(limit).get('/:id', answer).routes();
      app.use(mount('/a', routes())).use(mount('/b', new Koa().use(routes())));
    });
    expect(await routesOf('/a/1', '/a/2', '/b/1')).toEqual(['GET /a/:id', 'GET /a/:id', 'GET /b/:id']);
  });

  test.each([
    ['beside a router', new Router().routes(), 'HEADGATE_UNSEEN_ROUTE'],
    ['alone', passOn, 'HEADGATE_MISSING_KEY'],
  ])('the routes of a koa-mount further on share a counter, with a warning (%s)', async (_, other, code) => {
    const hidden = mount('/a', new Router().get('/:id', answer).routes());
    const { routesOf, warnings } = await start((app, limit) => app.use(limit).use(other).use(hidden));
    expect(await routesOf('/a/1', '/a/2')).toEqual([NONE, NONE]);
    expect(warnings).toMatchObject([{ code }]);
  });
});

describe.each([
  ['Hono 5', Hono],
  ['Hono 4', Hono4],
])('%s', (_, App) => {
  const answer = (c) => c.text('');
  const passOn = (_c, next) => next();

  test.each(['app', 'route'])('with the limiter on the %s', async (place) => {
    const spy = routeSpy();
    const at = (wanted) => (place === wanted ? onHono.rateLimit(spy.limiter) : passOn);
    const org = new App().onError(answer).get('/items/:id', at('route'), answer).all('/any', at('route'), answer);
    const app = new App().use(at('app')).use('/orgs/*', passOn).get('/orgs/*', passOn).route('/orgs/:org', org);
    app.get('/users/me', at('route'), answer).get('/users/:id', at('route'), answer).get('*', at('route'), answer);
    const { routesOf, warnings } = await spy.serve(getRequestListener(app.use(passOn).fetch));
    expect(await routesOf('/orgs/a/items/1', 'HEAD /orgs/b/items/2')).toEqual(
      Array(2).fill('GET /orgs/:org/items/:id'),
    );
    expect(await routesOf('/orgs/a/any', 'PUT /orgs/b/any')).toEqual(Array(2).fill('ALL /orgs/:org/any'));
    expect(await routesOf('/users/me', '/users/1', '/a')).toEqual(['GET /users/me', 'GET /users/:id', 'GET /*']);
    expect(warnings).toEqual([]);
  });

  test('what middleware answers shares a counter, with a warning', async () => {
    const spy = routeSpy();
    const app = new App().use(onHono.rateLimit(spy.limiter)).use('/files/*', (c, _next) => answer(c));
    await expectWarningOfMiddleware(await spy.serve(getRequestListener(app.fetch)));
  });
});

test('Fastify has one value for each declared route', async () => {
  const spy = routeSpy();
  const app = Fastify({ routerOptions: { caseSensitive: false } });
  await app.register(onFastify.rateLimit, { limiter: spy.limiter });
  const handler = () => '';
  app.all('/any', handler).route({ method: ['PUT', 'GET'], url: '/both', handler });
  for (const host of ['a.test', 'b.test']) app.get('/page', { constraints: { host } }, handler);
  await app.register(async (org) => org.get('/', handler), { prefix: '/orgs/:org' });
  await app.ready();
  const { routeOf, routesOf } = await spy.serve(app.routing);
  expect(await routesOf('/any', 'HEAD /any', 'PUT /any')).toEqual(Array(3).fill('ALL /any'));
  expect(await routesOf('/both', 'HEAD /both', 'PUT /both')).toEqual(Array(3).fill('GET /both'));
  expect(await routesOf('/orgs/a', '/ORGS/b/', 'HEAD /orgs/c/')).toEqual(Array(3).fill('GET /orgs/:org'));
  const pages = [];
  for (const host of ['a.test', 'b.test'])
    pages.push(await routeOf('/page', { host }), await routeOf('HEAD /page', { host }));
  expect(pages).toEqual(['GET /page', 'GET /page', ...Array(2).fill('GET /page [["host","b.test"]]')]);
});

describe('without a framework', () => {
  const limit = { by: 'route', values: { 'GET /a': 1 }, default: 9 };
  const create = () => onExpress.createLimiter({ id: 'r', key: ['ip', 'route'], limit, window: '1m', logger: false });

  test('check, consume, usage and explain name the same counter, with its limit', async () => {
    const limiter = create();
    const request = { ip: '203.0.113.7', route: 'GET /a' };
    expect((await limiter.check(request)).allowed).toBe(true);
    expect((await limiter.consume('r', [request.ip, request.route])).allowed).toBe(false);
    expect(await limiter.usage('r', [request.ip, request.route])).toMatchObject({ used: 1, limit: 1 });
    expect(await limiter.explain(request)).toMatchObject([{ allowed: false, key: '203.0.113.7,GET%20/a' }]);
  });

  test('the dashboard cannot tell without a route, and takes one as an attribute', async () => {
    const { simulate } = operationsOf(create());
    const request = { ip: '203.0.113.7', url: '/a' };
    expect(await simulate(request, { unknown: [] })).toMatchObject([{ needs: ['attr.route'] }]);
    const [known] = await simulate({ ...request, attributes: { route: 'GET /a' } }, { unknown: [] });
    expect([known.needs, known.limit]).toEqual([undefined, 1]);
  });

  test('a check without a route gets a warning that says how to give one', async () => {
    const limiter = create();
    const messages = [];
    limiter.on('warning', ({ message }) => messages.push(message));
    await limiter.check({ ip: '203.0.113.7', url: '/a' });
    expect(messages).toEqual([expect.stringContaining('attribute `route`')]);
  });
});
