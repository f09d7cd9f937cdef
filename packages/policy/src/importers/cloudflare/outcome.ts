import type { Condition } from '@headgate/core';
import { allOf, anyOf } from '../conditions.js';
import type { Remarks } from '../findings.js';

/** A condition, or that it always or never holds. */
export type Outcome = Condition | boolean;

/** Where a test stands. */
export interface Place extends Remarks {
  /** Whether it is under `not`. There, a test that passes more requests than Cloudflare's makes the rule looser. */
  readonly excuses: boolean;
}

export function both(outcomes: readonly Outcome[]): Outcome {
  const conditions = outcomes.filter((it) => typeof it === 'object');
  return !outcomes.includes(false) && (conditions.length === 0 || allOf(conditions));
}

export function either(outcomes: readonly Outcome[]): Outcome {
  const conditions = outcomes.filter((it) => typeof it === 'object');
  return outcomes.includes(true) || (conditions.length > 0 && anyOf(conditions));
}

export function opposite(outcome: Outcome): Outcome {
  if (typeof outcome === 'boolean') return !outcome;
  return outcome.not && Object.keys(outcome).length === 1 ? outcome.not : { not: outcome };
}
