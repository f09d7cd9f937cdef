/** 64 bits, as two signed halves. */
export interface Fingerprint {
  high: number;
  low: number;
}

export function randomSecret(): Fingerprint {
  const [high = 0, low = 0] = crypto.getRandomValues(new Int32Array(2));
  return { high, low };
}

const FINAL_ROUNDS = 3;

/**
 * HalfSipHash-1-3 of ASCII text. Without the secret, a client can choose neither two keys that share a counter nor
 * keys that crowd one part of the index.
 */
export function fingerprint(text: string, secret: Fingerprint, into: Fingerprint): void {
  let v0 = secret.low;
  let v1 = secret.high ^ 0xee;
  let v2 = secret.low ^ 0x6c796765;
  let v3 = secret.high ^ 0x74656462;
  const { length } = text;
  const wholeWords = length >> 2;
  // One loop for the words, the last partial word and both final passes, so that the round is written once.
  const firstHalfAt = wholeWords + FINAL_ROUNDS;
  for (let step = 0; step <= firstHalfAt + FINAL_ROUNDS; step++) {
    let word = 0;
    const at = step << 2;
    if (step < wholeWords) {
      word = text.charCodeAt(at) | (text.charCodeAt(at + 1) << 8);
      word |= (text.charCodeAt(at + 2) << 16) | (text.charCodeAt(at + 3) << 24);
    } else if (step === wholeWords) {
      word = length << 24;
      for (let i = at; i < length; i++) word |= text.charCodeAt(i) << ((i - at) << 3);
    }
    v3 ^= word;
    v0 = (v0 + v1) | 0;
    v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0;
    v0 = (v0 << 16) | (v0 >>> 16);
    v2 = (v2 + v3) | 0;
    v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2;
    v0 = (v0 + v3) | 0;
    v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0;
    v2 = (v2 + v1) | 0;
    v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2;
    v2 = (v2 << 16) | (v2 >>> 16);
    v0 ^= word;
    if (step === wholeWords) {
      v2 ^= 0xee;
    } else if (step === firstHalfAt) {
      into.low = v1 ^ v3;
      v1 ^= 0xdd;
    }
  }
  into.high = v1 ^ v3;
}
