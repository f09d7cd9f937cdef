import type { Type } from '@nestjs/common';
import { type ApplicationConfig, MetadataScanner } from '@nestjs/core';
import { RateLimitGuard } from './guard.js';
import { marksOf, marksOfMethod } from './marks.js';
import { guardsOf, isHandler } from './nest-metadata.js';

/** Where Nest keeps a constructor's types and `@Inject` tokens. */
const [PARAMETER_TYPES, INJECTED] = ['design:paramtypes', 'self:paramtypes'];

/** The handlers of a class that have rules of `@RateLimit`, and no `RateLimitGuard` on themselves or the class. */
export function unguardedHandlers(type: Type): object[] {
  if (guardsOf(type).some(enforces)) return [];
  const hasClassRules = Boolean(marksOf(type)?.rules.length);
  return new MetadataScanner().getAllMethodNames(type.prototype).flatMap((name): object[] => {
    const handler: object = type.prototype[name];
    const marks = marksOfMethod(type.prototype, name, handler);
    const isLimited = marks?.rules.length || (hasClassRules && marks?.skip !== true && isHandler(handler));
    return isLimited && !guardsOf(handler).some(enforces) ? [handler] : [];
  });
}

export function hasGlobalGuard(app: ApplicationConfig): boolean {
  return globalGuardsOf(app).some(enforces);
}

export function globalGuardsOf(app: ApplicationConfig): unknown[] {
  return [...app.getGlobalGuards(), ...app.getGlobalRequestGuards().map(({ metatype }) => metatype)];
}

function enforces(guard: unknown): boolean {
  return standsFor(guard, (type) => type === RateLimitGuard);
}

/** Whether a guard, as a class or an instance, is of the wanted class, extends it, or is given one to call. */
export function standsFor(guard: unknown, isWanted: (type: { readonly name: string }) => boolean): boolean {
  const fits = (type: unknown): boolean =>
    typeof type === 'function' && (isWanted(type) || fits(Object.getPrototypeOf(type)));
  if (typeof guard !== 'function') return [guard, ...Object.values(guard ?? {})].some((it) => fits(it?.constructor));
  const injected: { param: unknown }[] = Reflect.getMetadata(INJECTED, guard) ?? [];
  const types: unknown[] = Reflect.getMetadata(PARAMETER_TYPES, guard) ?? [];
  return [guard, ...injected.map(({ param }) => param), ...types].some(fits);
}
