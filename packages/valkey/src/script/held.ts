import type { ScriptRequest } from './request.js';

/** More requests than this for the same keys are one client's burst. */
const MOST_ALIKE_AHEAD = 48;
/** How long a burst may wait while the server answers. */
const LONGEST_WAIT_MS = 10_000;
/** Its deadlines are put off at most this often, since that takes a pass over it. */
const EXTEND_EVERY_MS = 10;

type Batch = readonly ScriptRequest[];

const idOf = ({ names }: ScriptRequest): string => names.join(' ');

/** Batches that wait for a server, oldest first. One client's burst waits behind everybody else. */
export class Held {
  private readonly ahead: Batch[] = [];
  /** With the local monotonic time at which each was added. */
  private readonly behind: { readonly batch: Batch; readonly heldAt: number }[] = [];
  private extendedAt = 0;
  /** Of the requests that are ahead. */
  private readonly counts = new Map<string, number>();

  get length(): number {
    return this.ahead.length + this.behind.length;
  }

  add(batch: Batch, now: number): void {
    const [ahead, behind]: [ScriptRequest[], ScriptRequest[]] = [[], []];
    for (const request of batch) {
      const id = idOf(request);
      const count = this.counts.get(id) ?? 0;
      if (count < MOST_ALIKE_AHEAD) this.counts.set(id, count + 1);
      (count < MOST_ALIKE_AHEAD ? ahead : behind).push(request);
    }
    if (ahead.length > 0) this.ahead.push(ahead);
    if (behind.length > 0) this.behind.push({ batch: behind, heldAt: now });
  }

  /** A burst that waits for a server that answers is slow, and no failure. */
  serverAnswered(now: number): void {
    if (now - this.extendedAt < EXTEND_EVERY_MS) return;
    this.extendedAt = now;
    for (const { batch, heldAt } of this.behind) {
      for (const { deadline } of batch) deadline.extend?.(Math.min(now - heldAt, LONGEST_WAIT_MS), true);
    }
  }

  takeNext(): Batch {
    const batch = this.ahead.shift();
    if (!batch) return this.behind.shift()?.batch ?? [];
    for (const id of batch.map(idOf)) {
      const count = (this.counts.get(id) as number) - 1;
      if (count > 0) this.counts.set(id, count);
      else this.counts.delete(id);
    }
    return batch;
  }

  takeAll(): Batch[] {
    this.counts.clear();
    return [...this.ahead.splice(0), ...this.behind.splice(0).map(({ batch }) => batch)];
  }
}
