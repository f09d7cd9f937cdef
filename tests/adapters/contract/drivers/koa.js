import { Readable } from 'node:stream';
import { createLimiter, rateLimit } from '@headgate/koa';
import Router from '@koa/router';
import mount from 'koa-mount';
import { API_ROUTES, ROUTES } from '../app.js';
import { createServer, listen } from './node-server.js';

function authenticate(ctx, next) {
  ctx.state.user = ctx.get('x-user');
  return ctx.state.user ? next() : ctx.throw(401);
}

function write(ctx, { redirect, stream, raw, text, status = 200, headers = {} }) {
  if (redirect) return ctx.redirect(redirect);
  ctx.respond = !raw;
  if (raw) return ctx.res.writeHead(status, headers).end(raw);
  ctx.status = status;
  ctx.set(headers);
  ctx.body = stream ? Readable.from(stream) : text;
}

export const driverFor = (Koa) => ({
  createLimiter,
  header: (ctx, name) => ctx.get(name),
  user: (ctx) => ctx.state.user,
  respond(text, ctx) {
    ctx.body = text;
  },
  serve(app) {
    const [root, api] = [new Koa(), new Koa()];
    root.silent = true;
    for (const step of app.steps) {
      (app.underApi ? api : root).use(step === 'auth' ? authenticate : rateLimit(step.limiter, { only: step.only }));
    }
    for (const [koa, routes] of [
      [root, ROUTES],
      [api, API_ROUTES],
    ]) {
      const router = new Router();
      for (const [method, path] of routes) {
        router[method.toLowerCase()](path, async (ctx) => {
          write(ctx, await app.handle(path, ctx.state.rateLimit, (name) => ctx.get(name)));
        });
      }
      koa.use(router.routes());
    }
    return listen(app, createServer(app, root.use(mount('/api', api)).callback()));
  },
});
