import type { Decision, LimiterEvents, Outcome, RuleResult } from '@headgate/core';
import type { Operations } from '@headgate/core/internal';
import type { Amounts } from '../storage/storage.js';
import { addAmount } from './amounts.js';
import { countKey } from './frequent-keys.js';
import { PriorityNames } from './priorities.js';
import { RequestCounter, type RequestCounts } from './request-counter.js';

/** Of one rule, between two drains. */
const MOST_BLOCKS = 10_000;

/** One rule's results since the last drain. */
export interface Tally extends Record<Outcome, number> {
  readonly ruleId: string;
  readonly dryRun: boolean;
  failedOpen: number;
  refusedKeys: Amounts | undefined;
  shedByPriority: Amounts | undefined;
  /** The time left in ms, by key, of the blocks that requests have started, and of those that they have met. */
  started: Amounts | undefined;
  hit: Amounts | undefined;
  /** The longest time left of a block for which there was no room. */
  unlistedMs: number;
}

/** The only part of the package that runs on every request: a map look-up and an addition for each result. */
export class Recorder {
  readonly requests: RequestCounter;
  private readonly enforced = new Map<string, Tally>();
  private readonly dryRuns = new Map<string, Tally>();
  private readonly priorities = new PriorityNames();

  constructor(
    private readonly clients: Operations['clients'],
    private readonly onDrain: (tallies: readonly Tally[], requests: ReadonlyMap<string, RequestCounts>) => void,
  ) {
    this.requests = new RequestCounter(clients);
  }

  record(decision: Decision): void {
    const { results } = decision;
    this.requests.count(decision, 1);
    for (let i = 0; i < results.length; i++) {
      const { ruleId, dryRun, outcome, key } = results[i] as RuleResult;
      const tally = this.tallyOf(ruleId, dryRun);
      if (outcome === 'passed') {
        tally.passed++;
        continue;
      }
      tally[outcome]++;
      if (outcome === 'delayed' || outcome === 'unavailable') continue;
      tally.refusedKeys ??= new Map();
      countKey(tally.refusedKeys, key);
      if (outcome === 'shed') this.recordShed(tally, this.clients.priorityOf(decision, ruleId));
      else if (!dryRun) this.recordBlock(tally, outcome, key, this.clients.blockMsOf(decision, ruleId));
    }
  }

  recordFailure({ ruleId, dryRun, policy }: LimiterEvents['failure']): void {
    if (policy === 'open') this.tallyOf(ruleId, dryRun).failedOpen++;
  }

  drain(): void {
    const tallies = [...this.enforced.values(), ...this.dryRuns.values()];
    this.enforced.clear();
    this.dryRuns.clear();
    this.onDrain(tallies, this.requests.drain());
  }

  private recordShed(tally: Tally, priority: number): void {
    tally.shedByPriority ??= new Map();
    addAmount(tally.shedByPriority, this.priorities.of(tally.ruleId, priority), 1);
  }

  private recordBlock(tally: Tally, outcome: 'limited' | 'blocked', key: string, blockMs: number): void {
    if (blockMs <= 0) return;
    const kind = outcome === 'limited' ? 'started' : 'hit';
    tally[kind] ??= new Map();
    if (tally[kind].size < MOST_BLOCKS) tally[kind].set(key, blockMs);
    else if (kind === 'started') tally.unlistedMs = Math.max(tally.unlistedMs, blockMs);
  }

  private tallyOf(ruleId: string, dryRun: boolean): Tally {
    return (dryRun ? this.dryRuns : this.enforced).get(ruleId) ?? this.open(ruleId, dryRun);
  }

  private open(ruleId: string, dryRun: boolean): Tally {
    const counts = { passed: 0, delayed: 0, limited: 0, blocked: 0, unavailable: 0, shed: 0 };
    const blocks = { started: undefined, hit: undefined, unlistedMs: 0 };
    const tally = {
      ruleId,
      dryRun,
      ...counts,
      failedOpen: 0,
      refusedKeys: undefined,
      shedByPriority: undefined,
      ...blocks,
    };
    (dryRun ? this.dryRuns : this.enforced).set(ruleId, tally);
    return tally;
  }
}
