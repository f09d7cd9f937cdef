import type { CanActivate, ExecutionContext, Type } from '@nestjs/common';
import { type ApplicationConfig, MetadataScanner } from '@nestjs/core';
import { guardsOf, isHandler, setGuards } from './nest-metadata.js';
import { hasSteps, takeSteps } from './postponed.js';

/** Decides the rules that have waited, unless another of its kind is still to come. */
class LastGuard implements CanActivate {
  constructor(private readonly laterPlaces: (context: ExecutionContext) => object[]) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    if (!hasSteps(context)) return true;
    return this.laterPlaces(context).flatMap(guardsOf).some(isLastGuard) || takeSteps(context);
  }
}

const AFTER_GLOBAL_GUARDS = new LastGuard((context) => [context.getClass(), context.getHandler()]);
const AFTER_CLASS_GUARDS = new LastGuard((context) => [context.getHandler()]);
const AFTER_HANDLER_GUARDS = new LastGuard(() => []);

/**
 * Ends each list of guards with one of ours. An interceptor would be simpler, but slows every route. What has no
 * guards gets none, since an app's own guard may take that to mean that a route needs its protection.
 */
export function addLastGuards(types: readonly Type[], app: ApplicationConfig): void {
  app.addGlobalGuard(AFTER_GLOBAL_GUARDS);
  // These run after all other global guards, so only a class's guard can follow them.
  const hasScopedGuards = app.getGlobalRequestGuards().length > 0;
  for (const type of types) {
    const methods = new MetadataScanner().getAllMethodNames(type.prototype).map((name): object => type.prototype[name]);
    if (guardsOf(type).length > 0 || (hasScopedGuards && methods.some(isHandler))) endWith(AFTER_CLASS_GUARDS, type);
    for (const method of methods) if (guardsOf(method).length > 0) endWith(AFTER_HANDLER_GUARDS, method);
  }
}

/** The target may have it already, from a parent class or another app. */
function endWith(guard: LastGuard, target: object): void {
  setGuards(target, [...guardsOf(target).filter((it) => it !== guard), guard]);
}

function isLastGuard(guard: unknown): boolean {
  return guard instanceof LastGuard;
}
