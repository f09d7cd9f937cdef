// The way from each process to the store, with its faults. Timers are fake, and run only while no real call is under
// way, so a slow machine misses no deadline.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { vi } from 'vitest';
import { FAILURES, hold } from './invariants.ts';

const LATE_MS = 300;
const LONGEST_WAIT_MS = 2000;
const NO_DEADLINE = { remainingMs: () => 3_600_000 };

export class Network {
  calls = new Set();
  links = 0;

  constructor(store, tally) {
    Object.assign(this, { store, tally });
  }

  /** A store for one process. While `isDown` it rejects. `faults` are those of its next calls. */
  link() {
    const call = async (method, ...given) => {
      if (link.isDown) throw new Error('connection refused');
      const fault = link.faults.shift();
      if (fault) this.tally(`${method}: ${fault}`);
      if (fault === 'rejected') throw new Error('connection refused');
      const answer = await this.track(Promise.resolve(this.store[method](...given, NO_DEADLINE)));
      if (fault === 'lost') throw new Error('connection reset');
      if (fault === 'late') await new Promise((resolve) => setTimeout(resolve, LATE_MS));
      return answer;
    };
    const link = {
      isDown: false,
      faults: [],
      open: (host) => this.store.open?.(host),
      close: () => --this.links === 0 && this.track(Promise.resolve(this.store.close?.())),
      take: (checks, mode, now) => call('take', checks, mode, now),
      amend: (amendments, now) => call('amend', amendments, now),
    };
    this.links++;
    return link;
  }

  /** Gives `{ value }` or `{ error }`, once the calls that the work has caused are over too. */
  async finish(work) {
    let result: object | undefined;
    (async () => work())().then(
      (value) => (result = { value }),
      (error) => (result = { error }),
    );
    await this.idle();
    for (let waitedMs = 0; !result; waitedMs += 50) {
      hold(FAILURES, waitedMs < LONGEST_WAIT_MS, 'no answer');
      await this.runTimers(50);
    }
    return result;
  }

  async runTimers(ms) {
    for (let left = ms; left > 0 && vi.getTimerCount() > 0; left -= 50) {
      vi.advanceTimersByTime(50);
      await this.idle();
    }
  }

  async idle() {
    do {
      await Promise.allSettled(this.calls);
      await nextTurn();
    } while (this.calls.size > 0);
  }

  track(call) {
    this.calls.add(call);
    return call.finally(() => this.calls.delete(call));
  }
}
