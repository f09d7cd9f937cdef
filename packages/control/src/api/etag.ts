import { quote } from '@headgate/core/internal';
import { Problem } from '../http/responses.js';

/** A document and each of its rules have the document's revision as their tag. */
export function etagOf(revision: number): { etag: string } {
  return { etag: `"${revision}"` };
}

/** Throws a 412 if the request has an `If-Match` that does not hold. `exists` is for `*`. */
export function checkIfMatch(request: Request, revision: number, exists: boolean): void {
  const header = request.headers.get('if-match');
  if (header === null) return;
  // Compressing proxies weaken tags, and shells swallow quotes.
  const tags = header.split(',').map((tag) => tag.trim().replace(/^(?:W\/)?"(.*)"$/, '$1'));
  if (tags.includes(String(revision)) || (exists && tags.includes('*'))) return;
  const state = tags.includes('*') ? 'there is no such rule' : `the document is at revision ${revision}`;
  const detail = `If-Match is ${quote(tags.join(', '))}, but ${state}. Nothing was changed: read it again, and redo the edit.`;
  throw new Problem(412, detail, etagOf(revision));
}
