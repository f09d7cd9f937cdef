import type { CheckRequest, Decision, RuleResult } from '@headgate/core';
import type { Entry } from '../logs/entry.js';
import type { Trial } from '../trial.js';
import { AbsentSources } from './absent-sources.js';
import { ClientTally } from './client-tally.js';
import { InFlight } from './in-flight.js';
import { Waiters } from './waiters.js';

/** How core spells a missing value in a key. */
const MISSING_VALUE = '(none)';
/** A request that stays in flight for longer is copied, because a part of a string keeps its chunk of the log alive. */
const LONG_REQUEST_MS = 1000;

export class Outcomes {
  requests = 0;
  passed = 0;
  delayed = 0;
  refused = 0;
  /** Of the refused, those that would have waited in a queue, and might have had their turn. */
  mayWait = 0;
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
  withoutDuration = 0;
}

/** Runs entries through a limiter on their own clock, and counts what it decides. */
export class Replayer {
  readonly outcomes = new Outcomes();
  readonly rules: ReadonlyMap<string, RuleTally>;
  /** Entries that came after a later one. They are decided at that one's time. */
  late = 0;
  withoutStatus = 0;
  hasMilliseconds = false;
  /** The span of the times on the lines. */
  firstTime: number | undefined;
  lastTime = 0;
  readonly inFlight = new InFlight();
  readonly absentSources: AbsentSources;
  private readonly concurrencyRules: ReadonlySet<string>;
  private readonly waiters: Waiters;
  private now = 0;
  private client: string | undefined;

  constructor(private readonly trial: Trial) {
    trial.leaveOutAdaptive();
    this.waiters = new Waiters(trial);
    this.rules = new Map(trial.summaries.map(({ id }) => [id, new RuleTally()]));
    this.absentSources = new AbsentSources(trial.rules);
    this.concurrencyRules = new Set(trial.summaries.filter((it) => it.algorithm === 'concurrency').map(({ id }) => id));
    // Only the limiter knows who the client is behind trusted proxies.
    for (const event of ['refused', 'delayed'] as const) {
      trial.limiter.on(event, ({ client }) => {
        this.client = client;
      });
    }
  }

  replay(entry: Entry): void {
    const { time, loggedAt, status, durationMs } = entry;
    if (time < this.now) this.late++;
    if (status === undefined) this.withoutStatus++;
    this.hasMilliseconds ||= loggedAt % 1000 !== 0;
    this.firstTime = Math.min(this.firstTime ?? loggedAt, loggedAt);
    this.lastTime = Math.max(this.lastTime, loggedAt);
    this.inFlight.endUntil(time, this.advance);
    this.advance(time);
    const mayStay = this.concurrencyRules.size > 0 && durationMs !== undefined;
    const request = mayStay && durationMs > LONG_REQUEST_MS ? structuredClone(entry) : entry;
    const completed = this.trial.complete(request);
    this.absentSources.see(completed);
    const decision = this.decide(completed);
    if (!decision) {
      this.outcomes.add('refused', 0);
      return;
    }
    if (decision.allowed) {
      // The memory store settles before this returns.
      const end = (): void => void decision.settle({ status });
      const stays = mayStay && decision.results.some(({ ruleId }) => this.concurrencyRules.has(ruleId));
      if (stays) this.inFlight.add(time + decision.delayMs + durationMs, end);
      else end();
    }
    this.outcomes.add(kindOf(decision), decision.delayMs);
    const mayWait = this.waiters.mayWait(decision);
    if (mayWait) this.outcomes.mayWait++;
    for (const result of decision.results) this.count(result, decision.allowed, mayWait, durationMs !== undefined);
  }

  hasMetBadValue(ruleId: string): boolean {
    return this.trial.badValues.has(ruleId);
  }

  /** Undefined if a rule fails the request for a bad value, which the trial has noted. */
  private decide(request: CheckRequest): Decision | undefined {
    try {
      return this.trial.limiter.checkSync(request);
    } catch (thrown) {
      if (thrown === this.trial.latestFailure) return undefined;
      throw thrown;
    }
  }

  private readonly advance = (time: number): void => {
    this.now = Math.max(this.now, time);
    this.trial.now = this.now;
  };

  private count(result: RuleResult, admitted: boolean, mayWait: boolean, hasDuration: boolean): void {
    const tally = this.rules.get(result.ruleId) as RuleTally;
    // A request that another rule refuses does not wait for this one.
    const kind = result.allowed && !admitted ? 'passed' : kindOf(result);
    tally.outcomes.add(kind, kind === 'delayed' ? result.delayMs : 0);
    if ((mayWait || result.dryRun) && this.waiters.mayQueue(result)) tally.outcomes.mayWait++;
    if (kind !== 'passed') tally.clients.add(this.client, result.key, kind);
    if (result.limit !== 0 && result.key.includes(MISSING_VALUE)) tally.withoutKey++;
    if (!hasDuration) tally.withoutDuration++;
  }
}

function kindOf({ allowed, delayMs }: { allowed: boolean; delayMs: number }): 'passed' | 'delayed' | 'refused' {
  if (!allowed) return 'refused';
  return delayMs > 0 ? 'delayed' : 'passed';
}
