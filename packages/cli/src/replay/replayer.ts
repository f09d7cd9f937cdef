import type { RuleResult } from '@headgate/core';
import type { Entry } from '../logs/entry.js';
import type { Trial } from '../trial.js';
import { ClientTally } from './client-tally.js';

/** How core spells a missing value in a key. */
const MISSING_VALUE = '(none)';

export class Outcomes {
  requests = 0;
  passed = 0;
  delayed = 0;
  refused = 0;
  longestDelayMs = 0;

  add(kind: 'passed' | 'delayed' | 'refused', delayMs: number): void {
    this.requests++;
    this[kind]++;
    this.longestDelayMs = Math.max(this.longestDelayMs, delayMs);
  }
}

export class RuleTally {
  readonly outcomes = new Outcomes();
  readonly clients = new ClientTally();
  withoutKey = 0;
}

/** Runs entries through a limiter on their own clock, and counts what it decides. */
export class Replayer {
  readonly outcomes = new Outcomes();
  readonly rules: ReadonlyMap<string, RuleTally>;
  /** Entries that came after a later one. They are decided at that one's time. */
  late = 0;
  withoutStatus = 0;
  hasMilliseconds = false;
  firstTime: number | undefined;
  lastTime = 0;
  private client: string | undefined;

  constructor(private readonly trial: Trial) {
    this.rules = new Map(trial.summaries.map(({ id }) => [id, new RuleTally()]));
    // Only the limiter knows who the client is behind trusted proxies.
    for (const event of ['refused', 'delayed'] as const) {
      trial.limiter.on(event, ({ client }) => {
        this.client = client;
      });
    }
  }

  replay(entry: Entry): void {
    const { time, status } = entry;
    if (time < this.lastTime) this.late++;
    if (status === undefined) this.withoutStatus++;
    this.hasMilliseconds ||= time % 1000 !== 0;
    this.firstTime ??= time;
    this.lastTime = Math.max(this.lastTime, time);
    this.trial.now = this.lastTime;
    const decision = this.trial.limiter.checkSync(this.trial.complete(entry));
    // The memory store settles before this returns.
    if (decision.allowed) void decision.settle({ status });
    this.outcomes.add(kindOf(decision), decision.delayMs);
    for (const result of decision.results) this.count(result, decision.allowed);
  }

  private count(result: RuleResult, admitted: boolean): void {
    const tally = this.rules.get(result.ruleId) as RuleTally;
    // A request that another rule refuses does not wait for this one.
    const kind = result.allowed && !admitted ? 'passed' : kindOf(result);
    tally.outcomes.add(kind, kind === 'delayed' ? result.delayMs : 0);
    if (kind !== 'passed') tally.clients.add(this.client, result.key, kind);
    if (result.limit !== 0 && result.key.includes(MISSING_VALUE)) tally.withoutKey++;
  }
}

function kindOf({ allowed, delayMs }: { allowed: boolean; delayMs: number }): 'passed' | 'delayed' | 'refused' {
  if (!allowed) return 'refused';
  return delayMs > 0 ? 'delayed' : 'passed';
}
