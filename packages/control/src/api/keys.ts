import { ConfigError, type Key } from '@headgate/core';
import { toError } from '@headgate/core/adapter';
import { Field } from '@headgate/core/internal';
import { fullRuleId, ruleEntry } from '../documents/names.js';
import { readJson } from '../http/body.js';
import type { Call } from '../http/call.js';
import { json } from '../http/responses.js';
import { StorageError } from '../storage/storage.js';
import { catchUp, noSuchRule } from './documents.js';
import type { KeyState } from './wire.js';

interface Subject {
  readonly ruleId: string;
  readonly key: Key;
  /** The key as results, logs and the dashboard show it. */
  readonly text: string;
  readonly body: Field;
}

export async function lookUpKey(call: Call): Promise<Response> {
  const { limiter, operations } = call.settings;
  const { ruleId, key, text, body } = await readSubject(call, ['attributes']);
  const attributes = body.get('attributes');
  if (attributes.given && !attributes.isObject) attributes.expected(`an object, such as { "plan": "pro" }`);
  body.throwIfBad();
  const blocked = await askStore(operations.isBlocked(ruleId, text));
  // A limit that is a function of the request fails without one.
  const peeked = await limiter
    .peek(ruleId, key, { attributes: attributes.value as Record<string, unknown> | undefined })
    .catch(() => undefined);
  const { outcome, limit, used, remaining, resetAfterMs, retryAfterMs } = peeked?.results[0] ?? {};
  return json({ key: text, blocked, outcome, limit, used, remaining, resetAfterMs, retryAfterMs } satisfies KeyState);
}

export async function blockKey(call: Call): Promise<Response> {
  const { ruleId, key, text, body } = await readSubject(call, ['duration']);
  const duration = body.get('duration');
  if (duration.given) duration.duration();
  else duration.expected(`a duration, such as '10m'`);
  body.throwIfBad();
  await askStore(call.settings.limiter.block(ruleId, key, duration.value as string));
  return json({ key: text });
}

export const resetKey = clearing('reset');
export const unblockKey = clearing('unblock');

function clearing(method: 'reset' | 'unblock'): (call: Call) => Promise<Response> {
  return async (call) => {
    const { ruleId, key, text } = await readSubject(call, []);
    return json({ key: text, found: await askStore(call.settings.limiter[method](ruleId, key)) });
  };
}

/** Keys travel in the body, since they may be secrets and URLs get logged. */
async function readSubject(call: Call, otherFields: readonly string[]): Promise<Subject> {
  const { caller, document, id, settings } = call;
  await caller.must('operate', ruleEntry(document, id));
  const body = new Field((await readJson(call)).value);
  const key = readKey(body, otherFields);
  await catchUp(call);
  const ruleId = fullRuleId(document, id);
  // Looked for in this document only, so that no spelling of an id reaches another's rule.
  if (!settings.operations.describe(document).some((rule) => rule.id === ruleId)) throw noSuchRule(call);
  let text: string | undefined;
  try {
    text = settings.operations.keyText(ruleId, key);
  } catch (thrown) {
    throw new ConfigError([{ path: body.get('digest').given ? 'digest' : 'key', message: toError(thrown).message }]);
  }
  if (text !== undefined) return { ruleId, key, text, body };
  throw new ConfigError([{ path: 'key', message: 'has an empty value, and the rule skips such requests' }]);
}

function readKey(body: Field, otherFields: readonly string[]): Key {
  const [key, digest] = [body.get('key'), body.get('digest')];
  if (body.object(['key', 'digest', ...otherFields]) && key.given === digest.given) {
    body.report(`give either \`key\`, the values that the rule reads, or \`digest\`, a key as results show it`);
  }
  for (const item of key.items()) {
    if (typeof item.value === 'object' && item.value !== null) item.expected('text, a number, a boolean or null');
  }
  body.throwIfBad();
  return (digest.given ? { digest: digest.value } : key.value) as Key;
}

async function askStore<T>(answer: Promise<T>): Promise<T> {
  try {
    return await answer;
  } catch (thrown) {
    throw new StorageError(toError(thrown).message);
  }
}
