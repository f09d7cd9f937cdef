// What the routes for keys, clients, blocks and overrides share.

import { quote } from '@headgate/core/internal';
import { isAdaptive } from '../documents/algorithms.js';
import { checkDocumentName } from '../documents/check-rules.js';
import { PLATFORM, splitRuleId } from '../documents/rule-id.js';
import type { Call } from '../http/call.js';
import { ruleEntry } from '../http/caller.js';
import { Problem } from '../http/responses.js';

export const AUTHORIZED_AT_ONCE = 200;

type Listed = Partial<Record<'rule' | 'key' | 'ip' | 'note' | 'author', string | undefined>>;

/** What `authorize` is asked about. An override without a rule is for addresses, and so touches every rule. */
export function entryOf(rule: string | undefined): string {
  if (rule === undefined) return PLATFORM;
  const { document, id } = splitRuleId(rule);
  return ruleEntry(checkDocumentName(document), id);
}

/** An empty list would tell a caller who may see none that there are none. */
export async function mustOperateSomething(call: Call, only?: string): Promise<void> {
  if (await operatesAny(call, only === undefined ? call.replica.names() : [checkDocumentName(only)])) return;
  throw new Problem(403, `${call.caller.id} may not operate any rule${only ? ` of ${only}` : ''}.`);
}

export async function operatesAny({ caller, settings }: Call, documents: readonly string[]): Promise<boolean> {
  const rules = documents.flatMap((document) => settings.operations.describe(document));
  // A document without rules has no entry of a rule to ask about.
  const entries = [...documents, ...rules.map(({ id }) => entryOf(id))];
  for (let start = 0; start < entries.length; start += AUTHORIZED_AT_ONCE) {
    const some = entries.slice(start, start + AUTHORIZED_AT_ONCE);
    if ((await caller.filter('operate', some, (entry) => entry)).length > 0) return true;
  }
  return false;
}

export function namesAdaptive({ settings }: Call, rule: string): boolean {
  return isAdaptive(settings.operations.describe(splitRuleId(rule).document).find(({ id }) => id === rule));
}

export function mustHaveCounters(call: Call, rule: string): void {
  if (!namesAdaptive(call, rule)) return;
  throw new Problem(409, `${quote(rule)} is adaptive, so it has no counters, blocks or overrides.`);
}

/** A key's text. Undefined if the rule has gone, would skip the key, or reads another number of values. */
export function keyTextOf({ settings }: Call, rule: string, key: unknown): string | undefined {
  try {
    return settings.operations.keyText(rule, key);
  } catch {
    return undefined;
  }
}

/** Finds part of any text in any case, or the whole value of a key that is listed as a digest. */
export function matcherOf(call: Call, search: string | undefined): (entry: Listed) => boolean {
  const typed = search?.trim();
  if (!typed) return () => true;
  const part = typed.toLowerCase();
  const digests = new Map<string, (string | undefined)[]>();
  return ({ rule, key, ip, note, author }) => {
    if ([rule, key, ip, note, author].some((text) => text?.toLowerCase().includes(part))) return true;
    if (rule === undefined || key === undefined) return false;
    const spelt = digests.get(rule) ?? [typed, part].map((it) => keyTextOf(call, rule, it));
    digests.set(rule, spelt);
    return key !== '(all)' && spelt.includes(key);
  };
}
