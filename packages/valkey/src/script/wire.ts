// The script's argument and reply, as lua/main.lua reads and writes them. They are packed, because parsing text and
// building nested replies would cost Valkey more than the decisions do. Neither is stored, so both may change.

import { Buffer } from 'node:buffer';
import { type Amendment, type Check, CounterError, type Receipt, type Terms, type Verdict } from '@headgate/core/store';
import type { AmendRequest, ScriptRequest, TakeRequest } from './request.js';

const ALGORITHMS = ['fixed-window', 'sliding-window', 'sliding-log', 'bucket', 'concurrency'];
const ROLES = ['enforced', 'shadow', 'counting'];
const ACTIONS = ['charge', 'refund', 'release', 'renew', 'clear', 'block', 'unblock', 'reset'];
const OUTCOMES = ['passed', 'limited', 'blocked', 'crowded', 'oversized'] as const;
const IN_ORDER = 1;
const PEEK = 2;
const AMEND = 4;
const QUICK = 8;
const UNREADABLE = 0;
const QUICKLY_PASSED = 6;
const FOUND = 2;

// Sizes in bytes.
const HEAD = 20;
const RUN = 21;
const CHECK = 12;
const AMENDMENT = CHECK + 25;
const TERMS = 83;
const REPLY_HEAD = 9;
const VERDICT = 57;
const QUICK_VERDICT = 9;
const RECEIPT = 17;

/** How far the server's clock may be from our estimate, for the calendar windows that we send to hold. */
const CLOCK_SLACK_MS = 3_600_000;

let scratch = Buffer.allocUnsafeSlow(16_384);
let view = new DataView(scratch.buffer);

/** `serverNow` is an estimate. The script does nothing at or after `notAfter`, in server time. */
export function writeBatch(requests: readonly ScriptRequest[], serverNow: number, notAfter: number): Buffer {
  const runs = runsOf(requests);
  let termsAt = HEAD;
  let checkCount = 0;
  for (const { first } of runs) {
    termsAt += RUN + first.names.length * ('checks' in first ? CHECK : AMENDMENT);
    checkCount += first.names.length;
  }
  reserve(termsAt + checkCount * TERMS);
  const positions = new Map<Terms, number>();
  let at = HEAD;

  const writeCheck = ({ terms, ticket }: Check, now: number | undefined): void => {
    let position = positions.get(terms);
    if (position === undefined) {
      position = termsAt;
      termsAt += TERMS;
      writeTerms(position, terms, now ?? serverNow);
      if (now === undefined || !terms.zone.calendarEnd) positions.set(terms, position);
    }
    // Lua counts from 1.
    view.setUint32(at, position + 1, true);
    view.setFloat64(at + 4, ticket, true);
    at += CHECK;
  };

  view.setFloat64(0, serverNow - CLOCK_SLACK_MS, true);
  view.setFloat64(8, Math.min(notAfter, serverNow + CLOCK_SLACK_MS), true);
  view.setUint32(16, runs.length, true);
  for (const { first, repeats } of runs) {
    const start = at;
    at += RUN;
    if ('checks' in first) {
      view.setUint8(start, kindOf(first));
      for (const check of first.checks) writeCheck(check, first.now);
    } else {
      view.setUint8(start, AMEND);
      for (const amendment of first.amendments) {
        writeCheck(amendment.check, first.now);
        writeAction(at, amendment);
        at += AMENDMENT - CHECK;
      }
    }
    view.setUint32(start + 1, first.names.length, true);
    view.setUint32(start + 5, repeats, true);
    view.setUint32(start + 9, at + 1, true);
    view.setFloat64(start + 13, first.now ?? Number.POSITIVE_INFINITY, true);
  }
  const batch = Buffer.allocUnsafe(termsAt);
  scratch.copy(batch, 0, 0, termsAt);
  return batch;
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

function kindOf({ checks, mode }: TakeRequest): number {
  return (mode.inOrder ? IN_ORDER : 0) + (mode.peek ? PEEK : checks.every(suitsQuickPath) ? QUICK : 0);
}

/** See lua/quick.lua. */
function suitsQuickPath({ terms: { zone, need, charge, leaseMs }, ticket }: Check): boolean {
  const isWindow = zone.algorithm === 'sliding-window' || (zone.algorithm === 'fixed-window' && zone.windowMs > 0);
  return isWindow && charge > 0 && charge === need && leaseMs === 0 && ticket === 0;
}

function reserve(bytes: number): void {
  if (bytes <= scratch.length) return;
  scratch = Buffer.allocUnsafeSlow(2 * bytes);
  view = new DataView(scratch.buffer);
}

function writeTerms(at: number, terms: Terms, now: number): void {
  const { algorithm, windowMs, calendarEnd } = terms.zone;
  const { limit, capacity, need, charge, delayAfter, blockMs, leaseMs } = terms;
  const firstEnd = calendarEnd?.(now - CLOCK_SLACK_MS) ?? 0;
  const secondEnd = calendarEnd?.(firstEnd) ?? 0;
  view.setUint8(at, ALGORITHMS.indexOf(algorithm) + 1);
  view.setUint8(at + 1, ROLES.indexOf(terms.role) + 1);
  view.setUint8(at + 2, terms.countRefused ? 1 : 0);
  const numbers = [windowMs, limit, capacity, need, charge, delayAfter, blockMs, leaseMs, firstEnd, secondEnd];
  for (let i = 0; i < numbers.length; i++) view.setFloat64(at + 3 + 8 * i, numbers[i] as number, true);
}

function writeAction(at: number, { action, amount = 0, origin }: Amendment): void {
  view.setUint8(at, ACTIONS.indexOf(action) + 1);
  view.setFloat64(at + 1, amount, true);
  view.setFloat64(at + 9, origin?.at ?? 0, true);
  view.setFloat64(at + 17, origin?.generation ?? -1, true);
}

/** A reply, read from front to back. */
export class Reply {
  readonly serverNow: number;
  /** False if the batch was outside its time, and nothing was done. */
  readonly ran: boolean;
  private readonly view: DataView;
  private at = REPLY_HEAD;

  constructor(bytes: Buffer) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.serverNow = this.view.getFloat64(0, true);
    this.ran = this.view.getUint8(8) === 1;
  }

  /** Answers the batch's next request. */
  answer(request: ScriptRequest, sentAt: number): void {
    if (this.view.getUint8(this.at) === UNREADABLE) {
      const name = request.names[this.view.getUint32(this.at + 1, true)];
      this.at += 5;
      request.reject(
        new CounterError(`the key ${name} holds something that is not a counter: delete it, or call reset`),
      );
    } else if ('checks' in request) {
      request.resolve(this.verdicts(request), sentAt);
    } else {
      request.resolve(this.receipts(request));
    }
  }

  private verdicts({ checks, mode, now = this.serverNow }: TakeRequest): Verdict[] {
    const { view } = this;
    const verdicts = new Array<Verdict>(checks.length);
    for (let i = 0; i < verdicts.length; i++) {
      const { at } = this;
      if (view.getUint8(at) === QUICKLY_PASSED) {
        this.at += QUICK_VERDICT;
        verdicts[i] = quickVerdict((checks[i] as Check).terms, view.getFloat64(at + 1, true), now);
        continue;
      }
      const outcome = OUTCOMES[view.getUint8(at) - 1] as Verdict['outcome'];
      this.at += VERDICT;
      verdicts[i] = {
        outcome,
        charged: view.getFloat64(at + 1, true),
        used: view.getFloat64(at + 9, true),
        remaining: view.getFloat64(at + 17, true),
        waitMs: view.getFloat64(at + 25, true),
        delayMs: view.getFloat64(at + 33, true),
        now,
        at: view.getFloat64(at + 41, true),
        generation: view.getFloat64(at + 49, true),
      };
      if (mode.inOrder && outcome !== 'passed' && checks[i]?.terms.role === 'enforced') verdicts.length = i + 1;
    }
    return verdicts;
  }

  private receipts({ amendments }: AmendRequest): Receipt[] {
    return amendments.map(() => {
      const { view, at } = this;
      this.at += RECEIPT;
      return {
        found: view.getUint8(at) === FOUND,
        at: view.getFloat64(at + 1, true),
        generation: view.getFloat64(at + 9, true),
      };
    });
  }
}

function quickVerdict({ zone: { windowMs }, capacity, charge }: Terms, used: number, now: number): Verdict {
  const waitMs = (Math.floor(now / windowMs) + 1) * windowMs - now;
  return {
    outcome: 'passed',
    charged: charge,
    used,
    remaining: capacity - used,
    waitMs,
    delayMs: 0,
    now,
    at: now,
    generation: 0,
  };
}
