// The script's argument, as protocol.mjs lays it out. It is packed, like the reply, because parsing text and building
// nested replies would cost Valkey more than the decisions do.

import { type Bulk, calendarEndOf, companionOf, inBulks, isReadinessCheck, markOf } from '@headgate/core/internal';
import type { Check, Terms } from '@headgate/core/store';
import { ACTION, ALGORITHM, AMENDMENT, BATCH, CHECK, EXTRAS, ROLE, RUN } from './protocol.generated.js';
import { pageToAmend, pageToTake, type ScriptRequest, type TakeRequest } from './request.js';

/** How far the server's clock may be from our estimate, for the calendar windows that we send to hold. */
const CLOCK_SLACK_MS = 3_600_000;
/** Lua's `unpack` has a limit of about 8,000 values. */
const MOST_KEYS_READ_AHEAD = 4000;
const FIELD_SIZE = 8;
/** In place of `firstEnd`, since a field of its own would cost every check. */
const STARTS_AT_CHARGE = -1;
/** With the most steps that a block can grow by. */
const LARGEST_EXTRAS = EXTRAS.size + 32 * FIELD_SIZE;

let view = new DataView(new ArrayBuffer(16_384));

function put(at: number, value: number): void {
  view.setFloat64(at, value, true);
}

/**
 * `serverNow` is an estimate. The script does nothing at or after `notAfter`, in server time. The next batch overwrites
 * the bytes.
 */
export function writeBatch(
  requests: readonly ScriptRequest[],
  serverNow: number,
  notAfter: number,
  searchesFar: boolean,
): Uint8Array {
  const runs = runsOf(requests);
  let mostBytes: number = BATCH.size;
  const mostPerKey = RUN.size + CHECK.size + AMENDMENT.size + LARGEST_EXTRAS;
  for (const { first } of runs) mostBytes += RUN.size + first.names.length * mostPerKey;
  reserve(mostBytes);

  let at: number = BATCH.size;
  let runCount = 0;
  for (const { first, repeats } of runs) {
    if ('checks' in first) {
      at = writeTakes(at, first, repeats, serverNow);
      runCount++;
      continue;
    }
    for (const bulk of inBulks(first.amendments)) {
      at = writeBulk(at, bulk, first.now, serverNow);
      runCount++;
    }
  }
  put(BATCH.notBefore, serverNow - CLOCK_SLACK_MS);
  put(BATCH.notAfter, Math.min(notAfter, serverNow + CLOCK_SLACK_MS));
  put(BATCH.runCount, runCount);
  put(BATCH.readsAhead, readsAhead(runs) ? 1 : 0);
  put(BATCH.searchesFar, searchesFar ? 1 : 0);
  return new Uint8Array(view.buffer, 0, at);
}

/** Requests in a row that differ only in their keys. */
interface Run {
  readonly first: ScriptRequest;
  repeats: number;
}

function runsOf(requests: readonly ScriptRequest[]): Run[] {
  const runs: Run[] = [];
  let run: Run | undefined;
  for (const request of requests) {
    if (run && asksTheSame(run.first, request)) {
      run.repeats++;
    } else {
      run = { first: request, repeats: 1 };
      runs.push(run);
    }
  }
  return runs;
}

function asksTheSame(a: ScriptRequest, b: ScriptRequest): boolean {
  if (!('checks' in a && 'checks' in b) || a.mode !== b.mode || a.now !== b.now) return false;
  let i = a.checks.length;
  if (i !== b.checks.length) return false;
  while (i-- > 0)
    if (a.checks[i]?.terms !== b.checks[i]?.terms || a.checks[i]?.ticket !== b.checks[i]?.ticket) return false;
  return true;
}

/**
 * Whether one MGET should fetch all the keys. A counter with holds may be long, and would come once for each mention.
 */
function readsAhead(runs: readonly Run[]): boolean {
  let keys = 0;
  for (const { first, repeats } of runs) {
    if (!('checks' in first)) return false;
    for (const { terms } of first.checks) if (terms.leaseMs > 0) return false;
    keys += first.names.length * repeats;
  }
  return keys > 1 && keys <= MOST_KEYS_READ_AHEAD;
}

function reserve(bytes: number): void {
  if (bytes > view.byteLength) view = new DataView(new ArrayBuffer(2 * bytes));
}

/** Like the other writers, it returns where the next record goes. */
function writeTakes(start: number, request: TakeRequest, repeats: number, serverNow: number): number {
  const { checks, mode, names, now } = request;
  let end = start + RUN.size + checks.length * CHECK.size;
  let keyAt = 1;
  for (let i = 0; i < checks.length; i++) {
    const check = checks[i] as Check;
    const companions = check.terms.companions?.length ?? 0;
    writeCheck(start + RUN.size + i * CHECK.size, check, now ?? serverNow, keyAt, companions, end);
    keyAt += 1 + companions;
    end = writeExtras(end, check.terms, pageToTake(check) ? keyAt++ : 0);
  }
  const peek = !mode.peek ? 0 : checks.some(isReadinessCheck) ? 2 : 1;
  writeRun(start, ACTION.take, checks.length, now, names.length, end);
  put(start + RUN.inOrder, mode.inOrder ? 1 : 0);
  put(start + RUN.peek, peek);
  put(start + RUN.repeats, repeats);
  return end;
}

function writeBulk(start: number, bulk: Bulk, now: number | undefined, serverNow: number): number {
  const { action, check } = bulk[0];
  const keys = writeAmendments(start + RUN.size + CHECK.size, bulk);
  const extrasAt = start + RUN.size + CHECK.size + bulk.length * AMENDMENT.size;
  writeCheck(start + RUN.size, check, now ?? serverNow, 1, 0, extrasAt);
  const end = writeExtras(extrasAt, check.terms, 0);
  writeRun(start, ACTION[action], bulk.length, now, keys, end);
  return end;
}

function writeRun(at: number, action: number, count: number, now: number | undefined, keys: number, end: number): void {
  put(at + RUN.action, action);
  put(at + RUN.inOrder, 0);
  put(at + RUN.peek, 0);
  put(at + RUN.count, count);
  put(at + RUN.repeats, 1);
  put(at + RUN.injectedNow, now ?? Number.POSITIVE_INFINITY);
  put(at + RUN.keyCount, keys);
  put(at + RUN.nextRunAt, end + 1);
}

function writeExtras(at: number, terms: Terms, pageAt: number): number {
  const twin = companionOf(terms, 'twin');
  const growth = companionOf(terms, 'offences')?.growth;
  const tolerance = companionOf(terms, 'refusals')?.tolerance;
  const stepsMs = growth?.stepsMs ?? [];
  put(at + EXTRAS.mark, markOf(terms.zone));
  put(at + EXTRAS.twinMark, twin ? markOf(twin.zone) : -1);
  put(at + EXTRAS.periodStart, terms.windowBounds?.[1] ?? 0);
  put(at + EXTRAS.periodEnd, terms.windowBounds?.[2] ?? 0);
  put(at + EXTRAS.renewsBefore, terms.renewsBefore ?? 0);
  put(at + EXTRAS.forgetAfterMs, growth?.forgetAfterMs ?? 0);
  put(at + EXTRAS.blockAfter, tolerance?.blockAfter ?? 0);
  put(at + EXTRAS.refusalSpanMs, tolerance?.spanMs ?? 0);
  put(at + EXTRAS.stepCount, stepsMs.length);
  put(at + EXTRAS.pageAt, pageAt);
  for (const [i, ms] of stepsMs.entries()) put(at + EXTRAS.size + i * FIELD_SIZE, ms);
  return at + EXTRAS.size + stepsMs.length * FIELD_SIZE;
}

function writeCheck(
  at: number,
  { terms, ticket }: Check,
  now: number,
  keyAt: number,
  companions: number,
  extrasAt: number,
): void {
  const { algorithm, windowMs } = terms.zone;
  const isCalendar = algorithm === 'fixed-window' && windowMs === 0;
  const firstEnd = isCalendar ? calendarEndOf(terms, now - CLOCK_SLACK_MS) : 0;
  put(at + CHECK.algorithm, ALGORITHM[terms.spaced ? 'spacing' : algorithm]);
  put(at + CHECK.windowMs, windowMs);
  put(at + CHECK.firstEnd, terms.startsAtCharge ? STARTS_AT_CHARGE : firstEnd);
  put(at + CHECK.secondEnd, isCalendar ? calendarEndOf(terms, firstEnd) : 0);
  put(at + CHECK.limit, terms.limit);
  put(at + CHECK.capacity, terms.capacity);
  put(at + CHECK.need, terms.need);
  put(at + CHECK.cost, terms.charge);
  put(at + CHECK.delayAfter, terms.delayAfter);
  put(at + CHECK.blockMs, terms.blockMs);
  put(at + CHECK.leaseMs, terms.leaseMs);
  put(at + CHECK.countRefused, terms.countRefused ? 1 : 0);
  put(at + CHECK.role, ROLE[terms.companion === 'block' ? 'block' : terms.role]);
  put(at + CHECK.anchor, terms.anchor ?? 0);
  put(at + CHECK.ticket, ticket);
  put(at + CHECK.keyAt, keyAt);
  put(at + CHECK.companions, companions);
  put(at + CHECK.extrasAt, extrasAt + 1);
}

/** Returns how many keys they have. */
function writeAmendments(start: number, bulk: Bulk): number {
  let at = start;
  let keys = 0;
  for (const amendment of bulk) {
    const { action, check, amount = 0, origin } = amendment;
    keys++;
    put(at + AMENDMENT.ticket, check.ticket);
    put(at + AMENDMENT.renews, action === 'renew' ? 1 : 0);
    put(at + AMENDMENT.amount, amount);
    put(at + AMENDMENT.originAt, origin?.at ?? 0);
    put(at + AMENDMENT.originGeneration, origin?.generation ?? -1);
    put(at + AMENDMENT.pageAt, pageToAmend(amendment) ? ++keys : 0);
    at += AMENDMENT.size;
  }
  return keys;
}
