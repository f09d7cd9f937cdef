import type { Decision } from '../decision/decision.js';
import { quote } from '../reporting/quote.js';
import type { KeyedCalls, Subject } from './keyed-calls.js';
import { after } from './timers.js';

/** A long wait is cut into these, so that a reset or a raised limit is noticed. */
const LONGEST_NAP_MS = 1000;
/** A slot may come free at any moment. */
const SLOT_POLL_MS = 25;

type Interrupt = (reason: unknown) => void;

/** Callers of `wait`. Those of one counter queue in this process, so they go in order and only one asks at a time. */
export class WaitingRoom {
  private readonly lastInLine = new Map<string, Promise<unknown>>();
  /** By signal, so that each has one listener however many callers share it. */
  private readonly sleepers = new Map<AbortSignal | undefined, Set<Interrupt>>();
  private closed = false;

  constructor(private readonly calls: KeyedCalls) {}

  async wait(subject: Subject, signal: AbortSignal | undefined): Promise<Decision> {
    const decision = await this.inTurn(subject, signal);
    try {
      if (decision.delayMs > 0) await this.pause(signal, (resume) => after(decision.delayMs, resume));
      return decision;
    } catch (reason) {
      await decision.settle();
      throw reason;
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

  private inTurn(subject: Subject, signal: AbortSignal | undefined): Promise<Decision> {
    const line = `${subject.rule.zone.name} ${subject.key}`;
    const ahead = this.lastInLine.get(line);
    const turn = this.consumeAfter(ahead, subject, signal);
    // A caller that gives up must not let those behind it pass those ahead.
    const done = Promise.allSettled([ahead, turn]).then(() => {
      if (this.lastInLine.get(line) === done) this.lastInLine.delete(line);
    });
    this.lastInLine.set(line, done);
    return turn;
  }

  private async consumeAfter(
    ahead: Promise<unknown> | undefined,
    subject: Subject,
    signal?: AbortSignal,
  ): Promise<Decision> {
    if (ahead) await this.pause(signal, (resume) => void ahead.then(resume));
    const longestNapMs = subject.rule.zone.algorithm === 'concurrency' ? SLOT_POLL_MS : LONGEST_NAP_MS;
    for (;;) {
      this.throwIfInterrupted(signal);
      const decision = await this.calls.attempt(subject);
      const { allowed, retryAfterMs, outcome } = decision;
      if (retryAfterMs === undefined) this.calls.announce(decision);
      if (allowed) return decision;
      if (retryAfterMs === undefined) {
        const why = outcome === 'unavailable' ? 'it is unavailable' : 'the cost can never fit its limit';
        throw Object.assign(new Error(`cannot wait for rule ${quote(subject.rule.id)}: ${why}`), { decision });
      }
      await this.pause(signal, (resume) => after(Math.min(retryAfterMs, longestNapMs), resume));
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
  return new Error('the limiter was closed');
}
