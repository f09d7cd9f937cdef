// The dashboard bundles this file, so it imports nothing.

export const PLATFORM = 'platform';

/** The name that a limiter knows a document's rule by. */
export function fullRuleId(document: string, id: string): string {
  return document === PLATFORM ? id : `${document}/${id}`;
}

export function splitRuleId(fullId: string): { document: string; id: string } {
  const slash = fullId.indexOf('/');
  return { document: slash < 0 ? PLATFORM : fullId.slice(0, slash), id: fullId.slice(slash + 1) };
}
