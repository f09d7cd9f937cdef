// Compiled, and never run.
import { createLimiter, type Decision, type Limiter } from '@headgate/core';
import * as express from '@headgate/express';
import * as fastify from '@headgate/fastify';
import * as fetch from '@headgate/fetch';
import * as hono from '@headgate/hono';
import * as koa from '@headgate/koa';
import { memoryStore } from '@headgate/memory';
import * as nest from '@headgate/nestjs';
import type { Request } from 'express';
import type { FastifyRequest } from 'fastify';
import type { Context as HonoContext } from 'hono';
import type { Context as KoaContext } from 'koa';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** Compiles only for a value of exactly that type, and so not for `any`. */
declare function is<Wanted>(): <Given>(value: Given, ...proof: Same<Given, Wanted> extends true ? [] : [never]) => void;
const narrows = is<Decision>();

export function fields(decision: Decision) {
  is<number | undefined>()(decision.status);
  if (decision.allowed) {
    is<'passed' | 'delayed'>()(decision.outcome);
    is<undefined>()(decision.status);
    is<undefined>()(decision.retryAfterMs);
    is<string | undefined>()(decision.ruleId);
  } else {
    is<'limited' | 'blocked' | 'unavailable' | 'shed'>()(decision.outcome);
    is<number>()(decision.status);
    is<number | undefined>()(decision.retryAfterMs);
    is<string>()(decision.ruleId);
  }
  const { allowed, status } = decision;
  if (!allowed) is<number>()(status);
  if (decision.outcome === 'blocked') is<number>()(decision.status);
}

export async function methods(annotated: Limiter, injected: nest.RateLimiter) {
  const made = createLimiter({ store: memoryStore(), rules: [{ id: 'api', limit: 1, window: '1m' }] });
  narrows(await made.check());
  narrows(made.checkSync());
  narrows(await made.consume('api'));
  narrows(await made.peek('api'));
  narrows(await made.wait('api'));
  narrows(await annotated.check());
  narrows(await injected.consume('api'));
  made.on('decision', (decision) => narrows(decision));
}

export function onRequests(
  req: Request,
  request: FastifyRequest,
  ctx: KoaContext,
  c: HonoContext,
  sent: globalThis.Request,
) {
  if (!req.rateLimit.allowed) is<number>()(req.rateLimit.status);
  if (!request.rateLimit.allowed) is<number>()(request.rateLimit.status);
  if (!ctx.state.rateLimit.allowed) is<number>()(ctx.state.rateLimit.status);
  if (!c.var.rateLimit.allowed) is<number>()(c.var.rateLimit.status);
  narrows(c.get('rateLimit'));
  narrows(fetch.decisionOf(sent));
}

export function halves(admission: Decision<true>, refusal: Decision<false>): Decision[] {
  is<undefined>()(admission.status);
  is<number>()(refusal.status);
  // @ts-expect-error: an admission has no status
  const mixed: Decision = { ...admission, status: 429 };
  // @ts-expect-error: only a refusal can be thrown
  new nest.RateLimitException(admission);
  return [admission, refusal, mixed];
}

export function inFilter({ decision }: nest.RateLimitException) {
  is<number>()(decision.status);
}

express.rateLimit({ respond: ({ status }) => is<number>()(status) });
fastify.createLimiter({ respond: ({ status }) => is<number>()(status) });
fetch.rateLimit({ respond: ({ status }) => is<number>()(status) });
hono.rateLimit({ respond: ({ status }) => is<number>()(status) });
koa.rateLimit({ respond: ({ status }) => is<number>()(status) });
nest.RateLimitModule.forRoot({ respond: ({ status }) => is<number>()(status) });
