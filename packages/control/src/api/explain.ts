import type { CheckRequest, Explanation } from '@headgate/core';
import { Field } from '@headgate/core/internal';
import { checkRules } from '../documents/check-rules.js';
import { PLATFORM, splitRuleId } from '../documents/names.js';
import { readJson } from '../http/body.js';
import type { Call } from '../http/call.js';
import { json } from '../http/responses.js';
import { catchUp } from './documents.js';
import type { ExplanationBody } from './wire.js';

const TEXT_FIELDS = ['ip', 'method', 'url', 'action'];
/** Twice what Node's server takes by default. Rules take longer on a longer request. */
const LARGEST_REQUEST_BYTES = 32 * 1024;

export async function explain(call: Call): Promise<Response> {
  const request = readRequest(new Field((await readJson(call)).value));
  return answer(call, request, (resolved) => call.settings.limiter.explain(resolved));
}

export async function simulate(call: Call): Promise<Response> {
  const { caller, document, settings } = call;
  await caller.must('read', document);
  const body = new Field((await readJson(call)).value);
  body.object(['request', 'rules']);
  const request = readRequest(body.get('request'));
  const rules = body.get('rules').value;
  checkRules(settings, document, rules);
  // A tenant's draft is about that tenant's requests, unless the caller says otherwise.
  const [, attribute, id] = /^(app|tenant):(.*)$/s.exec(document) ?? [];
  const attributes = { ...(attribute && { [attribute]: id }), ...request.attributes };
  return answer(call, { ...request, attributes }, (it) => settings.operations.simulate(it, rules, document));
}

async function answer(
  call: Call,
  request: CheckRequest,
  run: (request: CheckRequest) => Promise<Explanation[]>,
): Promise<Response> {
  await catchUp(call);
  const { attributes, unresolved } = await resolveAttributes(call, request);
  const explanations = await run({ ...request, attributes });
  const rules = await call.caller.filter('read', explanations, ({ ruleId }) => splitRuleId(ruleId).document);
  const knowsPlatform = await call.caller.may('read', PLATFORM);
  return json({
    rules: knowsPlatform ? rules : rules.map(withoutInternals),
    unresolvedAttributes: unresolved,
  } satisfies ExplanationBody);
}

/**
 * The host's functions know about everyone, and a rule's key or reason can show what they gave. So short of the
 * platform's readers, a caller gets their values only for a request that they place in the caller's own tenant or app.
 */
async function resolveAttributes(
  { caller, settings }: Call,
  request: CheckRequest,
): Promise<{ attributes: Record<string, unknown>; unresolved: string[] }> {
  const given = request.attributes ?? {};
  const knowsPlatform = await caller.may('read', PLATFORM);
  const found = await settings.operations.resolveAttributes(knowsPlatform ? request : { ...request, attributes: {} });
  const owners = ['tenant', 'app']
    .flatMap((kind) => {
      const id = found.attributes[kind];
      return typeof id === 'string' || typeof id === 'number' || typeof id === 'bigint' ? `${kind}:${id}` : [];
    })
    .filter((owner) => !owner.includes('/'));
  const isOwn = knowsPlatform || (await caller.filter('read', owners, (it) => it)).length > 0;
  const absent = isOwn ? found.unresolved : Object.keys(found.attributes);
  return {
    attributes: { ...found.attributes, ...Object.fromEntries(absent.map((name) => [name, undefined])), ...given },
    unresolved: absent.filter((name) => !Object.hasOwn(given, name)),
  };
}

/** A reason may name another document's rule, or quote an error with an internal address. */
function withoutInternals(explanation: Explanation): Explanation {
  const reason = explanation.reason
    .replace(/^not asked, since .*/s, 'not asked, since an earlier rule refuses first')
    .replace(/ failed \(.*\)/s, ' failed');
  return { ...explanation, reason };
}

function readRequest(field: Field): CheckRequest {
  field.object([...TEXT_FIELDS, 'headers', 'attributes'], `a request, such as { "ip": "203.0.113.7", "url": "/" }`);
  const [headers, attributes] = [field.get('headers'), field.get('attributes')];
  for (const it of [headers, attributes]) if (it.given && !it.isObject) it.expected('an object of names and values');
  const lines = headers.names().flatMap((name) => headers.get(name).items());
  for (const it of [...TEXT_FIELDS.map((name) => field.get(name)), ...lines]) {
    if (it.given && typeof it.value !== 'string') it.expected('text');
  }
  const size = Buffer.byteLength(JSON.stringify(field.value) ?? '');
  if (size > LARGEST_REQUEST_BYTES)
    field.report(`a request may take ${LARGEST_REQUEST_BYTES} bytes, and this has ${size}`);
  field.throwIfBad();
  // In lower case, as the host's attribute functions expect of Node.
  const named = headers.names().map((name) => [name.toLowerCase(), headers.get(name).value]);
  return { ...(field.value as CheckRequest), headers: Object.fromEntries(named) };
}
