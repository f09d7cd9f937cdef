import type { Entry } from '../logs/entry.js';

/** A server writes a line when the response ends, so a slow request comes after others that started later. */
export const HELD_LINES = 20_000;
const HELD_CHARACTERS = 16 * 1024 * 1024;

/** Puts entries in order of time, as far as a bounded number of held lines allows. Equal times keep their order. */
export class TimeOrder {
  private held: { entry: Entry; time: number; size: number }[] = [];
  private size = 0;

  constructor(private readonly emit: (entry: Entry) => void) {}

  /** `size` is how many characters the entry keeps alive. */
  add(entry: Entry, size: number): void {
    this.held.push({ entry, time: entry.time, size });
    this.size += size;
    if (this.held.length >= 2 * HELD_LINES || this.size >= 2 * HELD_CHARACTERS) this.release(this.held.length / 2);
  }

  flush(): void {
    this.release(this.held.length);
  }

  private release(count: number): void {
    this.held.sort((one, other) => one.time - other.time);
    for (const { entry, size } of this.held.splice(0, Math.ceil(count))) {
      this.size -= size;
      this.emit(entry);
    }
  }
}
