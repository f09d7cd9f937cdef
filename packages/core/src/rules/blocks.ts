import { DAY_MS } from '../config/duration.js';
import type { Field } from '../config/field.js';
import type { Terms } from '../contract.js';
import { type RuleWindow, sideTerms } from './window.js';

const MOST_STEPS = 32;

export interface Blocks {
  /** The block that a key's first offence earns. 0 for none. */
  readonly blockMs: number;
  /** Which refusal within a window starts it. */
  readonly blockAfter: number;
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
  const blockAfter = rule.get('blockAfter').whole(1) ?? 1;
  if (rule.get('blockAfter').given && !field.given) rule.get('blockAfter').report(`needs blockFor, such as '10m'`);
  const block: Terms = { ...sideTerms(`${name}:block`, tenant), companion: 'block' };
  if (stepsMs.length < 2) return { blockMs, blockAfter, companions: [block] };
  // Those of a dry run are kept apart, so that they lengthen no real block.
  const offences = sideTerms(`${name}:${dryRun ? 'dry-offences' : 'offences'}`, tenant);
  const growth = { stepsMs, forgetAfterMs };
  return { blockMs, blockAfter, companions: [block, { ...offences, companion: 'offences', growth }] };
}

/** The companion that counts a key's refusals towards `blockAfter`. A dry run's are kept apart. */
export function refusalsTerms({ blockMs, blockAfter }: Blocks, { zone }: RuleWindow, dryRun: boolean): Terms {
  // Where no window ends, they add up for as long as the first block would last.
  const spanMs = zone.algorithm === 'fixed-window' && !zone.isBalance ? 0 : zone.windowMs || blockMs;
  const side = sideTerms(`${zone.name}-${dryRun ? 'dry-refusals' : 'refusals'}`, zone.tenant);
  return { ...side, companion: 'refusals', tolerance: { blockAfter, spanMs } };
}
