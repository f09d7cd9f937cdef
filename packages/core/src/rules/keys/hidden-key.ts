import { absorb, type Fingerprint, type HashedKey, type Key, knownText, mix } from '../../store/memory/fingerprint.js';
import { hiddenValue, joinValues } from './key-text.js';

// Each kind of text starts from a hash of its own, so that no value can pass for another's spelling.
const RAW = 1;
const DIGESTED = 2;
const JOINED = 3;

const PLACES = 2 ** 16;
/** A value may be in any of this many neighbouring places. */
const WAYS = 4;
/** The chance that a new value takes the place of one that has come again, so that a flood evicts little. */
const EVICTION_CHANCE = 1 / 64;

/** The hashes of recent values, and the digests of those that have come again. No value itself is kept. */
let hashes: Int32Array | undefined;
let digests: (string | undefined)[] | undefined;

/** A value that a key holds as its digest. That is worked out when it is needed, or when the value comes again. */
export class HiddenValue implements HashedKey {
  high = 0;
  low = RAW;
  text: string | undefined;
  readonly #value: string;

  /** `earlier` is the one that the same request hid before. */
  constructor(
    value: string,
    readonly earlier: HiddenValue | undefined,
  ) {
    this.#value = value;
    this.text = absorb(value, this) ? knownDigest(this, value) : absorbDigest(value, this);
  }

  get value(): string {
    return this.#value;
  }

  toString(): string {
    this.text ??= hiddenValue(this.#value);
    return this.text;
  }
}

/** Text that is not ASCII is hashed by way of its digest, which this returns. */
function absorbDigest(value: string, hash: Fingerprint): string {
  const digest = hiddenValue(value);
  hash.high = 0;
  hash.low = DIGESTED;
  absorb(digest, hash);
  return digest;
}

/** Undefined for a value that has not been seen lately. */
function knownDigest({ high, low }: Fingerprint, value: string): string | undefined {
  hashes ??= new Int32Array(2 * PLACES);
  const first = low & (PLACES - WAYS);
  for (let place = first; place < first + WAYS; place++) {
    if (hashes[2 * place] !== high || hashes[2 * place + 1] !== low) continue;
    digests ??= new Array<string | undefined>(PLACES).fill(undefined);
    digests[place] ??= hiddenValue(value);
    return digests[place];
  }
  // By chance, so that clients who take turns at a place cannot keep each other out for ever.
  const chance = Math.random() * WAYS;
  const place = first + Math.floor(chance);
  if (digests?.[place] !== undefined) {
    if (chance % 1 >= EVICTION_CHANCE) return undefined;
    digests[place] = undefined;
  }
  hashes[2 * place] = high;
  hashes[2 * place + 1] = low;
  return undefined;
}

/** A key of several parts, of which some are hidden. */
class JoinedKey implements HashedKey {
  high = 0;
  low = JOINED;
  text: string | undefined;

  constructor(
    private readonly parts: readonly Key[],
    private readonly separator: string,
  ) {
    let hasText = true;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i] as Key;
      hasText &&= knownText(part) !== undefined;
      if (typeof part === 'string') absorb(part, this);
      else mix(part, this, this);
    }
    this.text = hasText ? joinValues(parts, separator) : undefined;
  }

  toString(): string {
    this.text ??= joinValues(this.parts, this.separator);
    return this.text;
  }
}

/** `separator` is empty for a value after the name of its source. */
export function joinParts(parts: readonly Key[], separator = ','): Key {
  for (let i = 0; i < parts.length; i++) if (typeof parts[i] !== 'string') return new JoinedKey(parts, separator);
  return joinValues(parts, separator);
}
