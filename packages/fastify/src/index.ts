import { ConfigError, type Decision, type Limiter } from '@headgate/core';
import {
  admit,
  andThen,
  fastifyRequest,
  type Lease,
  type Mount,
  openGate,
  type Passage,
  PROBLEM_TYPE,
  peerOf,
  problemJsonOf,
  toError,
} from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import type { FastifyInstance, FastifyPluginAsync, FastifyReply, FastifyRequest } from 'fastify';
import fastifyPlugin from 'fastify-plugin';
import { prepareRoute } from './new-apps.js';
import { type Done, postpone, takeStepsUnlessRouteDoes } from './postponed.js';
import { type Mounts, Registration } from './registration.js';
import { setReplyHeaders } from './reply-headers.js';
import { findRoute } from './route-name.js';
import type { Hook, RateLimitOptions, RateLimitPluginOptions } from './types.js';

export type * from '@headgate/core';
export { ConfigError } from '@headgate/core';
export type { Hook, RateLimitOptions, RateLimitPluginOptions, RouteRateLimit } from './types.js';

const OWN_HEADERS = { setsHeaders: false };
const LATER_HOOKS = ['preValidation', 'preHandler'] as const;

/**
 * Makes a limiter, on a memory store unless one is given.
 *
 * @example
 * const limiter = createLimiter({ rules: [{ id: 'api', match: { path: '/api/**' }, limit: 100, window: '1m' }] });
 * app.register(rateLimit, { limiter });
 */
export function createLimiter<Id extends string = string, Attribute extends string = string>(
  options: RateLimitOptions<Id, Attribute>,
): Limiter<FastifyRequest, Id, Attribute> {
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
  /** In a route's `config`: the later hooks that the route was given as its own. */
  const HOOKED = Symbol('rateLimit');
  let hasUnhookedRoutes = false;

  function hasOwnHook(config: object, hook: Hook): boolean {
    return (config as { [HOOKED]?: readonly Hook[] })[HOOKED]?.includes(hook) === true;
  }

  function mountsOf(request: FastifyRequest): Mounts {
    const { config } = request.routeOptions;
    return routes.get(config) ?? meetRoute(request.server, config);
  }

  function meetRoute(scope: FastifyInstance, config: FastifyRequest['routeOptions']['config']): Mounts {
    const mounts = registration.mountsFor(scope, config);
    routes.set(config, mounts);
    if (LATER_HOOKS.some((hook) => mounts[hook] && !hasOwnHook(config, hook))) hasUnhookedRoutes = true;
    return mounts;
  }

  function run(mount: Mount | undefined, request: FastifyRequest, reply: FastifyReply, done: Done): void {
    if (!mount) return void done();
    carryOut(
      mount.enter(fastifyRequest(request.raw, request, findRoute), request.rateLimit, undefined, reply.raw),
      request,
      reply,
      done,
    );
  }

  function runEarly(mount: Mount, request: FastifyRequest, reply: FastifyReply, done: Done): void {
    const entered = mount.enter(
      fastifyRequest(request.raw, request, findRoute),
      request.rateLimit,
      (rest) =>
        postpone(request, reply, {
          decide: (next) => carryOut(rest.enter(request.rateLimit), request, reply, next),
          count: () => void rest.count(request.rateLimit, { status: reply.statusCode, headers: reply.getHeaders() }),
        }),
      reply.raw,
    );
    carryOut(entered, request, reply, done);
  }

  function carryOut(
    entered: Passage | Promise<Passage>,
    request: FastifyRequest,
    reply: FastifyReply,
    done: Done,
  ): void {
    const rest =
      entered instanceof Promise
        ? entered.then((it) => follow(it, request, reply, done))
        : follow(entered, request, reply, done);
    if (rest instanceof Promise) rest.catch((thrown) => done(toError(thrown)));
  }

  function follow(passage: Passage, request: FastifyRequest, reply: FastifyReply, done: Done): unknown {
    const { decision } = passage;
    request.rateLimit = decision;
    setReplyHeaders(reply, decision, passage.staleHeaders);
    const course = admit(reply.raw, passage, OWN_HEADERS);
    if (course === 'handle' && !passage.lease) return done();
    return take(course, passage, reply, done);
  }

  function take(admitted: ReturnType<typeof admit>, passage: Passage, reply: FastifyReply, done: Done): unknown {
    return andThen(admitted, (course): unknown => {
      if (course === 'refuse') return refuse(passage.decision as Decision<false>, reply.request, reply);
      if (course === 'drop') return void reply.hijack();
      if (passage.lease?.followsBody) handOverOnSend(reply, passage.lease);
      return done();
    });
  }

  /** `respond` is treated as Fastify treats a handler: it sends a payload, or returns one. */
  async function refuse(decision: Decision<false>, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    reply.code(decision.status);
    // A Buffer, since Fastify adds a charset to the type of a string.
    if (!respond) return void reply.type(PROBLEM_TYPE).send(Buffer.from(problemJsonOf(decision)));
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
    if (mount && registration.postpones) runEarly(mount, request, reply, done);
    else run(mount, request, reply, done);
  });

  if (registration.postpones) app.addHook('preHandler', takeStepsUnlessRouteDoes);

  for (const hook of LATER_HOOKS) {
    // Only for what `onRoute` never sees: 404s, routes declared before the plugin had loaded, and rules added after it.
    app.addHook(hook as 'preHandler', (request, reply, done) => {
      if (!hasUnhookedRoutes || hasOwnHook(request.routeOptions.config, hook)) return done();
      run(mountsOf(request)[hook], request, reply, done);
    });
  }

  app.addHook('onRoute', function (route) {
    // The app may be older than this module.
    prepareRoute.call(this, route);
    const mounts = registration.mountsFor(this, { ...route.config, method: route.method, url: route.url });
    const hooks = LATER_HOOKS.filter((hook) => mounts[hook]);
    route.config = { ...route.config, [HOOKED]: hooks } as NonNullable<typeof route.config>;
    // After the route's own hooks, one of which may say who the user is.
    for (const hook of hooks) {
      const last = (request: FastifyRequest, reply: FastifyReply, done: Done): void =>
        run(mountsOf(request)[hook], request, reply, done);
      const append = (): void => {
        const present = [route[hook] ?? []].flat() as (typeof last)[];
        if (!present.includes(last)) route[hook] = [...present, last];
      };
      append();
      // Again once the other `onRoute` hooks have run, since one may replace the route's hooks.
      this.after(append);
    }
  });
}

/** A handler is done when it sends. If that is a web stream and the client leaves, Fastify never ends the response. */
function handOverOnSend(reply: FastifyReply, lease: Lease): void {
  const { send } = reply;
  reply.send = (payload) => {
    lease.handOver();
    return send.call(reply, payload);
  };
}
