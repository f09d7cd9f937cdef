/** 64 bits, as two signed halves. */
export interface Fingerprint {
  high: number;
  low: number;
}

/** A key whose text has a digest in it. Its hash is of the raw values, so memory can find its row without that text. */
export interface HashedKey extends Readonly<Fingerprint> {
  /** Undefined until it has been made. */
  readonly text: string | undefined;
  toString(): string;
}

/** Only this build's memory store is given a key that is no text. */
export type Key = string | HashedKey;

export const knownText = (key: Key): string | undefined => (typeof key === 'string' ? key : key.text);

/** The longest key. */
const POSITIONS = 256;
/** Two halves for each ASCII character. */
const PER_POSITION = 256;
/** What `getRandomValues` gives at a time. */
const WORDS_PER_DRAW = 16_384;

/** Random bits for each character at each position. Edge runtimes allow no randomness while loading. */
const secrets = new Int32Array(POSITIONS * PER_POSITION);
let isDrawn = false;
const sum: Fingerprint = { high: 0, low: 0 };

function drawSecrets(): void {
  for (let at = 0; at < secrets.length; at += WORDS_PER_DRAW) {
    crypto.getRandomValues(secrets.subarray(at, at + WORDS_PER_DRAW));
  }
  isDrawn = true;
}

/** Goes on from `hash` with text of any length. False if that is not ASCII, and then the hash is of no use. */
export function absorb(text: string, hash: Fingerprint): boolean {
  let isAscii = true;
  for (let at = 0; at < text.length; at += POSITIONS) {
    isAscii = tabulate(text.length > POSITIONS ? text.slice(at, at + POSITIONS) : text, sum) && isAscii;
    mix(sum, hash, hash);
  }
  return isAscii;
}

/**
 * Tabulation hashing of ASCII text: any two texts collide with a chance of 2^-64, and without the secrets a client
 * can choose neither keys that share a counter nor keys that crowd one part of the index. False for other text.
 */
export function tabulate(text: string, into: Fingerprint): boolean {
  if (!isDrawn) drawSecrets();
  let high = 0;
  let low = 0;
  let codes = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const at = (i * PER_POSITION + 2 * code) & (POSITIONS * PER_POSITION - 2);
    high ^= secrets[at] as number;
    low ^= secrets[at + 1] as number;
    codes |= code;
  }
  into.high = high;
  into.low = low;
  return codes < PER_POSITION / 2;
}

export function mix(tabulated: Fingerprint, seed: Fingerprint, into: Fingerprint): void {
  let high = tabulated.high ^ seed.high;
  let low = tabulated.low ^ seed.low;
  // The sum is linear, so keys that were seen to meet could be combined into more. These reversible steps are not.
  low ^= Math.imul(high ^ (high >>> 16), 0x85ebca6b);
  high ^= Math.imul(low ^ (low >>> 15), 0xc2b2ae35);
  into.low = low ^ Math.imul(high ^ (high >>> 16), 0x9e3779b1);
  into.high = high;
}
