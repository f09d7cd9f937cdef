import { after, IS_WORKERD } from '../../async/timers.js';
import type { Answer } from '../../contract.js';
import type { WaitEnding } from '../../reporting/events.js';
import type { CompiledRule } from '../../rules/compiled-rule.js';
import type { Ordered, Place } from './fair-order.js';

/** On workerd no request can wake another, so each waiter looks for its turn by itself. */
const TURN_POLL_MS = 10;

/** Where waiters stand: a counter's line, or an adaptive rule's shedder. */
export interface Stand {
  /** Gives the turns that are due. */
  advance(): void;
  remove(waiter: Waiter): void;
}

export const NO_NAMES: readonly string[] = [];

let arrivals = 0;

/** A request or a caller that waits: for its turn, or for a time. */
export class Waiter implements Ordered {
  client: Ordered['client'] = undefined;
  ahead: Ordered | undefined = undefined;
  behind: Ordered | undefined = undefined;
  /** With its turn, it is `asking` the store, and then `served`. */
  state: 'listed' | 'asking' | 'served' | 'gone' = 'listed';
  /** Why it must stop waiting. */
  ending: Exclude<WaitEnding, 'turn'> | undefined = undefined;
  /** Called when it has its turn, or an ending. */
  resume: (() => void) | undefined = undefined;
  /** Whether it counts against its rule's `size`, or has. */
  hasWaited = false;
  /** When its wait in a line is over, by the queue's time. */
  deadline = Number.POSITIVE_INFINITY;
  /** Its own timers, which on workerd no other request may clear. */
  stopTimeout: (() => void) | undefined = undefined;
  heartbeat: ReturnType<typeof setInterval> | undefined = undefined;
  seenAt = 0;
  /** The names of the lines of its counters, if it has several. */
  needs: readonly string[] = NO_NAMES;
  /** Another line stands still for it, so it goes first in this one. */
  keepsTurn = false;
  /** What it has become in another line. */
  successor: Waiter | undefined = undefined;

  constructor(
    readonly rule: CompiledRule,
    /** A request that a leaky bucket delays has none, since the store has given it its time. */
    readonly stand: Stand | undefined,
    readonly place: Place,
    /** By the queue's time. */
    readonly since: number,
    /** Takes it out of the queue. */
    private readonly drop: (waiter: Waiter) => void,
    /** A request that comes from another line keeps the one that it had. */
    readonly arrival = ++arrivals,
  ) {}

  /** Ends when it has its turn, or an ending. */
  turn(): Answer<void> {
    if (this.state !== 'listed') return undefined;
    return IS_WORKERD
      ? this.poll()
      : new Promise((resolve) => {
          this.resume = resolve;
        });
  }

  /** An ending cuts it short. */
  async sleep(ms: number): Promise<void> {
    if (this.ending) return;
    let cancel: (() => void) | undefined;
    await new Promise<void>((resolve) => {
      this.resume = resolve;
      cancel = after(ms, resolve);
    });
    cancel?.();
  }

  wake(): void {
    if (!IS_WORKERD) this.resume?.();
  }

  endAfter(ms: number): void {
    if (ms < Number.POSITIVE_INFINITY && !this.ending)
      this.stopTimeout = after(Math.max(0, Math.ceil(ms)), () => this.end('timeout'));
  }

  /** One that has its turn keeps it until the store has answered. */
  end(ending: NonNullable<Waiter['ending']>): void {
    if (this.state === 'gone') return;
    if (ending === 'left' || !this.ending) this.ending = ending;
    if (this.state === 'listed') this.drop(this);
    // Only a request's own client can leave.
    if (ending === 'left' || !IS_WORKERD) this.resume?.();
  }

  private async poll(): Promise<void> {
    while (this.state === 'listed') {
      await this.sleep(TURN_POLL_MS);
      if (this.state === 'listed') this.stand?.advance();
    }
  }
}
