import { ConfigError } from '@headgate/core';
import { validateRules } from '@headgate/core/internal';
import { isTenant, tenantProblems } from '@headgate/policy/internal';
import { Problem } from '../http/responses.js';
import type { Settings } from '../options.js';

/** Throws a `ConfigError` unless a document can have this name. */
export function checkDocumentName(document: string): string {
  validateRules([], document, { requiresIds: true });
  return document;
}

/** Throws unless the document may have these rules. The cheap checks come first. */
export function checkRules({ operations, maxBodyBytes }: Settings, document: string, rules: unknown): void {
  const problems = isTenant(document) ? tenantProblems(rules) : [];
  if (problems.length > 0) throw new ConfigError(problems);
  const size = Buffer.byteLength(JSON.stringify(rules) ?? '');
  if (size > maxBodyBytes) {
    throw new Problem(422, `${document} would have ${size} bytes of rules, and may have ${maxBodyBytes}.`);
  }
  validateRules(rules, document, { requiresIds: true });
  operations.validate(rules, document);
}
