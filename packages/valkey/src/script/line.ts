import type { TakeRequest } from './request.js';

/** Two batches: Valkey works on one while the other is on its way. */
const LEAST_WINDOW = 96;
/** How long a request may wait in line while the server answers. */
const LONGEST_WAIT_MS = 10_000;
/** Deadlines are put off at most this often, since that takes a pass over all who wait. */
const EXTEND_EVERY_MS = 10;

export interface Outlet {
  send(request: TakeRequest): void;
  /** Whether the server's latest answer showed no queue there. */
  isPrompt(): boolean;
  /** Monotonic, in ms. */
  localTime(): number;
}

/** A request that joins must leave when it ends. */
export interface Entrance {
  join(request: TakeRequest): void;
  leave(wasAnswered: boolean): void;
}

interface Waiter {
  readonly request: TakeRequest;
  readonly since: number;
}

/** One client's requests that have no answer yet. */
export class Line implements Entrance {
  /** How many have been sent, and how many may be. */
  private sent = 0;
  private window = LEAST_WINDOW;
  /** Oldest first. Those before `next` have gone. */
  private waiters: Waiter[] = [];
  private next = 0;
  private extendedAt = 0;
  private isReleasing = false;

  constructor(
    private readonly outlet: Outlet,
    private readonly onEmpty: () => void,
  ) {}

  join(request: TakeRequest): void {
    if (this.waiters.length === 0 && this.sent < this.window) this.send(request);
    else this.waiters.push({ request, since: this.outlet.localTime() });
  }

  leave(wasAnswered: boolean): void {
    if (this.sent > 0) this.sent--;
    if (this.waiters.length > 0) {
      if (wasAnswered) this.extendDeadlines();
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
    while (this.waiters.length > 0 && this.sent < this.window) this.send(this.takeNext());
    this.isReleasing = false;
  }

  private send(request: TakeRequest): void {
    this.sent++;
    this.outlet.send(request);
  }

  private takeNext(): TakeRequest {
    const { request } = this.waiters[this.next++] as Waiter;
    // Cutting only when half have gone keeps the cost for each constant.
    if (2 * this.next >= this.waiters.length) {
      this.waiters = this.waiters.slice(this.next);
      this.next = 0;
    }
    return request;
  }

  /** A burst that waits for a server that answers is slow, and no failure. */
  private extendDeadlines(): void {
    const now = this.outlet.localTime();
    if (now - this.extendedAt < EXTEND_EVERY_MS) return;
    this.extendedAt = now;
    for (const { request, since } of this.waiters.slice(this.next)) {
      request.deadline.extend?.(Math.min(now - since, LONGEST_WAIT_MS), true);
    }
  }
}
