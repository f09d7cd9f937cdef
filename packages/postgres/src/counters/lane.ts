import type { Deadline } from '@headgate/core/store';
import { timedOut } from '../session.js';
import { Guesses } from './guesses.js';
import type { Call } from './rows.js';

/** Deadlines are read again at least this often, which also keeps an infinite one from a timer. */
const LONGEST_WATCH_MS = 1000;

/** The least or the most time that the calls have left. */
export function remainingMs(calls: readonly Call[], pick: (a: number, b: number) => number, start: number): number {
  let ms = start;
  let previous: Deadline | undefined;
  for (let i = 0; i < calls.length; i++) {
    const { deadline } = calls[i] as Call;
    if (deadline !== previous) ms = pick(ms, deadline.remainingMs());
    previous = deadline;
  }
  return ms;
}

/** It has one exchange under way at a time. Times are by `performance.now()`. */
export class Lane {
  isRunning = false;
  /** Of the latest exchange that did not have to connect. */
  tripMs = 0;
  readonly guesses = new Guesses();
  /** No answer is to be expected before this. */
  graceEndsAt = 0;
  private abandonment = new AbortController();

  constructor(readonly isBusyLane: boolean) {}

  /** Gives the work up once no call has time left, even if it hangs. Work that is for no call gets one watch. */
  watch<Result>(calls: readonly Call[], work: (abandoned: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.abandonment.signal.aborted) this.abandonment = new AbortController();
    const { abandonment } = this;
    let timer: ReturnType<typeof setTimeout>;
    return new Promise<Result>((resolve, reject) => {
      const watchFor = (ms: number): void => {
        if (ms > 0) {
          timer = setTimeout(
            () => watchFor(remainingMs(calls, Math.max, 0)),
            Math.ceil(Math.min(ms, LONGEST_WATCH_MS)),
          );
        } else {
          reject(timedOut());
          abandonment.abort();
        }
      };
      watchFor(calls.length > 0 ? remainingMs(calls, Math.max, 1) : LONGEST_WATCH_MS);
      work(abandonment.signal).then(resolve, reject);
    }).finally(() => clearTimeout(timer));
  }
}
