import { after, IS_WORKERD } from '../async/timers.js';
import { quote } from '../config/quote.js';
import { LimiterDecision } from '../decide/decision.js';
import { forEachSettlement } from '../decide/settlement.js';
import type { Decision } from '../reporting/records.js';
import { PEEK } from '../store/modes.js';
import type { KeyedCalls, Subject } from './keyed-calls.js';
import type { Pace } from './pace.js';
import { PolledLines } from './polled-lines.js';

/** A long wait is cut into these, so that a reset or a raised limit is noticed. */
const LONGEST_NAP_MS = 1000;
/** A slot may come free at any moment. */
const SLOT_POLL_MS = 25;
const TURN_POLL_MS = 10;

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
  private readonly polledLines = new PolledLines();
  /** For `close`. Empty on workerd, where no request can wake another, and each notices after its nap. */
  private readonly sleepers = new Set<Interrupt>();
  /** So that each signal has one listener however many callers share it. */
  private readonly bySignal = new WeakMap<AbortSignal, Set<Interrupt>>();
  private closed = false;

  constructor(
    private readonly calls: KeyedCalls,
    private readonly pace: Pace,
  ) {}

  async wait(subject: Subject, signal: AbortSignal | undefined): Promise<Decision> {
    const line = `${subject.rule.zone.name} ${subject.key}`;
    if (IS_WORKERD) return this.pollForTurn(line, subject, signal);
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
    for (const interrupt of this.sleepers) interrupt(closedError());
  }

  private async pollForTurn(line: string, subject: Subject, signal: AbortSignal | undefined): Promise<Decision> {
    const place = this.polledLines.join(line);
    try {
      while (!place.isFirst()) await this.pause(signal, (resume) => after(TURN_POLL_MS, resume));
      return await this.consume(line, subject, signal);
    } finally {
      place.leave();
    }
  }

  /** Returns a function that stops listening. */
  private onAbort(signal: AbortSignal, interrupt: Interrupt): () => void {
    const interrupts = this.bySignal.get(signal) ?? new Set();
    if (interrupts.size === 0) signal.addEventListener('abort', this.abortAll);
    this.bySignal.set(signal, interrupts.add(interrupt));
    return () => {
      if (interrupts.delete(interrupt) && interrupts.size === 0) signal.removeEventListener('abort', this.abortAll);
    };
  }

  private readonly abortAll = ({ target }: Event): void => {
    const signal = target as AbortSignal;
    for (const interrupt of this.bySignal.get(signal) ?? []) interrupt(signal.reason);
  };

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
      const end = (): void => {
        cancel?.();
        stopListening?.();
        this.sleepers.delete(interrupt);
      };
      const interrupt = (reason: unknown): void => {
        end();
        reject(reason);
      };
      const cancel = start(() => {
        end();
        resolve();
      });
      const stopListening = signal && this.onAbort(signal, interrupt);
      if (!IS_WORKERD) this.sleepers.add(interrupt);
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
