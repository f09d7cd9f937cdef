// What is here is part of the stored format: see docs/valkey-layout.md before changing it.

import { createHash } from 'node:crypto';
import type { PlainOverride } from '@headgate/core/internal';

const FORMAT = 1;
const ID = /^([\w-]+)\.[0-9a-f]{32}$/;
/** No rule's id is written like this in base64url. */
const FOR_ADDRESSES = 'ip';

/** The latest change to one override. */
export interface OverrideRecord {
  /** Rises with each change. It follows the clock, so that a change after lost data outranks the lost ones. */
  readonly version: number;
  readonly author: string;
  readonly at: string;
  /** Absent if it was deleted. The record stays for a time, so that no process or snapshot brings the override back. */
  readonly override?: PlainOverride | undefined;
  /** Its note is a tenant's, and so is shown to tenants. */
  readonly byTenant?: true | undefined;
}

/** When it lapses or was deleted, in epoch ms. */
export function endOf({ override, at }: OverrideRecord): number {
  if (!override) return Date.parse(at);
  return override.until === undefined ? Number.POSITIVE_INFINITY : Date.parse(override.until);
}

export function encodeRecord({ version, author, at, override, byTenant }: OverrideRecord): string {
  return JSON.stringify({ format: FORMAT, version, author, at, override, byTenant });
}

/** Undefined if it is damaged, or in a later format. */
export function decodeRecord(text: string): OverrideRecord | undefined {
  try {
    const { format, version, author, at, override, byTenant } = JSON.parse(text);
    const isWhole = Number.isSafeInteger(version) && typeof author === 'string' && typeof at === 'string';
    return format === FORMAT && isWhole && override !== null ? { version, author, at, override, byTenant } : undefined;
  } catch {
    return undefined;
  }
}

/** It names the rule, so that permission can be asked before anything shows whether the override exists. */
export function idOf(rule: string | undefined, subject: string): string {
  const start = rule === undefined ? FOR_ADDRESSES : Buffer.from(rule).toString('base64url');
  return `${start}.${createHash('sha256').update(subject).digest('hex').slice(0, 32)}`;
}

/** Undefined if the text is no id. */
export function parseId(id: string): { rule: string | undefined } | undefined {
  const start = ID.exec(id)?.[1];
  if (start === undefined) return undefined;
  return { rule: start === FOR_ADDRESSES ? undefined : Buffer.from(start, 'base64url').toString() };
}
