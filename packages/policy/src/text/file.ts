import { readFileSync, type Stats, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { MOST_SIZE, TOO_LARGE } from './limits.js';
import { refusal } from './refusal.js';

export function readDocumentFileSync(path: string): Buffer {
  refuseUnreadable(statSync(path), path);
  return readFileSync(path);
}

export async function readDocumentFile(path: string): Promise<Buffer> {
  refuseUnreadable(await stat(path), path);
  return readFile(path);
}

/** Reading a pipe or a device might never end. */
function refuseUnreadable(stats: Stats, path: string): void {
  if (!stats.isFile()) throw refusal(`${path} is not a regular file`);
  if (stats.size > MOST_SIZE) throw refusal(TOO_LARGE);
}
