import { unlessBusy } from './database.js';

/**
 * Pauses double from the first to the longest. SQLite's own grow to 100 ms, and then miss every gap between writers.
 */
const FIRST_PAUSE_MS = 0.05;
const LONGEST_PAUSE_MS = 1;
/** A longer step means that this process was not running, which is not held against the file. */
const LONGEST_STEP_MS = 16;
/** How many timeouts a call may spend behind others that keep committing, so that lasting overload still fails. */
const LONGEST_QUEUEING = 10;
/**
 * For how many timeouts a crowded file may stand still. Where busy processes outnumber the cores, one that holds the
 * lock can be left without a core for longer than a timeout.
 */
const LONGEST_STANDSTILL = 5;
/** For how long after a call has had to queue the file is taken to be crowded. */
const CROWD_MEMORY_MS = 1000;
/** How long a call may spend behind checkpoints, which wait for the disk, before that time counts like any other. */
const LONGEST_CHECKPOINTS_MS = 4000;
/** How long after the last failure a lock is still taken for the one that caused it. */
const OUTAGE_MEMORY_MS = 1000;

const NEVER_SIGNALLED = new Int32Array(new SharedArrayBuffer(4));

/** Blocks the event loop. */
export function sleep(ms: number): void {
  Atomics.wait(NEVER_SIGNALLED, 0, 0, ms);
}

export class LockTimeout extends Error {}

interface Outage {
  readonly error: Error;
  /** Whether others kept committing, and so their commits are no sign of its end. */
  readonly isOverload: boolean;
  readonly version: number | undefined;
  readonly seenAt: number;
}

/** Waits for the file's lock. That blocks the event loop, so once a wait was in vain, later calls try only once. */
export class LockWait {
  private outage: Outage | undefined;
  private crowdedUntil = 0;

  /** `versionNow` changes when another connection commits, and is undefined if the file cannot even be read. */
  constructor(
    private readonly versionNow: () => number | undefined,
    private readonly isCheckpointing = () => false,
  ) {}

  /** Repeats `attempt` for as long as it fails as busy, and throws if the file stands still for `timeoutMs`. */
  retry<Result extends object>(timeoutMs: number, attempt: () => Result): Result {
    let countedAt = performance.now();
    const standstillMs = timeoutMs * (countedAt < this.crowdedUntil ? LONGEST_STANDSTILL : 1);
    let version: number | undefined;
    let waitedMs = 0;
    let movedAtMs = 0;
    let excusedMs = 0;
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      const result = unlessBusy(attempt);
      if (result) {
        if (waitedMs + excusedMs > 0) this.crowdedUntil = countedAt + CROWD_MEMORY_MS;
        this.endOutage();
        return result;
      }
      const latest = this.versionNow();
      const now = performance.now();
      if (this.outage && lasts(this.outage, latest, now)) return this.fail({ ...this.outage, seenAt: now });

      const stepMs = Math.min(now - countedAt, LONGEST_STEP_MS);
      if (excusedMs < LONGEST_CHECKPOINTS_MS && this.isCheckpointing()) excusedMs += stepMs;
      else waitedMs += stepMs;
      countedAt = now;
      if (version !== undefined && latest !== undefined && latest !== version) movedAtMs = waitedMs;
      version = latest ?? version;
      const isOverload = waitedMs >= timeoutMs * LONGEST_QUEUEING;
      if (isOverload || waitedMs - movedAtMs + pauseMs >= standstillMs) {
        const error = new LockTimeout(`database is locked, and was not free within ${timeoutMs} ms`);
        return this.fail({ error, isOverload, version: latest, seenAt: now });
      }
      sleep(pauseMs);
    }
  }

  endOutage(): void {
    this.outage = undefined;
  }

  private fail(outage: Outage): never {
    this.outage = outage;
    throw outage.error;
  }
}

function lasts(outage: Outage, version: number | undefined, now: number): boolean {
  return now - outage.seenAt < OUTAGE_MEMORY_MS && (outage.isOverload || version === outage.version);
}
