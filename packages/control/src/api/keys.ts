import { ConfigError, type Key, type RuleResult, type Usage } from '@headgate/core';
import { Field, toError } from '@headgate/core/internal';
import { fullRuleId } from '../documents/rule-id.js';
import { readJson } from '../http/body.js';
import type { Call } from '../http/call.js';
import { ruleEntry } from '../http/caller.js';
import { json } from '../http/responses.js';
import { StorageError } from '../storage/storage.js';
import { catchUp, noSuchRule } from './documents.js';
import { signatureOf } from './notes.js';
import { mustHaveCounters } from './operating.js';
import type { Answer, KeyState } from './wire.js';

/** The key of one rule that a call names. */
interface NamedKey {
  readonly ruleId: string;
  readonly key: Key;
  /** The key as results, logs and the dashboard show it. */
  readonly text: string;
  /** For a limit, a window or an anchor that the rule reads from them. */
  readonly attributes: Readonly<Record<string, unknown>> | undefined;
  readonly body: Field;
}

interface Extras {
  readonly note?: string | undefined;
  readonly attributes?: NamedKey['attributes'];
}

export async function lookUpKey(call: Call): Promise<Response> {
  const { limiter, operations } = call.settings;
  const { ruleId, key, text, attributes } = await readNamedKey(call, []);
  const blocked = await askStore(operations.isBlocked(ruleId, text));
  // A limit that is a function of the request fails without one.
  const peeked = (await limiter.peek(ruleId, key, { attributes }).catch(() => undefined))?.results[0];
  // Only `usage` finds the count of an anchored key without being told the anchor.
  const usage = peeked?.used === 0 && (await limiter.usage(ruleId, key, { attributes }).catch(() => undefined));
  const figures = usage && usage.used > 0 ? figuresOf(usage, operations.now()) : peeked;
  const { outcome, limit, used, remaining, resetAfterMs, retryAfterMs } = figures ?? {};
  return json({ key: text, blocked, outcome, limit, used, remaining, resetAfterMs, retryAfterMs } satisfies KeyState);
}

/** Of a fixed window. */
function figuresOf({ used, limit, remaining, resetsAt, blockedUntil }: Usage, now: number): Partial<RuleResult> {
  const msUntil = (end: Date | undefined): number => Math.max(0, (end?.getTime() ?? now) - now);
  const resetAfterMs = msUntil(resetsAt);
  if (limit === 'unlimited') return { outcome: 'passed', used, resetAfterMs };
  if (remaining > 0) return { outcome: 'passed', limit, used, remaining, resetAfterMs };
  const retryAfterMs = Math.max(msUntil(blockedUntil), used >= limit ? resetAfterMs : 0);
  return { outcome: blockedUntil ? 'blocked' : 'limited', limit, used, remaining, resetAfterMs, retryAfterMs };
}

export async function blockKey(call: Call): Promise<Response> {
  const { ruleId, text, attributes, body } = await readNamedKey(call, ['duration']);
  const duration = body.get('duration');
  const ms = duration.given ? duration.duration() : duration.expected(`a duration, such as '10m'`);
  body.throwIfBad();
  await blockAndRecord(call, ruleId, text, ms as number, { attributes });
  return json({ key: text } satisfies Answer<'blockKey'>);
}

export const resetKey = clearing('reset');
export const unblockKey = clearing('unblock');

function clearing(method: 'reset' | 'unblock'): (call: Call) => Promise<Response> {
  return async (call) => {
    const { ruleId, text, attributes } = await readNamedKey(call, []);
    const found = await clearAndRecord(call, method, ruleId, text, { attributes });
    return json({ key: text, found } satisfies Answer<'resetKey' | 'unblockKey'>);
  };
}

export async function blockAndRecord(
  call: Call,
  rule: string,
  key: string,
  ms: number,
  { note, attributes }: Extras,
): Promise<void> {
  const { actions, blocks, replica, settings } = call;
  const signature = await signatureOf(call);
  await askStore(settings.limiter.block(rule, { digest: key }, `${ms}ms`, { attributes }));
  blocks.addByHand({ rule, key, ...signature, note }, ms);
  const until = new Date(settings.operations.now() + ms).toISOString();
  if (!replica.error) await blocks.flushAll();
  await actions.record({ ...signature, action: 'block', rule, key, until, note });
}

/** Resolves to whether there was anything to clear. */
export async function clearAndRecord(
  call: Call,
  action: 'reset' | 'unblock',
  rule: string,
  key: string,
  { note, attributes }: Extras,
): Promise<boolean> {
  const { actions, blocks, recorder, replica, settings } = call;
  const signature = await signatureOf(call);
  const found = await askStore(settings.limiter[action](rule, { digest: key }, { attributes }));
  if (!found) return false;
  recorder.drain();
  if (!replica.error) await blocks.remove(rule, key);
  await actions.record({ ...signature, action, rule, key, note });
  return true;
}

/** Keys travel in the body, since they may be secrets and URLs get logged. */
async function readNamedKey(call: Call, otherFields: readonly string[]): Promise<NamedKey> {
  const { caller, document, id, settings } = call;
  await caller.must('operate', ruleEntry(document, id));
  const body = new Field((await readJson(call)).value);
  const given = body.get('attributes');
  if (given.given && !given.isObject) given.expected(`an object, such as { "plan": "pro" }`);
  const attributes = given.value as NamedKey['attributes'];
  const key = readKey(body, ['attributes', ...otherFields]);
  await catchUp(call);
  const ruleId = fullRuleId(document, id);
  // Looked for in this document only, so that no spelling of an id reaches another's rule.
  if (!settings.operations.describe(document).some((rule) => rule.id === ruleId)) throw noSuchRule(call);
  mustHaveCounters(call, ruleId);
  let text: string | undefined;
  try {
    text = settings.operations.keyText(ruleId, key);
  } catch (thrown) {
    throw new ConfigError([{ path: body.get('digest').given ? 'digest' : 'key', message: toError(thrown).message }]);
  }
  if (text !== undefined) return { ruleId, key, text, attributes, body };
  throw new ConfigError([{ path: 'key', message: 'has an empty value, and the rule skips such requests' }]);
}

function readKey(body: Field, otherFields: readonly string[]): Key {
  const [key, digest] = [body.get('key'), body.get('digest')];
  if (body.object(['key', 'digest', ...otherFields]) && key.given === digest.given) {
    body.report(`give either \`key\`, the values that the rule reads, or \`digest\`, a key as results show it`);
  }
  // A list within the list has a value for each source of a `first`.
  for (const item of key.items().flatMap((it) => it.items())) {
    if (typeof item.value === 'object' && item.value !== null) item.expected('text, a number, a boolean or null');
  }
  body.throwIfBad();
  return (digest.given ? { digest: digest.value } : key.value) as Key;
}

export async function askStore<T>(answer: Promise<T>): Promise<T> {
  try {
    return await answer;
  } catch (thrown) {
    throw new StorageError(toError(thrown).message);
  }
}
