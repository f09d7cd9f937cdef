import type { Deadline } from '@headgate/core/store';
import type { TakeRequest } from './request.js';

/** A client with fewer requests under way has no burst. */
export const FEW = 16;
/** Two batches: Valkey works on one while the other is on its way. */
const LEAST_WINDOW = 96;
/** How long a request may wait in line while the server answers. */
const LONGEST_WAIT_MS = 10_000;
/** Deadlines are put off at most this often, since that takes a pass over all who wait. */
export const EXTEND_EVERY_MS = 10;

export interface Outlet {
  send(request: TakeRequest): void;
  /** Whether nothing queues for the server. */
  isPrompt(): boolean;
  /** Monotonic, in ms. */
  localTime(): number;
}

/** A request that joins must leave when it ends. */
export interface Entrance {
  join(request: TakeRequest): void;
  leave(wasAnswered: boolean): void;
}

/** The deadline of a request in a burst. Waiting for a server that answers makes it slow, and is no failure. */
export class Turn implements Deadline {
  constructor(
    readonly request: TakeRequest,
    private readonly line: Line,
    private readonly since: number,
  ) {}

  remainingMs(): number {
    return this.request.deadline.remainingMs();
  }

  /** For this request, and for those in line behind it. */
  serverAnswered(now: number): void {
    this.request.deadline.extend?.(Math.min(now - this.since, LONGEST_WAIT_MS), true);
    this.line.serverAnswered(now);
  }
}

/** One client's requests that have no answer yet. */
export class Line implements Entrance {
  /** How many have been sent, and how many may be. */
  private sent = 0;
  private window = LEAST_WINDOW;
  /** Oldest first. Those before `next` have gone. */
  private waiters: Turn[] = [];
  private next = 0;
  private extendedAt = 0;
  private isReleasing = false;

  constructor(
    private readonly outlet: Outlet,
    private readonly onEmpty: () => void,
  ) {}

  join(request: TakeRequest): void {
    if (this.waiters.length === 0 && this.sent < FEW) return void this.send(request);
    this.waiters.push(new Turn(request, this, this.outlet.localTime()));
    this.release(this.window);
  }

  leave(wasAnswered: boolean): void {
    if (this.sent > 0) this.sent--;
    if (this.waiters.length > 0) {
      if (wasAnswered) this.serverAnswered(this.outlet.localTime());
      // It doubles in a round trip while the server keeps up, as a distant one needs, and otherwise halves.
      this.release(Math.max(LEAST_WINDOW, this.window + (wasAnswered && this.outlet.isPrompt() ? 1 : -0.5)));
    } else if (this.sent === 0) {
      this.onEmpty();
    }
  }

  release(window: number): void {
    this.window = window;
    // In an outage, sending fails requests at once, and each of those leaves.
    if (this.isReleasing) return;
    this.isReleasing = true;
    while (this.waiters.length > 0 && this.sent < this.window) {
      const turn = this.takeNext();
      this.send({ ...turn.request, deadline: turn });
    }
    this.isReleasing = false;
  }

  serverAnswered(now: number): void {
    if (now - this.extendedAt < EXTEND_EVERY_MS) return;
    this.extendedAt = now;
    for (const turn of this.waiters.slice(this.next)) turn.serverAnswered(now);
  }

  private send(request: TakeRequest): void {
    this.sent++;
    this.outlet.send(request);
  }

  private takeNext(): Turn {
    const turn = this.waiters[this.next++] as Turn;
    // Cutting only when half have gone keeps the cost for each constant.
    if (2 * this.next >= this.waiters.length) {
      this.waiters = this.waiters.slice(this.next);
      this.next = 0;
    }
    return turn;
  }
}
