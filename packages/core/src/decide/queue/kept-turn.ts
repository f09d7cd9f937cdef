import { after } from '../../async/timers.js';

/**
 * A waiter that needs two busy counters could find one of them taken at every turn. So one that leaves a line again keeps
 * its turn there, and the line stands still while it waits for the other.
 */
export class KeptTurn {
  private readonly until: number;
  private readonly stopTimer: () => void;
  private hasEnded = false;

  constructor(
    readonly cost: number,
    ms: number,
    private readonly onEnd: () => void,
  ) {
    this.until = performance.now() + ms;
    this.stopTimer = after(Math.ceil(ms), () => this.end());
  }

  /** On workerd the timer dies with its request. */
  get isOn(): boolean {
    return !this.hasEnded && performance.now() < this.until;
  }

  end(): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.stopTimer();
    this.onEnd();
  }
}
