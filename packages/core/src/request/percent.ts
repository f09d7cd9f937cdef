const TAIL = '%[89ab][0-9a-f]';
/** One well-formed UTF-8 character, so that decoding never throws. */
const ENCODED_CHARACTER = new RegExp(
  [
    '%[0-7][0-9a-f]',
    `%(?:c[2-9a-f]|d[0-9a-f])${TAIL}`,
    `%e0%[ab][0-9a-f]${TAIL}`,
    `%ed%[89][0-9a-f]${TAIL}`,
    `%e[1-9abcef]${TAIL}${TAIL}`,
    `%f0%[9ab][0-9a-f]${TAIL}${TAIL}`,
    `%f[1-3]${TAIL}${TAIL}${TAIL}`,
    `%f4%8[0-9a-f]${TAIL}${TAIL}`,
  ].join('|'),
  'gi',
);

/** Decodes percent-encoding once. What is badly encoded is kept as text. */
export function percentDecode(text: string): string {
  return text.includes('%') ? text.replace(ENCODED_CHARACTER, (encoded) => decodeURIComponent(encoded)) : text;
}
