import { EXTEND_EVERY_MS, Turn } from './line.js';
import type { ScriptRequest } from './request.js';

type Batch = readonly ScriptRequest[];

const isInBurst = ({ deadline }: ScriptRequest): boolean => deadline instanceof Turn;

/** Batches that wait for a server, oldest first. Clients' bursts wait behind everybody else. */
export class Held {
  private readonly ahead: Batch[] = [];
  private readonly behind: Batch[] = [];
  private extendedAt = 0;

  get length(): number {
    return this.ahead.length + this.behind.length;
  }

  add(batch: Batch): void {
    const behind = batch.filter(isInBurst);
    if (behind.length < batch.length) this.ahead.push(batch.filter((request) => !isInBurst(request)));
    if (behind.length > 0) this.behind.push(behind);
  }

  serverAnswered(now: number): void {
    if (this.behind.length === 0 || now - this.extendedAt < EXTEND_EVERY_MS) return;
    this.extendedAt = now;
    for (const batch of this.behind) for (const { deadline } of batch) (deadline as Turn).serverAnswered(now);
  }

  takeNext(): Batch {
    return this.ahead.shift() ?? this.behind.shift() ?? [];
  }

  takeAll(): Batch[] {
    return [...this.ahead.splice(0), ...this.behind.splice(0)];
  }
}
