// What is here is part of the stored format: see docs/valkey-layout.md before changing it.

import { createHash } from 'node:crypto';

const FORMAT = 1;

export interface Signed {
  /** Its note is a tenant's, and so is shown to tenants. */
  readonly byTenant?: true | undefined;
}

export function rowId(subject: string): string {
  return createHash('sha256').update(subject).digest('hex').slice(0, 32);
}

export function encodeRow(fields: object): string {
  return JSON.stringify({ format: FORMAT, ...fields });
}

/** Undefined if it is missing, damaged or in a later format. `texts` are the fields that it must have. */
export function decodeRow<Fields>(text: string | undefined, ...texts: (keyof Fields & string)[]): Fields | undefined {
  try {
    const { format, ...fields } = JSON.parse(text ?? '');
    return format === FORMAT && texts.every((name) => typeof fields[name] === 'string') ? fields : undefined;
  } catch {
    return undefined;
  }
}
