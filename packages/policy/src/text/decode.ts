import { MOST_SIZE, refusal, TOO_LARGE } from './limits.js';

/** A file's text, with `\n` between lines and no byte-order mark. */
export function decode(source: string | Uint8Array): string {
  if (typeof source !== 'string' && !ArrayBuffer.isView(source)) {
    throw refusal(`got ${source === null ? 'null' : typeof source}, expected the text or the bytes of a file`);
  }
  if (source.length > MOST_SIZE) throw refusal(TOO_LARGE);
  const text = withNewlines(typeof source === 'string' ? source : decodeBytes(source)).replace(/^\uFEFF+/, '');
  const nul = text.indexOf('\0');
  if (nul < 0) return text;
  const advice =
    typeof source === 'string'
      ? 'if the file is UTF-16, pass its bytes instead of reading it as UTF-8'
      : 'the file is incomplete, or is not UTF-8 or UTF-16 text';
  throw refusal(`found a NUL character: ${advice}`, lineAt(text, nul));
}

/** For a file that starts with these bytes: UTF-16 by its byte-order mark or the zero byte of an ASCII character. */
export function decoderFor(
  [first, second]: Uint8Array,
  options?: { fatal: boolean },
): InstanceType<typeof TextDecoder> {
  const isLittle = (first === 0xff && second === 0xfe) || (first && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second);
  return new TextDecoder(isLittle ? 'utf-16le' : isBig ? 'utf-16be' : 'utf-8', options);
}

function decodeBytes(bytes: Uint8Array): string {
  const decoder = decoderFor(bytes, { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch {
    // The error does not say where the bad bytes are.
    const text = withNewlines(decoderFor(bytes).decode(bytes));
    const message = `found bytes that are not ${decoder.encoding.toUpperCase()}: save the file as UTF-8`;
    throw refusal(message, lineAt(text, text.indexOf('\uFFFD')));
  }
}

function withNewlines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
