// For Headgate's own packages, which are released together. Nothing here is public, and any of it may change.

import { internalsOf } from './limiter/limiter.js';
import type { Operations } from './limiter/operations.js';

export { refusedUntil } from './algorithms/take.js';
export { formatDuration, parseDuration } from './config/duration.js';
export { Field } from './config/field.js';
export { unboxed } from './decision/result.js';
export type { Meter, MeteredStore } from './engine/shortcut.js';
export { type Operations, type RuleSummary, validateRules } from './limiter/operations.js';
export { inBackground } from './limiter/timers.js';
export { nextTicket } from './planning/claim.js';
export { printable, quote } from './reporting/quote.js';

/** Undefined if the value is no limiter. */
export function operationsOf(limiter: unknown): Operations | undefined {
  return internalsOf(limiter)?.operations;
}
