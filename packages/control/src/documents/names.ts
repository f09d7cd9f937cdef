import { validateRules } from '@headgate/core/internal';

export const PLATFORM = 'platform';

/** Throws a `ConfigError` unless a document can have this name. */
export function checkDocumentName(document: string): string {
  validateRules([], document, { requiresIds: true });
  return document;
}

/** The name that a limiter knows a document's rule by. */
export function fullRuleId(document: string, id: string): string {
  return document === PLATFORM ? id : `${document}/${id}`;
}

export function splitRuleId(fullId: string): { document: string; id: string } {
  const slash = fullId.indexOf('/');
  return { document: slash < 0 ? PLATFORM : fullId.slice(0, slash), id: fullId.slice(slash + 1) };
}

/** What `authorize` is asked about. */
export function ruleEntry(document: string, id: string): string {
  return `${document}/rules/${id}`;
}
