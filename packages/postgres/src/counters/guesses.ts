import type { Call } from './rows.js';

/** A wrong guess is wasted work for both sides, so calls read first while fewer than this share are right. */
const LEAST_SHARE = 0.15;
/** How many calls the running averages reach back. */
const SPAN = 64;

/**
 * The share of calls whose rows were as the process knew them. Keys that it does not remember count apart: they are new
 * in a flood of addresses, and hardly ever for a process that has just joined a fleet.
 */
export class Guesses {
  private readonly shares = Float64Array.of(1, 1);

  isWorthMaking(call: Call): boolean {
    return (this.shares[kindOf(call)] as number) >= LEAST_SHARE;
  }

  /** Also for a call that read first. */
  note(call: Call, wasRight: boolean): void {
    const share = this.shares[kindOf(call)] as number;
    this.shares[kindOf(call)] = share + ((wasRight ? 1 : 0) - share) / SPAN;
  }
}

const kindOf = (call: Call): number => (call.wasRemembered ? 1 : 0);
