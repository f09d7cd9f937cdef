import type { ScriptRequest } from './request.js';

/** More requests than this for the same keys are one client's burst. */
const MOST_ALIKE_AHEAD = 48;

type Batch = readonly ScriptRequest[];

const idOf = ({ names }: ScriptRequest): string => names.join(' ');

/** Batches that wait for a server, oldest first. One client's burst waits behind everybody else. */
export class Held {
  private readonly ahead: Batch[] = [];
  private readonly behind: Batch[] = [];
  /** Of the requests that are ahead. */
  private readonly counts = new Map<string, number>();

  get length(): number {
    return this.ahead.length + this.behind.length;
  }

  add(batch: Batch): void {
    const [ahead, behind]: [ScriptRequest[], ScriptRequest[]] = [[], []];
    for (const request of batch) {
      const id = idOf(request);
      const count = this.counts.get(id) ?? 0;
      if (count < MOST_ALIKE_AHEAD) this.counts.set(id, count + 1);
      (count < MOST_ALIKE_AHEAD ? ahead : behind).push(request);
    }
    if (ahead.length > 0) this.ahead.push(ahead);
    if (behind.length > 0) this.behind.push(behind);
  }

  takeNext(): Batch {
    const batch = this.ahead.shift();
    if (!batch) return this.behind.shift() ?? [];
    for (const id of batch.map(idOf)) {
      const count = (this.counts.get(id) as number) - 1;
      if (count > 0) this.counts.set(id, count);
      else this.counts.delete(id);
    }
    return batch;
  }

  takeAll(): Batch[] {
    this.counts.clear();
    return [...this.ahead.splice(0), ...this.behind.splice(0)];
  }
}
