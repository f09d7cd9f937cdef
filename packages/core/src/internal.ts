// For Headgate's own packages, which are released together. Nothing here is public, and any of it may change.

import { internalsOf } from './limiter/limiter.js';
import type { Operations } from './limiter/operations.js';

export { type Bulk, inBulks } from './algorithms/amend.js';
export { markOf } from './algorithms/block.js';
export { aimed, companionOf } from './algorithms/companions.js';
export { calendarEndOf } from './algorithms/fixed-window.js';
export { judgedCount } from './algorithms/take.js';
export { toError } from './async/answer.js';
export { afterPendingIo, IS_WORKERD, inBackground } from './async/timers.js';
export { parseDuration } from './config/duration.js';
export { Field, MOST_PROBLEMS } from './config/field.js';
export type { PlainOverride } from './config/override-types.js';
export { printable, quote } from './config/quote.js';
export { rangeHolds, rangeText } from './limiter/client-operations.js';
export type { TrialExplanation } from './limiter/explanations.js';
export { type Operations, type QueueState, type RuleSummary, validateRules } from './limiter/operations.js';
export type { Standing } from './limiter/standing.js';
export { parseAddress } from './request/address.js';
export { parseCookies } from './request/pairs.js';
export { CONDITION_FIELDS } from './rules/conditions/condition.js';
export { anchoredPrefix, provideRegexEngine } from './rules/conditions/regex.js';
export { QUEUE_FIELDS } from './rules/queueing.js';
export { RULE_FIELDS } from './rules/rule.js';
export { textOf } from './rules/source.js';
export { Draft, HEAVY_BYTES, type RowChange } from './store/locking/draft.js';
export { LockedCounters, rowNames, ruleOfRow } from './store/locking/locked-counters.js';
export { mapped } from './store/locking/mapped.js';
export { IS_MEMORY, MemoryStore } from './store/memory/store.js';
export { nextTicket, pageZoneOf } from './store/names.js';
export { isReadinessCheck } from './store/readiness.js';
export { Refusals } from './store/refusals.js';
export { type ClockReading, ServerClock } from './store/server-clock.js';
export { type OpenSqliteFile, SQLITE_FILE, type Sql, type SqliteFile } from './store/sqlite-file.js';

/** Undefined if the value is no limiter. */
export function operationsOf(limiter: unknown): Operations | undefined {
  return internalsOf(limiter)?.operations;
}
