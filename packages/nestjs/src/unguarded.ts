import type { Type } from '@nestjs/common';
import type { ApplicationConfig } from '@nestjs/core';
import type { Enforcer } from './enforcer.js';
import { hasGlobalGuard, unguardedHandlers } from './placement.js';

/** Global guards do not reach every gateway and microservice. */
const MEETS_GLOBAL_GUARDS = ['http', 'graphql'];

/** With `guard: false`, sees to it that a `@RateLimit` is enforced where nobody has placed the guard. */
export function coverUnguarded(types: readonly Type[], enforcer: Enforcer, app: ApplicationConfig): void {
  if (enforcer.isGlobal) return;
  const unguarded = new Map(types.map((type) => [type, unguardedHandlers(type)]));
  // An interceptor slows every route, so only an app that may need it gets one.
  if ([...unguarded.values()].every((handlers) => handlers.length === 0)) return;
  let isPlacedGlobally: boolean | undefined;
  enforcer.isUnguarded = (context) => {
    // That is known only once the app has started.
    isPlacedGlobally ??= hasGlobalGuard(app);
    if (isPlacedGlobally && MEETS_GLOBAL_GUARDS.includes(context.getType())) return false;
    return unguarded.get(context.getClass())?.includes(context.getHandler()) === true;
  };
  // Interceptors run after all guards, so the user is known, as where the guard was meant to stand.
  app.addGlobalInterceptor({
    async intercept(context, next) {
      if (enforcer.isUnguarded(context)) await enforcer.decide(context);
      return next.handle();
    },
  });
}
