import type { PlainRule } from '../api/wire.js';
import { Problem } from '../http/problem.js';

/** Rules as they will be once stored, so that what is checked and compared is what every process gets. */
export function plainRules(rules: readonly unknown[]): PlainRule[] {
  const refuseFunctions = (field: string, value: unknown): unknown => {
    if (typeof value !== 'function') return value;
    throw new Problem(409, `setRules gave this document a function as \`${field}\`, which cannot be stored.`);
  };
  return JSON.parse(JSON.stringify(rules, refuseFunctions));
}
