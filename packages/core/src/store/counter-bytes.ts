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
const LITTLE_ENDIAN = true;

function padOf(size: number) {
  const bytes = new Uint8Array(size);
  return { bytes, view: new DataView(bytes.buffer, 1) };
}

/** A view of a small array's own buffer would move that buffer off the heap, which costs more than the encoding. */
const SHARED_PAD = /* @__PURE__ */ padOf(256);

const write = (view: DataView, place: number, float: number): void =>
  view.setFloat64(FLOAT * place, float, LITTLE_ENDIAN);

export function encodeCounter(counter: Counter): Uint8Array {
  const { carry, holds, log } = counter;
  const holdCount = holds?.length ?? 0;
  const logAt = HEAD_FLOATS + HOLD_FLOATS * holdCount;
  // A log's `carry` counts its stale entries, which are left out.
  const size = 1 + FLOAT * (logAt + (log ? log.length - 2 * carry : 0));
  const { bytes, view } = size <= SHARED_PAD.bytes.length ? SHARED_PAD : padOf(size);
  bytes[0] = VERSION;
  write(view, 0, counter.stamp);
  write(view, 1, counter.used);
  write(view, 2, log ? 0 : carry);
  write(view, 3, counter.endsAt);
  write(view, 4, counter.blockedUntil);
  write(view, 5, counter.generation);
  write(view, 6, holdCount);
  if (holds) writeHolds(view, holds);
  if (log) writeLog(view, logAt, log, 2 * carry);
  return bytes === SHARED_PAD.bytes ? bytes.slice(0, size) : bytes;
}

function writeHolds(view: DataView, holds: readonly Hold[]): void {
  let place = HEAD_FLOATS;
  for (const { ticket, units, at, until } of holds) {
    write(view, place++, ticket);
    write(view, place++, units);
    write(view, place++, at);
    write(view, place++, until);
  }
}

function writeLog(view: DataView, place: number, log: readonly number[], from: number): void {
  for (let i = from; i < log.length; i++) write(view, place + i - from, log[i] as number);
}

const unreadable = (name: string, reason: string): Error =>
  new CounterError(`${name} does not hold a counter: ${reason}`);

const wrongSize = (name: string, bytes: Uint8Array): Error =>
  unreadable(name, `it cannot be ${bytes.length} bytes long`);

/** The least that a time and a count can be. */
const TIME = -Number.MAX_VALUE;
const COUNT = 0;

function read(view: DataView, place: number, least: number, name: string): number {
  const float = view.getFloat64(FLOAT * place, LITTLE_ENDIAN);
  if (float >= least && float <= Number.MAX_VALUE) return float;
  throw unreadable(name, `it has ${float} at byte ${FLOAT * place + 1}`);
}

/** Throws a `CounterError` for bytes that `encodeCounter` did not write. `name` is for its message. */
export function decodeCounter(bytes: Uint8Array, name: string): Counter {
  if (bytes.length > 0 && bytes[0] !== VERSION)
    throw unreadable(name, `its version is ${bytes[0]}, and not ${VERSION}`);
  const floatCount = (bytes.length - 1) / FLOAT;
  if (!Number.isInteger(floatCount) || floatCount < HEAD_FLOATS) throw wrongSize(name, bytes);

  const isSmall = bytes.length <= SHARED_PAD.bytes.length;
  if (isSmall) SHARED_PAD.bytes.set(bytes);
  const view = isSmall ? SHARED_PAD.view : new DataView(bytes.buffer, bytes.byteOffset + 1);
  const counter = new Counter();
  counter.stamp = read(view, 0, TIME, name);
  counter.used = read(view, 1, COUNT, name);
  counter.carry = read(view, 2, COUNT, name);
  counter.endsAt = read(view, 3, TIME, name);
  counter.blockedUntil = read(view, 4, TIME, name);
  counter.generation = read(view, 5, COUNT, name);
  const holdCount = read(view, 6, COUNT, name);
  const logAt = HEAD_FLOATS + HOLD_FLOATS * holdCount;
  const logFloats = floatCount - logAt;
  if (!Number.isInteger(holdCount) || logFloats < 0 || logFloats % 2 !== 0) throw wrongSize(name, bytes);
  if (holdCount > 0) counter.holds = readHolds(view, logAt, name);
  if (logFloats > 0) counter.log = readLog(view, logAt, logFloats, name);
  return counter;
}

function readHolds(view: DataView, end: number, name: string): Hold[] {
  const holds: Hold[] = [];
  for (let place = HEAD_FLOATS; place < end; ) {
    holds.push({
      ticket: read(view, place++, COUNT, name),
      units: read(view, place++, COUNT, name),
      at: read(view, place++, TIME, name),
      until: read(view, place++, TIME, name),
    });
  }
  return holds;
}

function readLog(view: DataView, place: number, length: number, name: string): number[] {
  const log = new Array<number>(length);
  for (let i = 0; i < length; i += 2) {
    log[i] = read(view, place + i, TIME, name);
    log[i + 1] = read(view, place + i + 1, COUNT, name);
  }
  return log;
}
