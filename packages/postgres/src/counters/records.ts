import type { Row } from './rows.js';

/** A record is the counter's length, its version, its expiry and the counter. */
const VERSION_AT = 4;
const EXPIRY_AT = 8;
const COUNTER_AT = 16;
/** What remembering a row costs beside the length of its name and its record. */
const ENTRY_BYTES = 80;
const FIRST_BYTES = 4096;

/** What was last known of many rows. They share one buffer, so that a new record leaves no garbage. */
export class Records {
  /** The memory that it holds, roughly. */
  weight = 0;
  private readonly places = new Map<string, number>();
  private bytes = new Uint8Array(FIRST_BYTES);
  private view = new DataView(this.bytes.buffer);
  private end = 0;

  /** Gives whether it has a record, even an empty or expired one. */
  restore(row: Row, serverTime: number): boolean {
    const at = this.places.get(row.name);
    if (at === undefined) return false;
    const { view } = this;
    const size = view.getUint32(at);
    const expiresAt = view.getFloat64(at + EXPIRY_AT);
    if (size > 0 && expiresAt > serverTime) {
      row.learn(this.bytes.slice(at + COUNTER_AT, at + COUNTER_AT + size), view.getUint32(at + VERSION_AT), expiresAt);
    }
    return true;
  }

  save({ name, bytes, version, expiresAt }: Row): void {
    const size = bytes?.length ?? 0;
    let at = this.places.get(name);
    if (at === undefined) this.weight += ENTRY_BYTES + name.length;
    if (at === undefined || this.view.getUint32(at) < size) {
      at = this.append(COUNTER_AT + size);
      this.places.set(name, at);
    }
    this.view.setUint32(at, size);
    this.view.setUint32(at + VERSION_AT, version);
    this.view.setFloat64(at + EXPIRY_AT, expiresAt);
    if (bytes) this.bytes.set(bytes, at + COUNTER_AT);
  }

  private append(length: number): number {
    const at = this.end;
    this.end += length;
    if (this.end > this.bytes.length) {
      const larger = new Uint8Array(Math.ceil(1.25 * this.end));
      larger.set(this.bytes);
      this.weight += larger.length - this.bytes.length;
      this.bytes = larger;
      this.view = new DataView(larger.buffer);
    }
    return at;
  }
}
