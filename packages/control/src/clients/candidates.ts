import { ConfigError, type Key } from '@headgate/core';
import { quote, type RuleSummary, rangeHolds, rangeText, textOf, toError } from '@headgate/core/internal';
import { runAttributes } from '../api/described-request.js';
import { entryOf, keyTextOf, mustHaveCounters, mustOperateSomething } from '../api/operating.js';
import { isAdaptive } from '../documents/algorithms.js';
import { PLATFORM, splitRuleId } from '../documents/rule-id.js';
import type { Call } from '../http/call.js';
import { Problem } from '../http/responses.js';
import { isForeign, ownersOf } from './reach.js';
import { type ClientSearch, noAddress } from './search.js';

/** Each costs a few calls to the store. */
const MOST_RULES = 300;
const MOST_BLOCKS = 100;

/** A key that may be the client's. */
export interface Candidate {
  readonly rule: RuleSummary;
  readonly key: Key;
  readonly text: string;
  /** What the key was made of, if that is not what was typed. */
  readonly spelling?: string | undefined;
  /** It is the client's even if nothing is counted: the app's own functions or a block say so. */
  readonly isCertain: boolean;
}

export interface Candidates {
  /** One list for each rule, the most likely first. Each further blocked key is a list of its own. */
  readonly keys: readonly (readonly Candidate[])[];
  /** Rules whose keys have other values too, or instead. */
  readonly others: readonly RuleSummary[];
  readonly attributes: Readonly<Record<string, unknown>>;
  /** Whether there are more rules or blocked keys than were looked at. */
  readonly isPartial: boolean;
}

export async function candidatesOf(call: Call, search: ClientSearch): Promise<Candidates> {
  const derived = search.kind === 'value' && search.key === search.text ? await attributesOf(call, search.text) : {};
  const attributes = { ...derived, ...search.attributes };
  const all = await rulesOf(call, search, attributes);
  const rules = all.slice(0, MOST_RULES);
  if (search.kind === 'key') {
    return { keys: rules.map((it) => [namedKey(call, it, search)]), others: [], attributes, isPartial: false };
  }
  const direct = rules.map((rule) => keysOf(call, rule, search, derived));
  const others = rules.filter((_, index) => direct[index]?.length === 0);
  const unasked = [...others, ...all.slice(MOST_RULES)];
  const blocked = await blockedKeys(call, unasked, search, derived);
  return {
    keys: [...direct.filter((it) => it.length > 0), ...blocked.slice(0, MOST_BLOCKS).map((it) => [it])],
    others,
    attributes,
    isPartial: all.length > MOST_RULES || blocked.length > MOST_BLOCKS,
  };
}

/** Those that the caller may operate. The platform's and the client's own tenant's come first. */
async function rulesOf(call: Call, search: ClientSearch, attributes: Record<string, unknown>): Promise<RuleSummary[]> {
  const { caller, settings } = call;
  const { rule, document } = search;
  if (rule !== undefined) {
    await caller.must('operate', entryOf(rule));
    const found = settings.operations.describe(splitRuleId(rule).document).filter(({ id }) => id === rule);
    if (found.length === 0) throw new Problem(404, `There is no rule ${quote(rule)}.`);
    mustHaveCounters(call, rule);
    return found;
  }
  const known = settings.operations.documents();
  const owners = ownersOf(attributes).filter((it) => known.includes(it));
  const possible = known.filter((it) => !isForeign(it, attributes));
  const documents = new Set([PLATFORM, ...(document ? [document] : [...owners, ...possible])]);
  const rules = [...documents].flatMap((it) => settings.operations.describe(it)).filter((it) => !isAdaptive(it));
  const permitted: RuleSummary[] = [];
  while (rules.length > 0 && permitted.length <= 10 * MOST_RULES) {
    permitted.push(...(await caller.filter('operate', rules.splice(0, MOST_RULES), ({ id }) => entryOf(id))));
  }
  if (permitted.length === 0) await mustOperateSomething(call, document);
  return permitted;
}

/**
 * What the app's `attributes` functions make of a request that has the value where an API key or a login name goes,
 * and not of one that has another value there. They know about everyone, so a tenant hears only of its own clients.
 */
async function attributesOf({ caller, settings }: Call, typed: string): Promise<Record<string, unknown>> {
  const resolve = async (value: string) => {
    const headers = { 'x-api-key': value, 'api-key': value, authorization: `Bearer ${value}` };
    const request = { method: 'POST', url: '/', headers, body: { email: value, username: value } };
    const { attributes } = await runAttributes(settings.operations, { ...request, complete: true });
    return Object.fromEntries(Object.entries(attributes).map(([name, it]) => [name, textOf(it)]));
  };
  const [found, usual] = await Promise.all([resolve(typed.trim()), resolve('')]);
  const names = Object.keys(found).filter((name) => found[name] !== undefined);
  if (names.every((name) => found[name] === usual[name])) return {};
  const documents = [PLATFORM, ...ownersOf(found).filter((it) => !it.includes('/'))];
  if ((await caller.filter('read', documents, (it) => it)).length === 0) return {};
  return Object.fromEntries(names.filter((it) => found[it] !== usual[it]).map((it) => [it, String(found[it])]));
}

function namedKey({ settings }: Call, rule: RuleSummary, { key }: ClientSearch): Candidate {
  let text: string | undefined;
  try {
    text = settings.operations.keyText(rule.id, key);
  } catch (thrown) {
    throw new ConfigError([{ path: 'key', message: toError(thrown).message }]);
  }
  const values: unknown[] = [key].flat();
  // What is no address is hidden like any other value, and no request has that key.
  const place =
    rule.keySources?.findIndex((it, index) => it === 'ip' && text?.split(',')[index]?.startsWith('#')) ?? -1;
  if (place >= 0) throw noAddress('key', String(values[place]));
  if (text === undefined) throw new ConfigError([{ path: 'key', message: 'is one that the rule skips' }]);
  return { rule, key, text, isCertain: true };
}

/** The values that the client may have for one part of a key. A key function has no `sources`. */
function valuesOf(sources: readonly string[], search: ClientSearch, derived: Record<string, unknown>): string[] {
  // Also such as `header.x-real-ip`.
  const readsAddress = sources.some((name) => /\bip\b/.test(name));
  const source = sources.length === 1 ? sources[0] : undefined;
  // An IPv6 client's key is a range.
  if (search.kind === 'range') return readsAddress ? [search.text] : [];
  if (search.kind === 'address') return readsAddress || sources.length === 0 || search.rule ? [search.text] : [];
  if (source === 'ip' || source === 'method') return [];
  const attributes = sources.flatMap((it) => (it.startsWith('attr.') ? (derived[it.slice('attr.'.length)] ?? []) : []));
  const trimmed = search.text.trim();
  const bearer = source === 'header.authorization' ? [`Bearer ${trimmed}`] : [];
  return [...new Set([...(attributes as string[]), search.text, trimmed, trimmed.toLowerCase(), ...bearer])];
}

function keysOf(call: Call, rule: RuleSummary, search: ClientSearch, derived: Record<string, unknown>): Candidate[] {
  const sources = rule.keySources ?? [undefined];
  if (sources.length !== 1) return [];
  const [source] = sources;
  const isDigest = search.key !== search.text;
  const keys = isDigest && source !== 'ip' ? [search.key] : valuesOf(rule.keyAlternatives?.[0] ?? [], search, derived);
  return keys.flatMap((key) => {
    const text = keyTextOf(call, rule.id, key);
    const spelling = typeof key === 'string' && key !== search.text ? key : undefined;
    // An attribute that only tidies the value says nothing of whether there is such a client.
    const isLookedUp =
      spelling?.toLowerCase() !== search.text.trim().toLowerCase() && Object.values(derived).includes(key);
    const isCertain = source === 'ip' || (spelling !== undefined && isLookedUp);
    const isKey = text !== undefined && (search.kind !== 'range' || text.endsWith(search.text));
    return !isKey ? [] : { rule, key, text, spelling, isCertain };
  });
}

/** Counters cannot be searched, but blocks can: for keys of which the client is one value, and addresses in a range. */
async function blockedKeys(
  call: Call,
  rules: readonly RuleSummary[],
  search: ClientSearch,
  derived: Record<string, unknown>,
): Promise<Candidate[]> {
  const searched = new Map(
    rules.flatMap((rule) => {
      const sources = rule.keyAlternatives ?? [];
      const parts = sources.map((alternatives, place) =>
        valuesOf(alternatives, search, derived).map(
          (value) =>
            keyTextOf(
              call,
              rule.id,
              sources.map(() => value),
            )?.split(',')[place],
        ),
      );
      return search.kind === 'range' || parts.flat().length > 0 ? [[rule.id, { rule, parts }] as const] : [];
    }),
  );
  const found: Candidate[] = [];
  if (searched.size === 0) return found;
  const isInRange = (part: string): boolean => {
    const address = search.kind === 'range' ? rangeText(part.replace('(ip)', '')) : undefined;
    return address !== undefined && (rangeHolds(search.text, address) || rangeHolds(address, search.text));
  };
  for await (const rows of call.blocks.pages()) {
    for (const { entry } of rows) {
      const { rule, parts } = searched.get(entry.rule) ?? {};
      if (!rule || !entry.key.split(',').some((it, place) => parts?.[place]?.includes(it) || isInRange(it))) continue;
      if (found.push({ rule, key: { digest: entry.key }, text: entry.key, isCertain: true }) > MOST_BLOCKS)
        return found;
    }
  }
  return found;
}
