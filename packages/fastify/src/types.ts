import type { Decision, Limiter, Rule } from '@headgate/core';
import type { AdapterOptions, MountOptions } from '@headgate/core/adapter';
import type { FastifyReply, FastifyRequest } from 'fastify';

/**
 * Where in a request's life rules run. `preValidation` and `preHandler` come after the body has been parsed.
 *
 * @example
 * app.register(rateLimit, { hook: 'preHandler', limit: 100, window: '1m', key: (request) => request.user.id });
 */
export type Hook = 'onRequest' | 'preValidation' | 'preHandler';

/**
 * A limiter's options, whose functions get Fastify's request.
 *
 * @example
 * const options: RateLimitOptions = { limit: 100, window: '1m', key: (request) => request.headers['x-api-key'] };
 */
export type RateLimitOptions<Id = string, Attribute = string> = AdapterOptions<
  FastifyRequest,
  [request: FastifyRequest, reply: FastifyReply],
  Id,
  Attribute
>;

/**
 * The plugin's options: a limiter's, or a limiter that stays yours to close.
 *
 * @example
 * app.register(rateLimit, { limiter, only: ['per-user'], hook: 'preHandler' });
 */
export type RateLimitPluginOptions = (RateLimitOptions | ({ limiter: Limiter<FastifyRequest> } & MountOptions)) & {
  /** By default a rule runs at `onRequest`, or at `preHandler` if its key is not there before. */
  hook?: Hook;
};

/**
 * An item of a route's `config.rateLimit`: a rule, or the id of one of the limiter's.
 *
 * @example
 * app.post('/login', { config: { rateLimit: { limit: 5, window: '15m' } } }, login);
 */
export type RouteRateLimit = string | (Rule<FastifyRequest> & { hook?: Hook });

declare module 'fastify' {
  interface FastifyRequest {
    /** The decision of the rate limits that have run so far. */
    rateLimit: Decision;
  }

  interface FastifyContextConfig {
    /** Rules to add to the global ones. `false` drops the global ones instead. */
    rateLimit?: RouteRateLimit | readonly RouteRateLimit[] | false;
    /** The ids of global rules to drop. `true` drops them all, and keeps the route's own. */
    skipRateLimit?: string | readonly string[] | boolean;
  }
}
