import { after, afterPendingIo } from '../../async/timers.js';

/** The system call behind `cpuUsage` is made no more often than this. */
const CPU_SAMPLE_MS = 10;
/** A process that uses less of a core than this has had time to rest. */
const BUSY_SHARE = 0.8;

/** What a shedder needs of the runtime. Times are monotonic. */
export interface EventLoop {
  /** How long it is since the loop last had nothing to do. */
  busyMs(now: number): number;
  /** How long it has not been idle, up to the latest reading. */
  readonly workedMs: number;
  /** The latest stretch of work between two readings: how long it was, and when it ended. */
  readonly stall: { readonly ms: number; readonly endedAt: number };
  nextTurn(callback: () => void): void;
  later(ms: number, callback: () => void): () => void;
}

interface Runtime {
  readonly performance: { readonly nodeTiming?: { readonly idleTime: number } };
  readonly process?: { cpuUsage?(): { user: number; system: number } };
}

/** A shorter stretch of work is no stall. */
const LEAST_STALL_MS = 50;

/**
 * The loop's lag would not do: it accepts one connection a turn, and so stays quick while thousands wait in the kernel.
 * Node says how long it has idled. Bun and Deno only say how much CPU time they have used.
 */
export class RuntimeLoop implements EventLoop {
  workedMs = 0;
  stall = { ms: 0, endedAt: 0 };
  private readAt: number | undefined = undefined;
  private restedAt = 0;
  private total = 0;

  constructor(private readonly timing: Runtime['performance']['nodeTiming']) {}

  busyMs(now: number): number {
    const elapsedMs = now - (this.readAt ?? now);
    const { timing } = this;
    if (!timing && elapsedMs < CPU_SAMPLE_MS && this.readAt !== undefined) return now - this.restedAt;
    const total = timing ? timing.idleTime : cpuMs();
    const workedMs = timing ? elapsedMs - (total - this.total) : Math.min(elapsedMs, total - this.total);
    const hasRested = timing ? total !== this.total : workedMs < BUSY_SHARE * elapsedMs;
    if (hasRested || this.readAt === undefined) this.restedAt = now;
    if (this.readAt !== undefined) this.workedMs += workedMs;
    if (workedMs >= LEAST_STALL_MS) this.stall = { ms: workedMs, endedAt: now };
    this.readAt = now;
    this.total = total;
    return now - this.restedAt;
  }

  nextTurn(callback: () => void): void {
    afterPendingIo(callback);
  }

  later(ms: number, callback: () => void): () => void {
    return after(ms, callback);
  }
}

/** Always 0 where the runtime does not tell, and the loop then never looks busy. */
function cpuMs(): number {
  try {
    const { user = 0, system = 0 } = (globalThis as Runtime).process?.cpuUsage?.() ?? {};
    return (user + system) / 1000;
  } catch {
    // Edge runtimes have a stand-in that throws.
    return 0;
  }
}

export const eventLoop: EventLoop = new RuntimeLoop((globalThis as Runtime).performance.nodeTiming);
