import { ConfigError, type Decision, type Limiter } from '@headgate/core';
import {
  admit,
  andThen,
  fastifyRequest,
  type Mount,
  openGate,
  type Passage,
  PROBLEM_TYPE,
  peerOf,
  problemOf,
  toError,
} from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import type { FastifyInstance, FastifyPluginAsync, FastifyReply, FastifyRequest } from 'fastify';
import fastifyPlugin from 'fastify-plugin';
import { type Mounts, Registration } from './registration.js';
import { setReplyHeaders } from './reply-headers.js';
import type { RateLimitOptions, RateLimitPluginOptions } from './types.js';

export type * from '@headgate/core';
export { ConfigError } from '@headgate/core';
export type { Hook, RateLimitOptions, RateLimitPluginOptions, RouteRateLimit } from './types.js';

type Done = (error?: Error) => void;

const OWN_HEADERS = { setsHeaders: false };

/**
 * Makes a limiter, on a memory store unless one is given.
 *
 * @example
 * const limiter = createLimiter({ rules: [{ id: 'api', match: { path: '/api/**' }, limit: 100, window: '1m' }] });
 * app.register(rateLimit, { limiter });
 */
export function createLimiter(options: RateLimitOptions): Limiter<FastifyRequest> {
  return openGate(options, memoryStore).limiter;
}

/**
 * A plugin that limits the requests of the instance that registers it, 404s included.
 *
 * @example
 * await app.register(rateLimit, { limit: 100, window: '1m' });
 */
export const rateLimit: FastifyPluginAsync<RateLimitPluginOptions> = fastifyPlugin(install, {
  name: '@headgate/fastify',
  fastify: '5.x',
});

/** For `app.register(import('@headgate/fastify'), options)`. */
export default rateLimit;

async function install(app: FastifyInstance, options: RateLimitPluginOptions): Promise<void> {
  if (!app?.addHook) {
    throw new ConfigError([{ path: '', message: 'rateLimit is a plugin: write app.register(rateLimit, options)' }]);
  }
  const registration = new Registration(app, options);
  const { limiter, respond } = registration.gate;
  const routes = new WeakMap<object, Mounts>();
  /** Marks the `config` of a route whose later hooks are its own. */
  const HOOKED = Symbol('rateLimit');
  let hasUnhookedRoutes = false;

  function mountsOf({ routeOptions: { config }, server }: FastifyRequest): Mounts {
    let mounts = routes.get(config);
    if (!mounts) {
      mounts = registration.mountsFor(server, config);
      routes.set(config, mounts);
      if (!(HOOKED in config) && (mounts.preValidation || mounts.preHandler)) hasUnhookedRoutes = true;
    }
    return mounts;
  }

  function run(mount: Mount | undefined, request: FastifyRequest, reply: FastifyReply, done: Done): void {
    if (!mount) return void done();
    const entered = mount.enter(fastifyRequest(request.raw, request), request.rateLimit);
    const rest = andThen(entered, (passage) => follow(passage, request, reply, done));
    if (rest instanceof Promise) rest.catch((thrown) => done(toError(thrown)));
  }

  function follow(passage: Passage, request: FastifyRequest, reply: FastifyReply, done: Done): unknown {
    const { decision } = passage;
    request.rateLimit = decision;
    setReplyHeaders(reply, decision, passage.staleHeaders);
    return andThen(admit(reply.raw, passage, OWN_HEADERS), (course): unknown => {
      if (course === 'refuse') return refuse(decision, request, reply);
      if (course === 'drop') return void reply.hijack();
      if (passage.followsResponse) handOverOnSend(reply, passage);
      return done();
    });
  }

  /** `respond` is treated as Fastify treats a handler: it sends a payload, or returns one. */
  async function refuse(decision: Decision, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    reply.code(decision.status as number);
    // A Buffer, since Fastify adds a charset to the type of a string.
    if (!respond) return void reply.type(PROBLEM_TYPE).send(Buffer.from(JSON.stringify(problemOf(decision))));
    const returned = respond(decision, request, reply);
    if (returned === undefined) return;
    const payload = await returned;
    if (!reply.sent && !reply.raw.headersSent) reply.send(payload);
  }

  if (!app.hasRequestDecorator('rateLimit')) app.decorateRequest('rateLimit');
  if (registration.ownsLimiter) app.addHook('onClose', () => limiter.close());

  app.addHook('onRequest', (request, reply, done) => {
    const mount = mountsOf(request).onRequest;
    // A socket remembers its peer for later hooks only if it was asked while it was open.
    if (!mount) peerOf(request.raw);
    run(mount, request, reply, done);
  });

  for (const hook of ['preValidation', 'preHandler'] as const) {
    // Only for what `onRoute` never sees: 404s, and routes declared before the plugin had loaded.
    app.addHook(hook as 'preHandler', (request, reply, done) => {
      if (!hasUnhookedRoutes || HOOKED in request.routeOptions.config) return done();
      run(mountsOf(request)[hook], request, reply, done);
    });
  }

  app.addHook('onRoute', function (route) {
    const mounts = registration.mountsFor(this, { ...route.config, method: route.method, url: route.url });
    route.config = { ...route.config, [HOOKED]: true } as NonNullable<typeof route.config>;
    // After the route's own hooks, one of which may say who the user is.
    for (const hook of ['preValidation', 'preHandler'] as const) {
      if (!mounts[hook]) continue;
      const last = (request: FastifyRequest, reply: FastifyReply, done: Done): void =>
        run(mountsOf(request)[hook], request, reply, done);
      route[hook] = [route[hook] ?? [], last].flat() as (typeof last)[];
    }
  });
}

/** A handler is done when it sends. If that is a web stream and the client leaves, Fastify never ends the response. */
function handOverOnSend(reply: FastifyReply, passage: Passage): void {
  const { send } = reply;
  reply.send = (payload) => {
    passage.handOver();
    return send.call(reply, payload);
  };
}
