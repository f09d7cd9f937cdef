import type { Decision } from '@headgate/core';
import { problemOf } from '@headgate/core/adapter';
import { HttpException } from '@nestjs/common';

/**
 * What the guard throws to refuse an HTTP request or a GraphQL call. The headers are on the response already.
 *
 * @example
 * @Catch(RateLimitException)
 * class SlowDown implements ExceptionFilter {
 *   catch({ decision }: RateLimitException, host: ArgumentsHost) {
 *     host.switchToHttp().getResponse().status(decision.status).send('Slow down');
 *   }
 * }
 */
export class RateLimitException extends HttpException {
  /** What a GraphQL client finds in the error. */
  readonly extensions: { readonly status: number; readonly retryAfterMs?: number };

  constructor(readonly decision: Decision<false>) {
    const problem = problemOf(decision);
    super(problem, problem.status);
    this.message = problem.title;
    this.extensions = { status: problem.status, retryAfterMs: decision.retryAfterMs };
  }
}

/** A refusal is no fault to trace, and a stack would cost a tenth of its time. */
export function withoutStack(decision: Decision<false>): RateLimitException {
  const { stackTraceLimit } = Error;
  Reflect.set(Error, 'stackTraceLimit', 0);
  try {
    return new RateLimitException(decision);
  } finally {
    Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  }
}

/**
 * Gateways and microservices tell a client of their own exceptions only. Their packages are there if they are in use.
 */
const MESSAGE_EXCEPTIONS: Record<string, [source: string, name: string]> = {
  ws: ['@nestjs/websockets', 'WsException'],
  rpc: ['@nestjs/microservices', 'RpcException'],
};

export async function exceptionFor(contextType: string, decision: Decision<false>): Promise<Error> {
  const known = MESSAGE_EXCEPTIONS[contextType];
  if (!known) return withoutStack(decision);
  const [source, name] = known;
  const Exception: new (error: object) => Error = (await import(source))[name];
  const problem = problemOf(decision);
  return new Exception({ ...problem, message: problem.title, retryAfterMs: decision.retryAfterMs });
}
