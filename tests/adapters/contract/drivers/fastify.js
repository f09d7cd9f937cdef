import { Readable } from 'node:stream';
import { createLimiter, rateLimit } from '@headgate/fastify';
import { API_ROUTES, ROUTES } from '../app.js';
import { placeOf, running } from './node-server.js';

export const onFastify = {
  header: (request, name) => request.headers[name],
  user: (request) => request.user,
  respond: (text, _request, reply) => reply.send(text),
  async install(scope, steps) {
    for (const step of steps) {
      if (step === 'auth') scope.addHook('onRequest', authenticate);
      else await scope.register(rateLimit, { limiter: step.limiter, only: step.only });
    }
  },
  write(reply, { redirect, stream, raw, text, status = 200, headers = {} }) {
    if (redirect) return reply.redirect(redirect, 302);
    if (raw) return void reply.hijack().raw.writeHead(status, headers).end(raw);
    return reply
      .code(status)
      .headers(headers)
      .send(stream ? Readable.from(stream) : text);
  },
};

function authenticate(request, reply, done) {
  request.user = request.headers['x-user'];
  if (request.user) done();
  else reply.code(401).send();
}

export const driverFor = (fastify) => ({
  ...onFastify,
  createLimiter,
  async serve(app) {
    const root = fastify({ http2: app.http2, routerOptions: app.routerOptions });
    const declare = async (scope, routes, isLimited) => {
      if (isLimited) await onFastify.install(scope, app.steps);
      for (const [method, url] of routes) {
        scope[method.toLowerCase()](url, async (request, reply) => {
          return onFastify.write(reply, await app.handle(url, request.rateLimit, (name) => request.headers[name]));
        });
      }
    };
    await declare(root, ROUTES, !app.underApi);
    await root.register((api) => declare(api, API_ROUTES, app.underApi), { prefix: '/api' });
    await root.listen(placeOf(app));
    return running(root.server, () => root.close());
  },
});
