import { after } from '../async/timers.js';
import { quote } from '../config/quote.js';
import { LimiterDecision } from '../decide/decision.js';
import { forEachSettlement } from '../decide/settlement.js';
import type { Decision } from '../reporting/records.js';
import { PEEK } from '../store/modes.js';
import type { KeyedCalls, Subject } from './keyed-calls.js';
import type { Pace } from './pace.js';

/** A long wait is cut into these, so that a reset or a raised limit is noticed. */
const LONGEST_NAP_MS = 1000;
/** A slot may come free at any moment. */
const SLOT_POLL_MS = 25;

type Interrupt = (reason: unknown) => void;

/** A place in a line. It is a linked list, so that a caller who gives up leaves nothing behind. */
interface Waiter {
  ahead: Waiter | undefined;
  behind?: Waiter | undefined;
  onTurn?(): void;
}

/** Callers of `wait`. Those of one counter queue in this process, so they go in order and only one asks at a time. */
export class WaitingRoom {
  private readonly lastInLine = new Map<string, Waiter>();
  /** By signal, so that each has one listener however many callers share it. */
  private readonly sleepers = new Map<AbortSignal | undefined, Set<Interrupt>>();
  private closed = false;

  constructor(
    private readonly calls: KeyedCalls,
    private readonly pace: Pace,
  ) {}

  async wait(subject: Subject, signal: AbortSignal | undefined): Promise<Decision> {
    const line = `${subject.rule.zone.name} ${subject.key}`;
    const waiter: Waiter = { ahead: this.lastInLine.get(line) };
    this.lastInLine.set(line, waiter);
    try {
      if (waiter.ahead) {
        waiter.ahead.behind = waiter;
        await this.pause(signal, (onTurn) => void Object.assign(waiter, { onTurn }));
      }
      return await this.consume(line, subject, signal);
    } finally {
      this.leave(line, waiter);
    }
  }

  close(): void {
    this.closed = true;
    for (const signal of this.sleepers.keys()) this.interrupt(signal, closedError());
  }

  private readonly onAbort = ({ target }: Event): void =>
    this.interrupt(target as AbortSignal, (target as AbortSignal).reason);

  private interrupt(signal: AbortSignal | undefined, reason: unknown): void {
    for (const interrupt of this.sleepers.get(signal) ?? []) interrupt(reason);
  }

  private leave(line: string, { ahead, behind }: Waiter): void {
    if (ahead) ahead.behind = behind;
    if (behind) behind.ahead = ahead;
    else if (ahead) this.lastInLine.set(line, ahead);
    else this.lastInLine.delete(line);
    if (!ahead) behind?.onTurn?.();
  }

  private async consume(line: string, subject: Subject, signal: AbortSignal | undefined): Promise<Decision> {
    const longestNapMs = subject.rule.zone.algorithm === 'concurrency' ? SLOT_POLL_MS : LONGEST_NAP_MS;
    for (;;) {
      this.throwIfInterrupted(signal);
      const pacedMs = this.pace.holdsBack(line) ? await this.pace.waitMs(line) : 0;
      if (pacedMs > 0) {
        await this.pause(signal, (resume) => after(Math.min(pacedMs, longestNapMs), resume));
        continue;
      }
      const attempted = await this.calls.attempt(subject);
      const { allowed, retryAfterMs } = attempted;
      const decision = allowed ? await this.pace.note(line, attempted) : attempted;
      if (allowed && decision.delayMs > 0 && !(await this.outlastsDelay(subject, decision, signal))) continue;
      if (retryAfterMs === undefined) this.calls.announce(subject, decision);
      if (allowed) return decision;
      if (retryAfterMs === undefined) throw hopeless(subject.rule.id, decision);
      await this.pause(signal, (resume) => after(Math.min(retryAfterMs, longestNapMs), resume));
    }
  }

  /**
   * Waits out a leaky bucket's delay, and says whether the admission still holds. Any process may have blocked the key
   * meanwhile. The caller keeps the head of its line, so a block voids one admission and not a queue of them.
   */
  private async outlastsDelay(
    subject: Subject,
    decision: LimiterDecision,
    signal: AbortSignal | undefined,
  ): Promise<boolean> {
    let holds = false;
    try {
      await this.pause(signal, (resume) => after(decision.delayMs, resume));
      const { outcome, limit } = await this.calls.attempt({ ...subject, cost: 0 }, PEEK);
      this.throwIfInterrupted(signal);
      holds = outcome !== 'blocked' && outcome !== 'unavailable' && limit !== 0;
      return holds;
    } finally {
      if (!holds) await forEachSettlement(LimiterDecision.basisOf(decision).settlements, (it) => it.cancel());
    }
  }

  /** Waits until `start` calls back, the signal aborts or the limiter closes. `start` may return how to cancel it. */
  private pause(
    signal: AbortSignal | undefined,
    start: (resume: () => void) => (() => void) | undefined,
  ): Promise<void> {
    this.throwIfInterrupted(signal);
    return new Promise((resolve, reject) => {
      const sleepers = this.sleepers.get(signal) ?? new Set();
      const end = (): void => {
        cancel?.();
        if (!sleepers.delete(interrupt) || sleepers.size > 0) return;
        this.sleepers.delete(signal);
        signal?.removeEventListener('abort', this.onAbort);
      };
      const interrupt = (reason: unknown): void => {
        end();
        reject(reason);
      };
      const cancel = start(() => {
        end();
        resolve();
      });
      if (sleepers.size === 0) signal?.addEventListener('abort', this.onAbort);
      this.sleepers.set(signal, sleepers.add(interrupt));
    });
  }

  private throwIfInterrupted(signal: AbortSignal | undefined): void {
    signal?.throwIfAborted();
    if (this.closed) throw closedError();
  }
}

function closedError(): Error {
  return Object.assign(new Error('the limiter was closed'), { code: 'HEADGATE_CLOSED' });
}

function hopeless(ruleId: string, decision: Decision): Error {
  const [code, why] =
    decision.outcome === 'unavailable'
      ? ['HEADGATE_UNAVAILABLE', 'it is unavailable']
      : decision.outcome === 'blocked'
        ? ['HEADGATE_BLOCKED', 'the key is blocked without an end']
        : ['HEADGATE_NEVER_FITS', 'the cost can never fit its limit'];
  return Object.assign(new Error(`cannot wait for rule ${quote(ruleId)}: ${why}`), { code, decision });
}
