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
  const requestScoped = app.getGlobalRequestGuards().map(({ metatype }) => metatype);
  return [...app.getGlobalGuards(), ...requestScoped].some(enforces);
}

/** Whether a guard, as a class or an instance, is ours, extends it, or is given one to call. */
function enforces(guard: unknown): boolean {
  if (typeof guard !== 'function') return [guard, ...Object.values(guard ?? {})].some((it) => isOurs(it?.constructor));
  const injected: { param: unknown }[] = Reflect.getMetadata(INJECTED, guard) ?? [];
  const types: unknown[] = Reflect.getMetadata(PARAMETER_TYPES, guard) ?? [];
  return [guard, ...injected.map(({ param }) => param), ...types].some(isOurs);
}

function isOurs(type: unknown): boolean {
  return type === RateLimitGuard || (typeof type === 'function' && type.prototype instanceof RateLimitGuard);
}
