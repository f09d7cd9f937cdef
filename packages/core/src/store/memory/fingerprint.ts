/** 64 bits, as two signed halves. */
export interface Fingerprint {
  high: number;
  low: number;
}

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

/** The seed of one zone's keys. */
export function seedOf(zoneName: string): Fingerprint {
  const seed = { high: 0, low: 0 };
  for (let at = 0; at < zoneName.length; at += POSITIONS) fingerprint(zoneName.slice(at, at + POSITIONS), seed, seed);
  return seed;
}

/**
 * Tabulation hashing of ASCII text: any two texts collide with a chance of 2^-64, and without the secrets a client
 * can choose neither keys that share a counter nor keys that crowd one part of the index.
 */
export function fingerprint(text: string, seed: Fingerprint, into: Fingerprint): void {
  tabulate(text, sum);
  mix(sum, seed, into);
}

/** The first step, which does not depend on the zone. */
export function tabulate(text: string, into: Fingerprint): void {
  if (!isDrawn) drawSecrets();
  let high = 0;
  let low = 0;
  for (let i = 0; i < text.length; i++) {
    const at = (i * PER_POSITION + 2 * text.charCodeAt(i)) & (POSITIONS * PER_POSITION - 2);
    high ^= secrets[at] as number;
    low ^= secrets[at + 1] as number;
  }
  into.high = high;
  into.low = low;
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
