import type { Gate } from '@headgate/core/adapter';
import type { Type } from '@nestjs/common';
import { type ApplicationConfig, MetadataScanner } from '@nestjs/core';
import { guardsOf } from './nest-metadata.js';
import { globalGuardsOf, standsFor } from './placement.js';

/** The decorators of @nestjs/throttler, by how their metadata's keys begin. Its two for injection fail by themselves. */
const DECORATORS = [
  { key: 'THROTTLER:LIMIT', name: '@Throttle', effect: 'limits nothing', advice: 'Replace it with @RateLimit' },
  { key: 'THROTTLER:SKIP', name: '@SkipThrottle', effect: 'skips nothing', advice: 'Replace it with @SkipRateLimit' },
  {
    key: 'THROTTLER:SKIP',
    isFalse: true,
    name: '@SkipThrottle with false',
    effect: 'brings no limit back',
    advice: 'Remove it, and put @SkipRateLimit only on the handlers that skip',
  },
];

/** Warns of each decorator of @nestjs/throttler that no `ThrottlerGuard` reads. */
export function warnOfLeftovers(types: readonly Type[], app: ApplicationConfig, gate: Gate): void {
  if (globalGuardsOf(app).some(throttles)) return;
  const warn = (target: object, place: string): void => {
    const keys = Reflect.getMetadataKeys(target).filter((it) => typeof it === 'string');
    for (const { key, isFalse = false, name, effect, advice } of DECORATORS) {
      if (!keys.some((it) => it.startsWith(key) && (Reflect.getMetadata(it, target) === false) === isFalse)) continue;
      const message = `${name} on ${place} ${effect}, since no ThrottlerGuard runs there. ${advice}`;
      gate.warn('LEFTOVER_THROTTLE', message, `${name} ${place}`);
    }
  };
  for (const type of types.filter((it) => !isThrottled(it))) {
    const names = new MetadataScanner().getAllMethodNames(type.prototype);
    const unthrottled = names.filter((name) => !isThrottled(type.prototype[name]));
    if (unthrottled.length === names.length) warn(type, type.name);
    for (const name of unthrottled) warn(type.prototype[name], `${type.name}.${name}`);
  }
}

function isThrottled(target: object): boolean {
  return guardsOf(target).some(throttles);
}

/** By name, since this package does not depend on theirs. */
function throttles(guard: unknown): boolean {
  return standsFor(guard, ({ name }) => name === 'ThrottlerGuard');
}
