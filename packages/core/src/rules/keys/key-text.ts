import { sha256 } from './sha256.js';

// A key's text is part of the stored format: see docs/valkey-layout.md before changing anything here.

/** No value is spelled like these, since brackets are escaped. */
export const MISSING_VALUE = '(none)';
const NO_VALUES = '(all)';

const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
/** 132 bits. */
const DIGEST_LENGTH = 22;
const LONGEST_VALUE = 96;
const KEPT_OF_LONG_VALUE = 48;
const LONGEST_KEY = 256;
const SAFE = /^[\w.:/@+=~-]*$/;
const UNSAFE = /[^\w.:/@+=~-]/g;

/** `#`, then the digest. */
const hiddenCodes = new Array<number>(1 + DIGEST_LENGTH).fill('#'.charCodeAt(0));

/** `#` and the start of the value's SHA-256, in base64url. */
export function hiddenValue(value: string): string {
  const hash = sha256(value);
  for (let i = 0; i < DIGEST_LENGTH; i++) {
    const index = (6 * i) >> 5;
    const offset = (6 * i) & 31;
    const following = offset > 26 ? (hash[index + 1] as number) >>> (32 - offset) : 0;
    hiddenCodes[1 + i] = BASE64URL.charCodeAt((((hash[index] as number) << offset) | following) >>> 26);
  }
  return String.fromCharCode(...hiddenCodes);
}

export function digest(text: string): string {
  return hiddenValue(text).slice(1);
}

/** Text that is safe in a Valkey key, a log line and a header. Different texts stay different. */
export function escapeText(text: string): string {
  if (SAFE.test(text)) return text;
  return text.replace(UNSAFE, (character) => {
    const code = character.charCodeAt(0);
    const hex = code.toString(16).toUpperCase();
    return code < 0x80 ? `%${hex.padStart(2, '0')}` : `%u${hex.padStart(4, '0')}`;
  });
}

export function revealedValue(value: string): string {
  const escaped = escapeText(value.slice(0, LONGEST_VALUE + 1));
  return escaped.length <= LONGEST_VALUE ? escaped : escaped.slice(0, KEPT_OF_LONG_VALUE) + hiddenValue(value);
}

export function joinValues(values: readonly { toString(): string }[], separator: string): string {
  let key = values[0]?.toString() ?? NO_VALUES;
  for (let i = 1; i < values.length; i++) key += separator + values[i]?.toString();
  return key.length <= LONGEST_KEY ? key : `#${hiddenValue(key)}`;
}

export function isKeyText(text: string): boolean {
  return text.length <= LONGEST_KEY && /^[\w.:/@+=~%#,()-]+$/.test(text);
}
