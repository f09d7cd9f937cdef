// One value can be different customers of different tenants, and what is done under a tenant's rule shows to that tenant.

import { operatesAny } from '../api/operating.js';
import { PLATFORM, splitRuleId } from '../documents/rule-id.js';
import type { Call } from '../http/call.js';
import type { ClientSearch } from './search.js';

const DOCUMENTS_AT_ONCE = 50;

type Attributes = ClientSearch['attributes'];

/** The documents of the client's own tenant and app, as far as they are known. */
export function ownersOf(attributes: Attributes): string[] {
  return ['tenant', 'app'].flatMap((kind) => ((attributes[kind] ?? '') === '' ? [] : `${kind}:${attributes[kind]}`));
}

/** Whether the client is known to belong to another tenant or app than this document's. */
export function isForeign(document: string, attributes: Attributes): boolean {
  const kindOf = (name: string): string | undefined => name.split(':')[0];
  return ownersOf(attributes).some((it) => it !== document && kindOf(it) === kindOf(document));
}

/** Tells the rules under which a call may act on a client: the platform's, the client's own, and those that are named. */
export async function reachOf(
  call: Call,
  search: ClientSearch,
  attributes: Attributes,
): Promise<(rule: string) => boolean> {
  const named = search.rule === undefined ? search.document : splitRuleId(search.rule).document;
  const meant = named ?? (await onlyDocumentOf(call));
  const documents = [PLATFORM, ...ownersOf(attributes), ...(meant && !isForeign(meant, attributes) ? [meant] : [])];
  return (rule) => documents.includes(splitRuleId(rule).document);
}

/** A tenant's own operator can mean no other, and need not name it. */
async function onlyDocumentOf(call: Call): Promise<string | undefined> {
  if (await operatesAny(call, [PLATFORM])) return undefined;
  const others = call.settings.operations.documents().filter((it) => it !== PLATFORM);
  const own: string[] = [];
  while (others.length > 0 && own.length < 2) {
    const some = others.splice(0, DOCUMENTS_AT_ONCE);
    const answers = await Promise.all(some.map((it) => operatesAny(call, [it])));
    own.push(...some.filter((_, index) => answers[index]));
  }
  return own.length === 1 ? own[0] : undefined;
}
