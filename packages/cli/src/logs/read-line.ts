import { LONGEST_LINE } from '../input/lines.js';
import { readCombined } from './combined.js';
import type { Reading } from './entry.js';
import { readJson } from './json.js';

/** Undefined for a blank line. Each line shows its own format, since a log may change it midway. */
export function readLine(line: string): Reading | undefined {
  if (line.length > LONGEST_LINE) return `it is longer than ${LONGEST_LINE} characters`;
  // This also drops a byte-order mark.
  const text = line.trim();
  if (text === '') return undefined;
  return text.startsWith('{') ? readJson(text) : readCombined(text);
}
