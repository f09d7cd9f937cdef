import { createHash } from 'node:crypto';

/** A document's part of the storage's total: the first 32 bits of its SHA-1, the one digest that Valkey's Lua has. */
export function checksumOf(text: string | undefined): number {
  return text ? createHash('sha1').update(text).digest().readUInt32BE() : 0;
}
