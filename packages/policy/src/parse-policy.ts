import { ConfigError, type ConfigProblem, type Rule } from '@headgate/core';
import { CONDITION_FIELDS, Field, QUEUE_FIELDS, RULE_FIELDS, validateRules } from '@headgate/core/internal';
import './regex-engine.js';
import { isTenant, tenantProblems } from './tenant-bounds.js';
import { withDocument } from './text/document.js';
import { MOST_TENANT_TOKENS, MOST_TOKENS } from './text/limits.js';

/** The rules of one document, ready for `createLimiter` or `setRules`. */
export interface Policy {
  rules: Rule[];
}

export interface PolicyOptions {
  /** `platform` (the default), `app:ID` or `tenant:ID`. A tenant's rules are held to tighter bounds. */
  document?: string | undefined;
}

/**
 * Reads a policy in JSON or YAML. Throws a `ConfigError` that gives the line of each problem.
 *
 * @example
 * limiter.setRules(parsePolicy(readFileSync('limits.yaml')).rules);
 */
export function parsePolicy(source: string | Uint8Array, options: PolicyOptions = {}): Policy {
  const document = documentOf(options, []);
  return withDocument(source, (data) => policyOf(data, document), mostTokensOf(document));
}

/** Checks the options first, so that a mistake in them is not blamed on a line of the file. */
export function documentOf(options: PolicyOptions, callbacks: readonly string[]): string {
  const field = new Field(options);
  field.object(['document', ...callbacks]);
  for (const name of callbacks) field.get(name).callable();
  field.throwIfBad();
  const { document = 'platform' } = options;
  validateRules([], document, { requiresIds: false });
  return document;
}

export function mostTokensOf(document: string): number {
  return isTenant(document) ? MOST_TENANT_TOKENS : MOST_TOKENS;
}

export function policyOf(data: unknown, document: string): Policy {
  const problems: ConfigProblem[] = [];
  const root = new Field(data, [], problems);
  const rules = root.get('rules').value;
  if (root.object(['version', 'rules', '$schema'], 'a policy, such as { "version": 1, "rules": [] }')) {
    const version = root.get('version');
    if (version.given) version.whole(1, 1, '1, the only version that this release reads');
    else version.expected('1');
    for (const problem of ruleProblems(rules, document)) problems.push(problem);
  }
  if (problems.length > 0) throw new ConfigError(problems.map(forText));
  // A copy, in which rules that came from one YAML anchor share nothing.
  return { rules: JSON.parse(JSON.stringify(rules)) };
}

/** Whether ids are required, and which attributes exist, depends on the limiter: `setRules` checks those. */
export function ruleProblems(rules: unknown, document: string): readonly ConfigProblem[] {
  const excess = isTenant(document) ? tenantProblems(rules) : [];
  if (excess.length > 0) return excess;
  try {
    validateRules(rules, document, { requiresIds: false });
    return [];
  } catch (error) {
    if (error instanceof ConfigError) return error.problems;
    throw error;
  }
}

/** Words a problem for the writer of a text, which has indentation and cannot hold functions. */
export function forText(problem: ConfigProblem): ConfigProblem {
  const misplaced = problem.message.startsWith('unknown field') ? placeOf(problem.steps ?? []) : undefined;
  if (misplaced) return { ...problem, message: `unknown field here: ${misplaced}. Check its indentation or brackets` };
  return { ...problem, message: problem.message.replace(/, (\{[^{}]*\}|'\w+') or a function$/, ' or $1') };
}

/** `steps` start at the policy, so a rule's own fields are the third. */
function placeOf(steps: readonly (string | number)[]): string | undefined {
  const name = String(steps.at(-1));
  if (steps.length === 3 && QUEUE_FIELDS.includes(name)) return 'it belongs inside `queue`';
  if (steps.length === 3) return CONDITION_FIELDS.includes(name) ? 'it belongs inside `match` or `skip`' : undefined;
  if (!RULE_FIELDS.includes(name)) return undefined;
  return steps.length > 3 ? `it belongs to the rule, not inside \`${steps[2]}\`` : 'it belongs inside a rule';
}
