import type { Decision, Outcome, RuleResult } from '@headgate/core';
import type { Amounts } from '../storage/storage.js';
import { countKey } from './frequent-keys.js';

/** One rule's results since the last drain. */
export interface Tally extends Record<Outcome, number> {
  readonly ruleId: string;
  readonly dryRun: boolean;
  refusedKeys: Amounts | undefined;
}

/** The only part of the package that runs on every request: a map look-up and an addition for each result. */
export class Recorder {
  private readonly enforced = new Map<string, Tally>();
  private readonly dryRuns = new Map<string, Tally>();

  constructor(private readonly onDrain: (tallies: readonly Tally[]) => void) {}

  record({ results }: Decision): void {
    for (let i = 0; i < results.length; i++) {
      const { ruleId, dryRun, outcome, key } = results[i] as RuleResult;
      const tally = (dryRun ? this.dryRuns : this.enforced).get(ruleId) ?? this.open(ruleId, dryRun);
      if (outcome === 'passed') {
        tally.passed++;
        continue;
      }
      tally[outcome]++;
      if (outcome !== 'limited' && outcome !== 'blocked') continue;
      tally.refusedKeys ??= new Map();
      countKey(tally.refusedKeys, key);
    }
  }

  drain(): void {
    const tallies = [...this.enforced.values(), ...this.dryRuns.values()];
    this.enforced.clear();
    this.dryRuns.clear();
    if (tallies.length > 0) this.onDrain(tallies);
  }

  private open(ruleId: string, dryRun: boolean): Tally {
    const counts = { passed: 0, delayed: 0, limited: 0, blocked: 0, unavailable: 0 };
    const tally = { ruleId, dryRun, ...counts, refusedKeys: undefined };
    (dryRun ? this.dryRuns : this.enforced).set(ruleId, tally);
    return tally;
  }
}
