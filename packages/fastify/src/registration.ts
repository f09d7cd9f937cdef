import { type Gate, type Mount, openPlugin } from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import type { FastifyInstance } from 'fastify';
import { readHook, routeItems } from './route-items.js';
import { type RouteConfig, routeName } from './route-name.js';
import type { Hook, RateLimitPluginOptions } from './types.js';

export type Mounts = Partial<Record<Hook, Mount>>;

const registrations = new WeakMap<object, Registration[]>();

/** One `register(rateLimit)`: its limiter, and what it runs on each route. */
export class Registration {
  readonly gate: Gate;
  readonly ownsLimiter: boolean;
  /** Whether a rule whose key is not there at `onRequest` waits for it, unless the rule names that hook. */
  readonly postpones: boolean;
  private readonly hook: Hook;
  private readonly only: readonly string[] | undefined;

  constructor(scope: FastifyInstance, options: RateLimitPluginOptions) {
    const hook = readHook(options?.hook);
    this.postpones = hook === undefined;
    this.hook = hook ?? 'onRequest';
    ({ gate: this.gate, ownsLimiter: this.ownsLimiter } = openPlugin(options, ['hook', 'only'], memoryStore));
    this.only = 'only' in options && options.only !== undefined ? [options.only].flat() : undefined;
    this.gate.mount(this.only && { only: this.only });
    registrations.set(scope, [...(registrations.get(scope) ?? []), this]);
  }

  /** Throws a `ConfigError` for a bad route. `scope` is the instance that declared it. */
  mountsFor(scope: FastifyInstance, config: RouteConfig): Mounts {
    const { gate } = this;
    const name = routeName(config);
    const around = registrationsAround(scope);
    // A route's rule runs once, in the nearest registration. An id goes to the nearest that knows it.
    const knows = (it: Registration, id: unknown): boolean => typeof id !== 'string' || it.gate.has(id);
    const isOurs = (item: unknown): boolean => (around.find((it) => knows(it, item)) ?? around[0]) === this;

    const { rateLimit, skipRateLimit = false } = config;
    const own = routeItems(scope, config).flatMap(({ rule, hook }, place) =>
      isOurs(rule) ? { hook: readHook(hook, [name, place]), rule: gate.routeRule(rule, name, place) } : [],
    );
    const ids = typeof skipRateLimit === 'boolean' ? [] : [skipRateLimit].flat();
    const skip = rateLimit === false || skipRateLimit === true || ids.filter((id) => knows(this, id) || isOurs(id));

    const mounts: Mounts = {};
    for (const hook of new Set([this.hook, ...own.flatMap((it) => it.hook ?? [])])) {
      const inherits = hook === this.hook;
      mounts[hook] = gate.route({
        name,
        global: inherits && !this.only,
        inherited: inherits ? (this.only ?? []).map((id, place) => gate.routeRule(id, name, place)) : [],
        own: own.filter((it) => (it.hook ?? this.hook) === hook).map((it) => it.rule),
        immediate: own.filter((it) => it.hook === hook).map((it) => it.rule),
        skip,
      });
    }
    return mounts;
  }
}

/** Nearest first. An encapsulated instance inherits from its parent. */
function registrationsAround(scope: object | null): Registration[] {
  return scope ? [...(registrations.get(scope) ?? []), ...registrationsAround(Object.getPrototypeOf(scope))] : [];
}
