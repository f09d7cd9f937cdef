import { DAY_MS } from '../config/duration.js';
import type { Field } from '../config/field.js';
import type { Terms } from '../contract.js';
import { sideTerms } from './window.js';

const MOST_STEPS = 32;

export interface Blocks {
  /** The block that a key's first offence earns. 0 for none. */
  readonly blockMs: number;
  /** The companion that has a key's block, and after it that of its offences if blocks grow. */
  readonly companions: readonly [Terms, ...Terms[]];
}

export function compileBlocks(rule: Field, name: string, tenant: string | undefined, dryRun: boolean): Blocks {
  const field = rule.get('blockFor');
  const forgetAfter = rule.get('forgetAfter');
  const isList = Array.isArray(field.value);
  const items = field.items();
  if (items.length === 0 || items.length > MOST_STEPS) field.expected(`a duration, or a list of 1 to ${MOST_STEPS}`);
  if (forgetAfter.given && !isList) forgetAfter.report(`needs a list in blockFor, such as ['1m', '10m', '1d']`);
  const stepsMs = items
    .slice(0, MOST_STEPS)
    .map((item) => (item.given || !isList ? item.duration() : item.expected('a duration')) ?? 0);
  const forgetAfterMs = forgetAfter.duration() ?? DAY_MS;
  const blockMs = stepsMs[0] ?? 0;
  const block: Terms = { ...sideTerms(`${name}:block`, tenant), companion: 'block' };
  if (stepsMs.length < 2) return { blockMs, companions: [block] };
  // Those of a dry run are kept apart, so that they lengthen no real block.
  const offences = sideTerms(`${name}:${dryRun ? 'dry-offences' : 'offences'}`, tenant);
  return { blockMs, companions: [block, { ...offences, companion: 'offences', growth: { stepsMs, forgetAfterMs } }] };
}
