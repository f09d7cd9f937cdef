import type { Decision, Limiter } from '@headgate/core';
import {
  type AdapterOptions,
  isBody,
  legacyTarget,
  type MountOptions,
  mountMiddleware,
  nodeRequest,
  openGate,
  PROBLEM_TYPE,
  passThrough,
  problemJsonOf,
  toError,
} from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import type { NextFunction, Request, Response } from 'express';
import { routeFinder } from './route.js';

export type * from '@headgate/core';
export { ConfigError } from '@headgate/core';

declare global {
  namespace Express {
    interface Request {
      /** The decision of the rate limits that have run so far. */
      rateLimit: Decision;
    }
  }
}

/**
 * A limiter's options, whose functions get Express's request.
 *
 * @example
 * const options: RateLimitOptions = { limit: 100, window: '1m', key: (req) => req.get('x-api-key') };
 */
export type RateLimitOptions<Id = string, Attribute = string> = AdapterOptions<
  Request,
  [req: Request, res: Response, next: NextFunction],
  Id,
  Attribute
>;

/** Generic, so that the handlers after it keep the types of their route's parameters. */
type Middleware = <Params, ResBody, ReqBody, Query>(
  req: Request<Params, ResBody, ReqBody, Query>,
  res: Response<ResBody>,
  next: NextFunction,
) => void;

/**
 * Makes a limiter, on a memory store unless one is given.
 *
 * @example
 * const limiter = createLimiter({ rules: [{ id: 'api', match: { path: '/api/**' }, limit: 100, window: '1m' }] });
 * app.use(rateLimit(limiter));
 */
export function createLimiter<Id extends string = string, Attribute extends string = string>(
  options: RateLimitOptions<Id, Attribute>,
): Limiter<Request, Id, Attribute> {
  return openGate(options, memoryStore).limiter;
}

/**
 * Middleware that limits requests.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }));
 */
export function rateLimit<Attribute extends string = string>(options: RateLimitOptions<string, Attribute>): Middleware;
export function rateLimit<Id extends string = string>(
  limiter: Limiter<Request, Id>,
  options?: MountOptions<Id>,
): Middleware;
export function rateLimit(source: RateLimitOptions | Limiter<Request>, options?: MountOptions): Middleware {
  const { mount, respond, warn } = mountMiddleware(source, options, memoryStore);
  const findRoute = routeFinder(warn);

  /** Async, so that whatever `respond` throws is a rejection. */
  async function refuse(decision: Decision<false>, req: Request, res: Response, next: NextFunction): Promise<void> {
    res.statusCode = decision.status;
    if (!respond) return void res.setHeader('content-type', PROBLEM_TYPE).end(problemJsonOf(decision));
    const returned = await respond(decision, req, res, next);
    if (isBody(returned) && !res.headersSent) res.send(returned);
  }

  return function rateLimit(req, res, next) {
    // A plain `node:http` server sets no `originalUrl`.
    const request = nodeRequest(req, legacyTarget(req.originalUrl ?? req.url), req as Request, undefined, findRoute);
    const rest = passThrough(mount, request, req, res, (course, { decision }): unknown => {
      if (course === 'handle') return next();
      return course === 'refuse' && refuse(decision as Decision<false>, req as Request, res, next);
    });
    // Express 4 ignores a rejected promise, and either version takes `next(undefined)` for a pass.
    if (rest instanceof Promise) rest.catch((thrown) => next(toError(thrown)));
  };
}
