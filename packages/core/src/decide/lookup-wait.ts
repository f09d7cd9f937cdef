import type { Lookup } from '../request/lookup.js';
import type { Cohort, Deadlines } from '../store/deadline.js';

const AT_ONCE = Promise.resolve();

/** One request's wait for its user functions. They all share one deadline, and after it each is late at once. */
export class LookupWait {
  private hasWaited = false;
  private isLate = false;
  private deadline: Cohort | undefined = undefined;

  constructor(private readonly deadlines: Deadlines) {}

  /** Resolves when it is worth reading the request again. Call it again from there, if something is still pending. */
  next(pending: readonly Lookup[]): Promise<void> {
    if (this.isLate) for (const lookup of pending) lookup.giveUp(this.deadlines.timeoutMs);
    else if (this.hasWaited) return this.untilOneEnds(pending);
    // An async function that had its value at hand is done after one microtask, and needs no timer.
    this.hasWaited = true;
    return AT_ONCE;
  }

  /** Waking at the first result lets the lookups that depend on it start without waiting for slower ones. */
  private untilOneEnds(pending: readonly Lookup[]): Promise<void> {
    this.deadline ??= this.deadlines.current();
    const { deadline } = this;
    return new Promise((resolve) => {
      let isAwake = false;
      const wake = (): void => {
        if (isAwake) return;
        isAwake = true;
        resolve();
        // After the next reading, which so joins the deadline before that could end for want of members.
        queueMicrotask(() => deadline.leave(place));
      };
      const place = deadline.join(() => {
        this.isLate = true;
        wake();
      });
      for (const lookup of pending) lookup.done?.then(wake);
    });
  }
}

/** Calls `read` until it adds nothing to `pending`. */
export async function afterLookups<Result>(deadlines: Deadlines, read: (pending: Lookup[]) => Result): Promise<Result> {
  const wait = new LookupWait(deadlines);
  for (;;) {
    const pending: Lookup[] = [];
    const result = read(pending);
    if (pending.length === 0) return result;
    await wait.next(pending);
  }
}
