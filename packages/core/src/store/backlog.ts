/** With fewer calls waiting than this, a late answer is the store's own slowness. */
const BURST_CALLS = 256;
const ANSWERS_PER_SAMPLE = 32;
const SAMPLES_KEPT = 64;

interface Sample {
  readonly beganAt: number;
  readonly answeredAt: number;
}

/** Tells a store that is working through a burst from one that has stopped. Times are monotonic. */
export class Backlog {
  private waiting = 0;
  private answers = 0;
  /** Of the latest answers during a burst, oldest first. */
  private readonly samples: Sample[] = [];

  callBegan(): void {
    this.waiting++;
  }

  callFailed(): void {
    this.waiting--;
  }

  callAnswered(beganAt: number): void {
    if (this.waiting-- < BURST_CALLS || ++this.answers % ANSWERS_PER_SAMPLE !== 0) return;
    if (this.samples.push({ beganAt, answeredAt: performance.now() }) > SAMPLES_KEPT) this.samples.shift();
  }

  /** When a call that began by `beganBy` was last answered, if that was after `since`. */
  movedAt(beganBy: number, since: number): number | undefined {
    for (let i = this.samples.length - 1; i >= 0; i--) {
      const { beganAt, answeredAt } = this.samples[i] as Sample;
      if (answeredAt <= since) break;
      if (beganAt <= beganBy) return answeredAt;
    }
    return undefined;
  }
}
