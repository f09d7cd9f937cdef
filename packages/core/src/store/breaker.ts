import { IS_WORKERD, inBackground } from '../async/timers.js';

const FAILURES_TO_OPEN = 3;
const PROBE_INTERVAL_MS = 200;

/** The store was not asked, so the call is safe to make again. */
export class NotSent extends Error {}

/** Stops calls to one route of a store after a few failures in a row, and probes it until it answers again. */
export class Breaker {
  private failures = 0;
  private stopped = false;
  private triedAt = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** While set, calls fail at once with this. */
  refusal: Error | undefined;

  constructor(private readonly onRecovery: () => void) {}

  recordFailure(error: Error, probe: () => Promise<unknown>): void {
    if (++this.failures !== FAILURES_TO_OPEN) return;
    this.open(error);
    if (!IS_WORKERD) this.probe(probe);
  }

  /**
   * On workerd a probe would end with the request that began it. So there a call is let through now and then in its
   * place.
   */
  refusalOfCall(): Error | undefined {
    if (!IS_WORKERD || performance.now() - this.triedAt < PROBE_INTERVAL_MS) return this.refusal;
    this.triedAt = performance.now();
    return undefined;
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private open(cause: Error): void {
    this.triedAt = performance.now();
    this.refusal = new NotSent(`the store is unavailable (${cause.message})`, { cause });
  }

  private probe(probe: () => Promise<unknown>): void {
    probe().then(
      () => this.stopped || this.onRecovery(),
      (error: Error) => {
        if (this.stopped) return;
        this.open(error);
        this.timer = inBackground(setTimeout(() => this.probe(probe), PROBE_INTERVAL_MS));
      },
    );
  }
}
