import { Counter, type Hold } from '../algorithms/counter.js';
import { CounterError } from '../contract.js';

// Version 1, for every algorithm: the version's byte, then little-endian 64-bit floats.
//   stamp, used, carry, endsAt, blockedUntil, generation, the number of holds
//   for each hold: ticket, units, at, until
//   for each entry of a log: time, units
const VERSION = 1;
const FLOAT = 8;
const HEAD_FLOATS = 7;
const HOLD_FLOATS = 4;

function padOf(size: number) {
  const bytes = new Uint8Array(size);
  return { bytes, view: new DataView(bytes.buffer) };
}

/** A view of a small array's own buffer would move that buffer off the heap, which costs more than the encoding. */
const SHARED_PAD = /* @__PURE__ */ padOf(256);

export function encodeCounter(counter: Counter): Uint8Array {
  const { stamp, used, carry, endsAt, blockedUntil, generation, holds = [], log } = counter;
  // A log's `carry` counts its stale entries, which are left out.
  const size = 1 + FLOAT * (HEAD_FLOATS + HOLD_FLOATS * holds.length + (log ? log.length - 2 * carry : 0));
  const { bytes, view } = size <= SHARED_PAD.bytes.length ? SHARED_PAD : padOf(size);
  bytes[0] = VERSION;
  let place = 0;
  const write = (float: number): void => view.setFloat64(1 + FLOAT * place++, float, true);
  for (const float of [stamp, used, log ? 0 : carry, endsAt, blockedUntil, generation, holds.length]) write(float);
  for (const { ticket, units, at, until } of holds) {
    write(ticket);
    write(units);
    write(at);
    write(until);
  }
  if (log) for (let i = 2 * carry; i < log.length; i++) write(log[i] as number);
  return bytes === SHARED_PAD.bytes ? bytes.slice(0, size) : bytes;
}

/** Throws a `CounterError` for bytes that `encodeCounter` did not write. `name` is for its message. */
export function decodeCounter(bytes: Uint8Array, name: string): Counter {
  const unreadable = (reason: string) => new CounterError(`${name} does not hold a counter: ${reason}`);
  if (bytes.length > 0 && bytes[0] !== VERSION) throw unreadable(`its version is ${bytes[0]}, and not ${VERSION}`);
  const wrongSize = () => unreadable(`it cannot be ${bytes.length} bytes long`);
  const floatCount = (bytes.length - 1) / FLOAT;
  if (!Number.isInteger(floatCount) || floatCount < HEAD_FLOATS) throw wrongSize();

  const isSmall = bytes.length <= SHARED_PAD.bytes.length;
  if (isSmall) SHARED_PAD.bytes.set(bytes);
  const view = isSmall ? SHARED_PAD.view : new DataView(bytes.buffer, bytes.byteOffset);
  let place = 0;
  const read = (least: number): number => {
    const float = view.getFloat64(1 + FLOAT * place++, true);
    if (!Number.isFinite(float) || float < least)
      throw unreadable(`it has ${float} at byte ${FLOAT * (place - 1) + 1}`);
    return float;
  };
  const time = () => read(Number.NEGATIVE_INFINITY);
  const count = () => read(0);

  const counter = new Counter();
  counter.stamp = time();
  counter.used = count();
  counter.carry = count();
  counter.endsAt = time();
  counter.blockedUntil = time();
  counter.generation = count();
  const holdCount = count();
  const logFloats = floatCount - HEAD_FLOATS - HOLD_FLOATS * holdCount;
  if (!Number.isInteger(holdCount) || logFloats < 0 || logFloats % 2 !== 0) throw wrongSize();
  if (holdCount > 0) {
    const holds: Hold[] = [];
    while (holds.length < holdCount) holds.push({ ticket: count(), units: count(), at: time(), until: time() });
    counter.holds = holds;
  }
  if (logFloats > 0) {
    const log = new Array<number>(logFloats);
    for (let i = 0; i < logFloats; i++) log[i] = read(i % 2 === 0 ? Number.NEGATIVE_INFINITY : 0);
    counter.log = log;
  }
  return counter;
}
