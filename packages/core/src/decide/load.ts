import { andThen } from '../async/answer.js';
import type { Answer } from '../contract.js';
import { Lookup } from '../request/lookup.js';
import { RequestView } from '../request/view.js';
import { BOUNDLESS, type CompiledRule, type RuleCheck } from '../rules/compiled-rule.js';
import { Match } from '../rules/conditions/match.js';
import { holdsUnderAnyReading } from '../rules/conditions/test.js';
import { documentIdOf } from '../rules/source.js';
import type { Period } from '../rules/window.js';
import { failedCheck, type Miss } from './check.js';
import { waitForLookups } from './decide.js';
import { LimiterDecision } from './decision.js';
import { RequestLease } from './lease.js';
import { afterLookups } from './lookup-wait.js';
import type { Place } from './queue/fair-order.js';
import type { Visit } from './queue/in-flight.js';
import { placeOf, readPlace } from './queue/place.js';
import type { Shedder } from './queue/shedder.js';
import type { RequestRecord } from './record.js';
import { LEFT, type RuleVerdict } from './verdict.js';

/** Clients that are told one time would all come back at once. In whole seconds this gives 1, 2 or 3. */
const RETRY = { leastMs: 250, mostMs: 3000 };
/** An adaptive rule has one count for all. */
const KEY = '(all)';

type Refusal = LimiterDecision | undefined;

/** Whether an adaptive rule applies. A `Lookup` is one that is pending or has failed. */
export function meetsAdaptive(rule: CompiledRule, view: RequestView): true | Miss | Lookup {
  const id = rule.scope && documentIdOf(view, rule.scope.attribute);
  if (id instanceof Lookup) return id;
  if (id !== rule.scope?.id) return 'scope';
  const match = rule.applies === undefined || holdsUnderAnyReading(rule.applies, view);
  return match === true || match instanceof Match || (match ?? 'condition');
}

/** That of a request that the rule admits or, given its place, sheds. */
function adaptiveCheck(rule: CompiledRule, { inFlight }: Shedder, shed?: Place): RuleCheck {
  const terms = rule.terms.of(rule, 'metered', BOUNDLESS, BOUNDLESS, 1, 1, rule.rate.period as Period);
  const waitMs = shed ? Math.floor(RETRY.leastMs + Math.random() * (RETRY.mostMs - RETRY.leastMs)) : 0;
  const verdict: RuleVerdict = {
    outcome: shed ? 'shed' : 'passed',
    charged: 0,
    used: inFlight.count,
    remaining: 0,
    waitMs,
    nextUnitMs: undefined,
    delayMs: 0,
    blockedUntil: undefined,
    now: 0,
    at: 0,
    generation: 0,
    priority: shed?.priority,
  };
  return { terms, key: shed?.client ?? KEY, ticket: 0, verdict };
}

/** Takes a request past its adaptive rules, one after the other. It makes a promise only if it has to wait. */
export class LoadCheck {
  readonly visits: Visit[] = [];
  private readonly checks: RuleCheck[] = [];

  constructor(private readonly record: RequestRecord) {}

  /** Undefined if they all admit it. */
  pass(): Answer<Refusal> {
    const { engine, view, selection, counter } = this.record;
    if (!engine.settings.enabled) return undefined;
    // A ban or an exemption of the address takes the place of every rule.
    const found = selection && engine.overrides.byRange && engine.addressOverrides.find(view.client(), view);
    if (found && !(found.ban && selection.ignoresBans)) return undefined;
    return this.passFrom(selection ? selection.adaptive : [counter?.rule as CompiledRule], 0);
  }

  /** Adds what the adaptive rules have made of the request to the other rules' decision. */
  joinedWith(rest: LimiterDecision): LimiterDecision {
    const { checks, visits } = this;
    if (checks.length === 0) return rest;
    if (!rest.allowed) this.cancel();
    const own = rest.leases?.[0];
    const lease = rest.allowed ? RequestLease.withVisits(own, visits, this.record.engine.settings.clock) : own;
    const verdicts = [...checks.map(({ verdict }) => verdict), ...rest.verdicts];
    return this.decisionOf([...checks, ...rest.checks], verdicts, lease);
  }

  cancel(): void {
    for (const visit of this.visits) visit.dropped();
  }

  private passFrom(rules: readonly CompiledRule[], first: number): Answer<Refusal> {
    for (let i = first; i < rules.length; i++) {
      const answer = this.passOne(rules[i] as CompiledRule);
      if (answer instanceof Promise) return answer.then((refusal) => refusal ?? this.passFrom(rules, i + 1));
      if (answer) return answer;
    }
    return undefined;
  }

  private passOne(rule: CompiledRule): Answer<Refusal> {
    const { engine, view, manner, selection, earlier, sieve } = this.record;
    if (earlier?.hasMet(rule)) return void this.lookAgain(rule);
    const isLeft = sieve?.leavesRule(rule);
    const meets = isLeft ? isLeft !== true && isLeft : selection === undefined || meetsAdaptive(rule, view);
    if (meets !== true) return meets instanceof Lookup ? this.afterLookup(rule, meets) : undefined;
    const shedder = engine.queue.shedderOf(rule);
    const canWait = manner.longestWaitMs > 0 && !rule.dryRun && !engine.queue.isClosed;
    const isHeldBack = rule.dryRun ? shedder.wouldShed() : !shedder.admitsNow(canWait);
    if (isHeldBack && canWait) return this.queueUp(rule, shedder);
    const shed = isHeldBack ? readPlace(rule, this.viewOfPlace(), 1, []) : undefined;
    if (shed && !manner.mode.peek) shedder.noteShed();
    if (shed && !rule.dryRun) return this.refuse(adaptiveCheck(rule, shedder, shed));
    if (!manner.mode.peek) this.visits.push(shedder.admit());
    return void this.checks.push(adaptiveCheck(rule, shedder, shed));
  }

  /** A call that names the rule has no address, which is no mistake. */
  private viewOfPlace(): RequestView {
    const { view, selection } = this.record;
    return selection ? view : new RequestView(view.request, { ...view.context, warn: undefined }, view.lookups);
  }

  /**
   * Before a framework's other hooks, the client may not be known yet. To wait for those puts the other rules first, so
   * it is done only if there are none, or once it has been seen to help.
   */
  private queueUp(rule: CompiledRule, shedder: Shedder): Answer<Refusal> {
    const { engine, view, selection, counter, sieve } = this.record;
    const lacks = sieve?.lacksPlace?.(rule) ?? false;
    if (lacks instanceof Lookup) return this.afterLookup(rule, lacks);
    if (!lacks)
      return andThen(placeOf(engine, rule, this.viewOfPlace(), counter?.cost), (it) => this.wait(rule, shedder, it));
    if (shedder.isPlacedLate || !selection?.hasCounters) return void sieve?.leave?.(rule);
    const place = readPlace(rule, view, undefined, []);
    return this.wait(rule, shedder, place).then((refusal) => refusal ?? void sieve?.leave?.(rule, place));
  }

  private lookAgain(rule: CompiledRule): void {
    const { engine, view, sieve } = this.record;
    const early = sieve?.earlyPlaceOf?.(rule);
    if (!early) return;
    void afterLookups(engine.lookupDeadlines, (pending) => readPlace(rule, view, 1, [], pending)).then((late) => {
      if (late.client !== early.client || late.priority !== early.priority)
        engine.queue.shedderOf(rule).isPlacedLate = true;
    });
  }

  private afterLookup(rule: CompiledRule, lookup: Lookup): Answer<Refusal> {
    const { engine, view } = this.record;
    if (lookup.state === 'pending') return waitForLookups(this.record, [lookup]).then(() => this.passOne(rule));
    const policy = rule.dryRun ? 'open' : rule.onLookupFailure;
    engine.reporter.failed('lookup', rule, policy, lookup.error as Error);
    if (policy === 'open') return undefined;
    if (lookup.state === 'late') return this.refuse(failedCheck(rule, view));
    throw lookup.error;
  }

  private async wait(rule: CompiledRule, shedder: Shedder, place: Place): Promise<Refusal> {
    const { engine, earlier, watch, manner } = this.record;
    const { queue } = engine;
    const held = [...this.visits, ...(earlier?.visits ?? [])];
    for (const visit of held) visit.pause();
    const waiter = queue.joinShedder(rule, shedder, place);
    const unwatch = watch?.(() => waiter.end('left'));
    waiter.endAfter(manner.longestWaitMs);
    await waiter.turn();
    const visit = waiter.ending === 'left' ? undefined : shedder.visitOf(waiter);
    unwatch?.();
    queue.leave(waiter);
    for (const it of held) it.resume();
    if (visit) this.visits.push(visit);
    const check = adaptiveCheck(rule, shedder, visit ? undefined : place);
    if (visit) return void this.checks.push(check);
    if (waiter.ending === 'left') return this.refuse({ ...check, verdict: LEFT });
    shedder.noteShed();
    return this.refuse(check);
  }

  private refuse(check: RuleCheck): LimiterDecision {
    this.cancel();
    const checks = [...this.checks, check];
    return this.decisionOf(
      checks,
      checks.map(({ verdict }) => verdict),
      undefined,
    );
  }

  private decisionOf(
    checks: RuleCheck[],
    verdicts: (RuleVerdict | undefined)[],
    lease: RequestLease | undefined,
  ): LimiterDecision {
    const { engine, view } = this.record;
    return LimiterDecision.of(checks, verdicts, lease && [lease], view.lookups, engine.rulebook.alone);
  }
}
