import type { Decision } from '@headgate/core';
import { type Gate, type Mount, PROBLEM_TYPE, passThrough } from '@headgate/core/adapter';
import type { ExecutionContext } from '@nestjs/common';
import { type RateLimitException, withoutStack } from '../exception.js';
import { dropStep, onAnswered, postpone, type Rest } from '../postponed.js';
import type { Route } from '../routes.js';
import { httpRequest, type PlatformRequest, type PlatformResponse } from './platform.js';

type Exchange = [req: PlatformRequest, res: PlatformResponse];

/** Decides the requests of controllers. */
export class HttpEnforcer {
  constructor(private readonly respond: Gate['respond']) {}

  decide(route: Route, context: ExecutionContext, mayWait: boolean): boolean | Promise<boolean> {
    const mount = route.http;
    if (!mayWait) return this.pass(mount, route, context);
    dropStep(context, mount);
    let rest: Rest | undefined;
    const keep = (left: Rest): void => {
      rest = left;
    };
    const early: Mount = {
      enter: (request, earlier, _, client) => mount.enter(request, earlier, keep, client),
    };
    return this.pass(early, route, context, () => rest && this.leaveForLastGuard(rest, route, context));
  }

  private pass(
    mount: Mount,
    route: Route,
    context: ExecutionContext,
    onPassed?: () => void,
  ): boolean | Promise<boolean> {
    const [req, res] = context.getArgs<Exchange>();
    return passThrough(mount, httpRequest(req, route.source), req, res.raw ?? res, (course, { decision }) => {
      if (course !== 'handle')
        return course === 'refuse' && !decision.allowed ? this.refuse(decision, req, res) : halt();
      onPassed?.();
      return true;
    });
  }

  private leaveForLastGuard(rest: Rest, route: Route, context: ExecutionContext): void {
    const [req, res] = context.getArgs<Exchange>();
    const isWaiting = postpone(context, route.http, () =>
      this.pass({ enter: (_, earlier) => rest.enter(earlier) }, route, context),
    );
    onAnswered(res.raw ?? res, (response) => {
      if (isWaiting()) void rest.count(req.rateLimit, response);
    });
  }

  private async refuse(decision: Decision<false>, req: PlatformRequest, res: PlatformResponse): Promise<never> {
    const { respond } = this;
    res.status(decision.status);
    if (!respond) throw labelled(withoutStack(decision), res);
    const body = await respond(decision, req, res);
    if (body !== undefined && body !== res && !(res.raw ?? res).headersSent) res.send(body);
    return halt();
  }
}

/** Nest answers whatever a guard returns or throws. To leave a request as it is, a guard can only stay pending. */
function halt(): Promise<never> {
  return new Promise(() => {});
}

/** Sets the content type only if the problem is what gets sent, since an exception filter may send anything. */
function labelled(exception: RateLimitException, res: PlatformResponse): RateLimitException {
  const problem = exception.getResponse() as object;
  const toJSON = (key: string): object => {
    if (key === '' && !(res.raw ?? res).headersSent) res.header('content-type', PROBLEM_TYPE);
    return problem;
  };
  Object.defineProperty(problem, 'toJSON', { value: toJSON });
  return exception;
}
