import { METHODS } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import { Field, parseDuration, quote } from '@headgate/core/internal';
import { isAdaptive } from '../documents/algorithms.js';
import { decodeRevision } from '../documents/format.js';
import type { Draft } from '../documents/publisher.js';
import { overlap } from '../documents/rebase.js';
import type { Call } from '../http/call.js';
import { lockoutWarning } from './lockout.js';
import type { Change, EditWarning, PlainRule } from './wire.js';

const MOST_COMPARED = 100;
const MOST_NAMED = 5;

/** What a difference does not show by itself. `startedAt` is the revision that its author was looking at. */
export async function warningsOf(call: Call, draft: Draft, startedAt: number | undefined): Promise<EditWarning[]> {
  const { document, changes } = draft;
  const lockout = await lockoutWarning(call, document, changes);
  return [
    ...(lockout ? [{ kind: 'lockout', message: lockout }] : []),
    ...(await undone(call, draft, startedAt)),
    ...changes.flatMap(resets),
    ...changes.flatMap(oddMethods),
  ];
}

async function undone({ storage }: Call, draft: Draft, startedAt = draft.base.revision): Promise<EditWarning[]> {
  const { document, base, changes } = draft;
  if (startedAt === base.revision || changes.length === 0) return [];
  const count = Math.min(base.revision - startedAt, MOST_COMPARED);
  const texts = count > 0 ? await storage.documents.history(document, base.revision, count + 1) : [];
  const revisions = texts.flatMap((text) => decodeRevision(text) ?? []).reverse();
  if (revisions[0]?.revision !== startedAt) {
    const message = `This began at revision ${startedAt}, which the history no longer reaches. It may undo later changes.`;
    return [{ kind: 'undoes', message }];
  }
  const mine = new Map<string, Change[]>();
  for (const change of changes) mine.set(change.id, [...(mine.get(change.id) ?? []), change]);
  return revisions.slice(1).flatMap(({ revision, author = 'a recovery', changes: theirs }) => {
    const both = [...new Set(theirs.flatMap((other) => mine.get(other.id)?.flatMap((it) => overlap(it, other)) ?? []))];
    const named = both.slice(0, MOST_NAMED).join(', ') + (both.length > MOST_NAMED ? ' and more' : '');
    const message = `This undoes what ${author} did to ${named} in revision ${revision}.`;
    return both.length > 0 ? { kind: 'undoes', message } : [];
  });
}

function resets(change: Change): EditWarning[] {
  if (change.kind !== 'changed') return [];
  const [before, after] = [countersOf(change.before), countersOf(change.after)];
  // A rule without a window has counted nothing, unless it counts requests in flight.
  if (before.window === undefined && before.algorithm !== 'concurrency') return [];
  if (isAdaptive(after)) {
    const message = `An adaptive rule has no counters, so the limit, blocks and overrides of ${change.id} no longer hold.`;
    return [{ kind: 'resets', message }];
  }
  const fields = Object.keys(before).filter((name) => !isDeepStrictEqual(before[name], after[name]));
  if (fields.length === 0) return [];
  const isPartial = fields.join() === 'window' && [before, after].some(({ window }) => typeof window === 'object');
  const whose = isPartial ? 'the usage of each client whose window changes' : `everyone's usage`;
  const message = `A new ${fields.join(' and ')} gives ${change.id} new counters: ${whose} starts again from zero, and their blocks end.`;
  return [{ kind: 'resets', message }];
}

/** The fields that name a rule's counters in the store, with other spellings of one value made equal. */
function countersOf(rule: PlainRule): Record<string, unknown> {
  const word = (value: unknown): string => String(value).trim().toLowerCase();
  const source = (it: unknown): unknown => (typeof it === 'string' ? it.trim().replace(/^header\..*|^\w+/i, word) : it);
  const span = (it: unknown): unknown => {
    if (typeof it !== 'object' || it === null) return it && (parseDuration(String(it).trim()) ?? word(it));
    return Object.fromEntries(Object.entries(it).map(([name, inner]) => [name, span(inner)]));
  };
  const key = [rule.key ?? 'ip'].flat().map(source);
  return {
    algorithm: word(rule.algorithm ?? 'sliding-window'),
    window: span(rule.window),
    timeZone: word(rule.timeZone ?? 'UTC'),
    anchor: word(rule.anchor) === 'first-request' ? undefined : source(rule.anchor),
    key,
    // Only the values of named sources, such as a header's, are stored as digests.
    revealKey: word(rule.revealKey) === 'true' && JSON.stringify(key).includes('.'),
  };
}

function oddMethods(change: Change): EditWarning[] {
  const odd = (rule: PlainRule): string[] =>
    [rule.match, rule.skip, rule.countMatch]
      .flatMap((condition) => methodsIn(new Field(condition)))
      .filter((method) => !METHODS.includes(method));
  const known = new Set('before' in change ? odd(change.before) : []);
  return [...new Set('after' in change ? odd(change.after) : [])]
    .filter((method) => !known.has(method))
    .map((method) => ({
      kind: 'method',
      message: `${change.id} names the method ${quote(method)}, which is no known HTTP method. Check its spelling.`,
    }));
}

function methodsIn(condition: Field): string[] {
  if (!condition.isObject) return [];
  const methods = condition.get('method');
  const inner = ['any', 'all', 'not'].flatMap((name) => condition.get(name).items().flatMap(methodsIn));
  return [...(methods.given ? methods.items().map(({ value }) => String(value).toUpperCase()) : []), ...inner];
}
