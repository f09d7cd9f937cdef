// Compiled, and never run. Stubs, annotations and names that the compiler cannot know, as apps and their tests write them.
import type { CheckRequest, Condition, Decision, Limiter, LimiterOptions, Rule, Source } from '@headgate/core';
import { createLimiter } from '@headgate/core';
import * as express from '@headgate/express';
import * as hono from '@headgate/hono';
import { memoryStore } from '@headgate/memory';
import * as nest from '@headgate/nestjs';
import { watchPolicy } from '@headgate/policy';
import type { NextFunction, Request, Response } from 'express';
import type { Context } from 'hono';

declare const flag: boolean;
declare const text: string;
declare const req: Request;
declare const res: Response;
declare const next: NextFunction;
declare const c: Context;
const store = memoryStore();

const figures = { limit: 1, remaining: 0, resetAfterMs: 1, delayMs: 0, results: [], headers: {} };
const methods = { async setCost() {}, async settle() {}, async [Symbol.asyncDispose]() {} };
const rest = { ...figures, ...methods, ruleId: undefined, retryAfterMs: undefined };
const fake: Decision = { ...rest, allowed: true, outcome: 'passed', status: undefined };
const refusal: Decision<false> = { ...rest, allowed: false, outcome: 'limited', status: 429, ruleId: 'api' };

type Mine = Decision & { readonly user: string };
export const mine: Mine = { ...fake, user: text };
export const asDecision: Decision = mine;

export const stub: Partial<Limiter> = { check: async () => fake, checkSync: () => fake };
export const partial: Partial<Request> = { rateLimit: fake };
req.rateLimit = fake;
c.set('rateLimit', fake);
export const exception = new nest.RateLimitException(refusal);

const options: express.RateLimitOptions = { limit: 1, window: '1m', respond: (it: Decision) => it.status };
options.respond?.(refusal, req, res, next);
express.rateLimit(options);

export const made = express.createLimiter({
  attributes: { plan: (it) => it.get('x-plan') },
  rules: [{ id: 'api', key: 'attr.other', limit: 1, window: '1m', match: { attr: { another: 1 } } }],
});
export let decision = made.checkSync();
decision = fake;
made.on('decision', (it: Decision) => it.allowed);

export const annotated: Limiter<Request> = made;
export let replaced = made;
replaced = annotated;
replaced = express.createLimiter({ id: 'other', limit: 1, window: '1m', attributes: { user: (it) => it.ip } });
export const several = [made, annotated, replaced].map((it) => it.consume('any'));
export const explicit = createLimiter<Request>({ store, attributes: { user: (it) => it.ip } });
export const inferred: Limiter<Request> = createLimiter({ store, key: (it) => it.ip });
export const byEnv = hono.createLimiter<{ Variables: { user: string } }>({ key: (it) => it.get('user') });
export const injected: nest.RateLimiter = nest.createLimiter({ id: 'api' });
watchPolicy(text, made);
express.rateLimit(made, { only: [text, 'later'] });

declare const values: Record<string, unknown>;
declare const request: CheckRequest<Request>;
declare const rules: Rule<Request>[];
declare const match: Condition;
declare const source: Source;
declare const whole: LimiterOptions<Request>;
declare const lookups: Record<string, (it: Request) => string>;
enum Ids {
  Login = 'login',
}

made.consume(text, text, { attributes: values });
made.consume('tenant:acme/export', text, { attributes: { plan: 1, unheard: 2 } });
made.check(request);
made.setRules(rules);
made.setRules([{ id: 'new', limit: 1, match, key: source }]);
express.createLimiter({ ...whole, attributes: lookups });
express.createLimiter({ attributes: { plan: () => 1 }, rules: [...rules, { id: 'a', limit: 1, match, key: source }] });
express.createLimiter({ attributes: flag ? { plan: () => 1 } : { user: () => 2 } });
express.createLimiter({ attributes: { 1: () => 1, [text]: (it) => it.ip } });
express.createLimiter({ id: 'a', rules: [{ id: Ids.Login, limit: 1 }, { id: `b${text}`, limit: 1 }, { limit: 1 }] });

// @ts-expect-error
made.consume(1);
// @ts-expect-error
express.createLimiter({ attributes: { plan: () => 1 }, key: 'plan' });
// @ts-expect-error
express.createLimiter({ attributes: { plan: 'pro' } });
// @ts-expect-error
express.createLimiter({ rules: [{ id: 'a', limit: 1, windw: '1m' }] });
// @ts-expect-error
req.rateLimit = { allowed: true };
