import type { Decision, Limiter } from '@headgate/core';
import {
  type AdapterOptions,
  followResponse,
  hangUp,
  legacyTarget,
  type MountOptions,
  mountMiddleware,
  nodeRequest,
  onClientLeft,
  openGate,
  type Passage,
  PROBLEM_TYPE,
  problemOf,
  setHeaders,
  toError,
} from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import type { NextFunction, Request, RequestHandler, Response } from 'express';

declare global {
  namespace Express {
    interface Request {
      /** The decision of the `rateLimit` middlewares that have run so far. */
      rateLimit: Decision;
    }
  }
}

export type RateLimitOptions = AdapterOptions<Request, [req: Request, res: Response, next: NextFunction]>;

/**
 * Makes a limiter, on a memory store unless one is given.
 *
 * @example
 * const limiter = createLimiter({ rules: [{ id: 'api', match: { path: '/api/**' }, limit: 100, window: '1m' }] });
 * app.use(rateLimit(limiter));
 */
export function createLimiter(options: RateLimitOptions): Limiter<Request> {
  return openGate(options, memoryStore).limiter;
}

/**
 * Middleware that limits requests.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }));
 */
export function rateLimit(options: RateLimitOptions): RequestHandler;
export function rateLimit(limiter: Limiter<Request>, options?: MountOptions): RequestHandler;
export function rateLimit(source: RateLimitOptions | Limiter<Request>, options?: MountOptions): RequestHandler {
  const { mount, respond } = mountMiddleware(source, options, memoryStore);

  function proceed(passage: Passage, req: Request, res: Response, next: NextFunction): unknown {
    const { decision } = passage;
    req.rateLimit = decision;
    setHeaders(res, decision);
    if (passage.followsResponse) followResponse(res, passage);
    if (!decision.allowed) return refuse(passage, req, res, next);
    if (passage.delayMs === 0) return next();
    return passage.waitOut((onLeft) => onClientLeft(res, onLeft)).then((stayed) => stayed && next());
  }

  function refuse(passage: Passage, req: Request, res: Response, next: NextFunction): unknown {
    const { decision } = passage;
    if (res.headersSent) return res.end();
    if (decision.status === 444) return hangUp(res, passage);
    res.statusCode = decision.status as number;
    if (respond) return respond(decision, req, res, next);
    res.setHeader('content-type', PROBLEM_TYPE);
    return res.end(JSON.stringify(problemOf(decision)));
  }

  return function rateLimit(req, res, next) {
    const passage = mount.enter(nodeRequest(req, legacyTarget(req.originalUrl), req), req.rateLimit);
    const rest =
      passage instanceof Promise ? passage.then((it) => proceed(it, req, res, next)) : proceed(passage, req, res, next);
    // Express 4 ignores a rejected promise, and either version takes `next(undefined)` for a pass.
    if (rest instanceof Promise) rest.catch((thrown) => next(toError(thrown)));
  };
}
