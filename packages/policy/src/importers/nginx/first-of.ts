import type { Condition } from '@headgate/core';
import { allOf, alwaysHolds, anyOf } from '../conditions.js';
import type { Budget } from './budget.js';

/** Undefined stands for a condition that never holds. */
export function negated(condition: Condition | undefined): Condition | undefined {
  if (!condition) return {};
  if (alwaysHolds(condition)) return undefined;
  return Object.keys(condition).join() === 'not' ? condition.not : { not: condition };
}

export interface Choice {
  readonly when: Condition | undefined;
  readonly chosen: boolean;
  /** What every path that it holds for starts with. */
  readonly prefix?: string;
}

/** Those that matter, given that the last ones may only repeat what holds otherwise. */
export function deciding<Item extends { readonly chosen: boolean }>(
  items: readonly Item[],
  otherwise: boolean,
): Item[] {
  return items.slice(0, items.findLastIndex(({ chosen }) => chosen !== otherwise) + 1);
}

/** Holds where the first choice that holds is a chosen one. Undefined if it never holds. */
export function firstOf(choices: readonly Choice[], otherwise: boolean, budget: Budget): Condition | undefined {
  const spared: { when: Condition; prefix: string }[] = [];
  const runs: { before: typeof spared; options: Condition[] }[] = [];
  for (const { when, chosen, prefix = '' } of [...deciding(choices, otherwise), { when: {}, chosen: otherwise }]) {
    if (!when) continue;
    if (!chosen) {
      spared.push({ when, prefix });
      continue;
    }
    budget.spend(spared.length);
    const before = spared.filter((it) => overlap(it.prefix, prefix));
    const run = runs.at(-1);
    if (run?.before.length === before.length && before.every((it, n) => it === run.before[n])) run.options.push(when);
    else runs.push({ before, options: [when] });
  }
  const options = runs.flatMap(({ before, options }) => {
    const unspared = negated(before.length > 0 ? anyOf(before.map((it) => it.when)) : undefined);
    return unspared ? budget.written(allOf([anyOf(options), unspared])) : [];
  });
  return options.length > 0 ? anyOf(options) : undefined;
}

export function overlap(prefix: string, other: string): boolean {
  return prefix.startsWith(other) || other.startsWith(prefix);
}

export interface RangeChoice {
  readonly range: string;
  readonly chosen: boolean;
}

/** Holds where the first range that has the client is a chosen one. Undefined if it never holds. */
export function firstMatch(choices: readonly RangeChoice[], otherwise: boolean, budget: Budget): Condition | undefined {
  const options: Condition[] = [];
  const spared: string[] = [];
  const unlessSpared = (): Condition => (spared.length > 0 ? { not: { ip: budget.written([...spared]) } } : {});
  let run: string[] | undefined;
  for (const { range, chosen } of deciding(choices, otherwise)) {
    if (chosen && !run) {
      run = [];
      options.push({ ip: run, ...unlessSpared() });
    }
    if (!chosen) run = undefined;
    (run ?? spared).push(range);
  }
  if (otherwise) options.push(unlessSpared());
  return options.length > 0 ? anyOf(options) : undefined;
}
