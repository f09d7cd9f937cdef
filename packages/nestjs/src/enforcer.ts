import type { Gate } from '@headgate/core/adapter';
import type { ExecutionContext } from '@nestjs/common';
import type { ApplicationConfig } from '@nestjs/core';
import { Routes } from './routes.js';
import { GraphqlEnforcer } from './transports/graphql.js';
import { HttpEnforcer } from './transports/http.js';
import { MessageEnforcer } from './transports/messages.js';

/**
 * Registered, so that a guard from the CommonJS build finds the module of the ES module one.
 * Nest prints the description when it cannot find the provider.
 */
export const ENFORCER = Symbol.for('from RateLimitModule.forRoot(), which the root module must import');

/** Finds the rules for each call of a handler, and hands it to its transport. All the guards of an app share it. */
export class Enforcer {
  readonly routes: Routes;
  readonly messages = new MessageEnforcer();
  /** With `guard: false`: whether a call is of a limited handler that was given no guard. */
  isUnguarded: (context: ExecutionContext) => boolean = () => false;
  /** Whether a rule of a route or a resolver can wait for its key until the other guards have run. */
  hasLastGuards = false;
  private readonly graphql = new GraphqlEnforcer(this.messages);
  private readonly http: HttpEnforcer;
  /** Calls that are not plain HTTP, with their answer, in case the guard is placed twice. */
  private readonly calls = new WeakMap<object, Promise<boolean>>();

  constructor(
    readonly gate: Gate,
    readonly isGlobal: boolean,
    readonly ownsLimiter: boolean,
    app: ApplicationConfig,
  ) {
    this.routes = new Routes(gate, app);
    this.http = new HttpEnforcer(gate.respond);
  }

  decide(context: ExecutionContext): boolean | Promise<boolean> {
    const route = this.routes.of(context.getClass(), context.getHandler());
    const type = context.getType<string>();
    if (type === 'http') return this.http.decide(route, context, this.hasLastGuards);
    const call = context.getArgs();
    const answer =
      this.calls.get(call) ??
      (type === 'graphql'
        ? this.graphql.decide(route, context, this.hasLastGuards)
        : this.messages.decide(route, context));
    this.calls.set(call, answer);
    return answer;
  }
}
