import { IS_WORKERD } from '../async/timers.js';
import { quote } from '../config/quote.js';
import { ALL_OR_NOTHING, type Answer, PEEK } from '../contract.js';
import { decideInTurn } from '../decide/admission.js';
import { recordOf, report } from '../decide/decide.js';
import { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import type { Place } from '../decide/queue/fair-order.js';
import type { Line } from '../decide/queue/line.js';
import { placeOf } from '../decide/queue/place.js';
import { ANY_PLACE } from '../decide/queue/queue.js';
import type { Waiter } from '../decide/queue/waiter.js';
import type { Manner, Turn, Watch } from '../decide/record.js';
import { withTerms } from '../decide/thresholds.js';
import { DENIED, type RuleVerdict } from '../decide/verdict.js';
import { RequestView } from '../request/view.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import { UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import { MOST_CALLERS } from '../rules/queueing.js';
import { patient, variantOf } from '../rules/terms.js';
import type { KeyedCall, KeyedCalls } from './keyed-calls.js';
import { Pace } from './pace.js';

const ASKING: Manner = { mode: ALL_OR_NOTHING, isSync: false, isQuiet: true, longestWaitMs: Number.POSITIVE_INFINITY };
const LOOKING: Manner = { ...ASKING, mode: PEEK };
/** A refusal is not counted and starts no block, since the caller will ask again. */
const ITS_TURN: Turn = { checkFor: (check) => (check.verdict ? check : withTerms(check, patient(check.terms))) };

/** The method `wait`. A caller joins its line before it asks, so that callers keep their order. */
export class Waits {
  private readonly pace: Pace;
  private readonly pacedRules = new WeakMap<CompiledRule, CompiledRule>();
  /** So that each signal has one listener however many callers share it. */
  private readonly bySignal = new WeakMap<AbortSignal, Set<() => void>>();

  constructor(
    private readonly engine: Engine,
    private readonly calls: KeyedCalls,
  ) {
    this.pace = new Pace(engine);
  }

  async wait(call: KeyedCall, signal: AbortSignal | undefined): Promise<LimiterDecision> {
    const { queue } = this.engine;
    signal?.throwIfAborted();
    if (queue.isClosed) throw closedError();
    if (queue.isFull) throw errorOf('QUEUE_FULL', `${MOST_CALLERS} callers are waiting already`);
    const watch: Watch | undefined = signal && ((onAbort) => this.listen(signal, onAbort));
    if (call.rule.isAdaptive) return this.waitForLoad(call, signal, watch);
    const since = queue.now();
    const found = this.placeOf(call);
    const place = found instanceof Promise ? await found : found;
    const waiter = queue.joinLine(call.rule, call.counter?.key, place ?? ANY_PLACE, {
      since,
      timeoutMs: call.rule.queue?.timeoutMs,
    });
    const unwatch = watch?.(() => waiter.end('left'));
    try {
      return await this.takeTurns(call, waiter, place !== undefined, signal);
    } finally {
      unwatch?.();
      queue.leave(waiter);
    }
  }

  private async takeTurns(
    call: KeyedCall,
    waiter: Waiter,
    knowsCost: boolean,
    signal?: AbortSignal,
  ): Promise<LimiterDecision> {
    const { engine, pace } = this;
    const line = waiter.stand as Line;
    for (;;) {
      const turn = waiter.turn();
      if (turn) await turn;
      // On workerd, one that was slow may have been taken for gone.
      if (waiter.state === 'gone' && !waiter.ending) return this.wait(call, signal);
      if (waiter.ending) return this.giveUp(call, waiter, signal);
      line.asksSingly = IS_WORKERD || !knowsCost || pace.holdsBack(line.name);
      const held = pace.holdsBack(line.name) ? await pace.refusal(line.name) : undefined;
      if (held) {
        line.refused(waiter, ...held);
        continue;
      }
      const answer = this.ask(call, ASKING);
      let decision = answer instanceof Promise ? await answer : answer;
      if (decision.allowed && engine.stores.primary.canFail) decision = await pace.note(line.name, decision);
      const [[check], [verdict]] = [decision.checks, decision.verdicts];
      if (decision.retryAfterMs !== undefined) line.refused(waiter, check as RuleCheck, verdict as RuleVerdict);
      else if (!decision.allowed) return this.conclude(call, decision);
      else if (await this.holds(call, decision, waiter)) return this.conclude(call, decision);
    }
  }

  /** Undefined if the cost is not known yet. Without a `queue`, callers keep their order and so cannot wait for it. */
  private placeOf({ rule, counter, view }: KeyedCall): Answer<Place> | undefined {
    // Such a call has no address, which is no mistake.
    const silent = new RequestView(view.request, { ...view.context, warn: undefined }, undefined);
    if (rule.queue) return placeOf(this.engine, rule, silent, counter?.cost);
    const { reserve, cost } = rule.pricing;
    const units = counter?.cost ?? (reserve ?? cost)?.read(silent, UNDER_CLEANED_PATH) ?? 1;
    return typeof units === 'number' ? { ...ANY_PLACE, cost: units } : undefined;
  }

  private ask({ rule: { id }, counter, view }: KeyedCall, manner: Manner): Answer<LimiterDecision> {
    const current = this.calls.rule(id);
    // To skip the rule would let the whole queue go at once.
    const paced = current.onStoreFailure === 'open' ? this.pacedRules.get(current) : current;
    const rule = paced ?? variantOf(current, { onStoreFailure: 'fallback' });
    if (!paced) this.pacedRules.set(current, rule);
    // A new view, so that the rule's functions run again.
    const afresh = new RequestView(view.request, view.context, undefined);
    const cost = manner.mode.peek ? 0 : counter?.cost;
    const record = recordOf(this.engine, afresh, manner, undefined, counter && { ...counter, rule, cost });
    record.turn = ITS_TURN;
    return decideInTurn(record);
  }

  /** Whether an admission still holds when its time has come. Under a leaky bucket, callers go on in their order. */
  private holds(call: KeyedCall, decision: LimiterDecision, waiter: Waiter): Answer<boolean> {
    const line = waiter.stand as Line;
    // On workerd no request may wait for another's promise.
    const before = IS_WORKERD ? undefined : line.latestDelay;
    line.admitted(waiter, decision.checks[0], decision.verdicts[0]);
    if (decision.delayMs === 0 && !before) return true;
    const outlasted = this.outlastsDelay(call, decision, waiter, before);
    const ended = outlasted
      .catch(() => false)
      .then(() => {
        if (line.latestDelay === ended) line.latestDelay = undefined;
      });
    line.latestDelay = ended;
    return outlasted;
  }

  /** Any process may have blocked the key meanwhile. The caller then has its place in the line again. */
  private async outlastsDelay(
    call: KeyedCall,
    decision: LimiterDecision,
    waiter: Waiter,
    before?: Promise<unknown>,
  ): Promise<boolean> {
    let holds = false;
    try {
      if (decision.delayMs > 0) await waiter.sleep(decision.delayMs);
      const { outcome, limit } = decision.delayMs > 0 && !waiter.ending ? await this.ask(call, LOOKING) : decision;
      if (!waiter.ending) await before;
      holds = !waiter.ending && outcome !== 'blocked' && outcome !== 'unavailable' && limit !== 0;
      return holds;
    } finally {
      if (holds) for (const lease of decision.leases ?? []) lease.begin();
      else (waiter.stand as Line).voided(waiter);
      if (!holds) await decision.cancel();
    }
  }

  private async waitForLoad(
    call: KeyedCall,
    signal: AbortSignal | undefined,
    watch: Watch | undefined,
  ): Promise<LimiterDecision> {
    const record = recordOf(this.engine, call.view, ASKING, undefined, call.counter);
    record.watch = watch;
    const decision = await decideInTurn(record);
    if (decision.hasLeft) throw signal?.reason;
    if (!decision.allowed && this.engine.queue.isClosed) throw closedError();
    return this.conclude(call, decision);
  }

  private giveUp(call: KeyedCall, { ending, stand, place }: Waiter, signal: AbortSignal | undefined): never {
    if (ending === 'left') throw signal?.reason;
    if (ending === 'closed') throw closedError();
    const { engine } = this;
    const { rule, counter, view } = call;
    const line = stand as Line;
    const terms =
      line.terms ??
      rule.terms.of(rule, 'tested', 0, 0, 0, undefined, rule.rate.usualWindow.periodAt(view.context, undefined));
    const verdict = line.refusal(place.cost) ?? { ...DENIED, outcome: 'limited', waitMs: 1000 };
    const check = { terms, key: counter?.key ?? '', ticket: 0 };
    const decision = LimiterDecision.of([check], [verdict], undefined, undefined, engine.rulebook.alone);
    report(engine, decision, view);
    throw ending === 'full'
      ? refusalError(call, 'QUEUE_FULL', 'its queue is full', decision)
      : refusalError(call, 'QUEUE_TIMEOUT', `no turn comes within its queue's timeout`, decision);
  }

  /** Reports the decision that ends the wait. Throws if it is a refusal. */
  private conclude(call: KeyedCall, decision: LimiterDecision): LimiterDecision {
    report(this.engine, decision, call.view);
    if (decision.allowed) return decision;
    if (decision.outcome === 'shed') throw refusalError(call, 'SHED', 'the process is overloaded', decision);
    if (decision.outcome === 'unavailable') throw refusalError(call, 'UNAVAILABLE', 'it is unavailable', decision);
    if (decision.outcome === 'blocked')
      throw refusalError(call, 'BLOCKED', 'the key is blocked without an end', decision);
    throw refusalError(call, 'NEVER_FITS', 'the cost can never fit its limit', decision);
  }

  /** Returns a function that stops listening. */
  private listen(signal: AbortSignal, onAbort: () => void): () => void {
    const listeners = this.bySignal.get(signal) ?? new Set();
    if (listeners.size === 0) signal.addEventListener('abort', this.abortAll);
    this.bySignal.set(signal, listeners.add(onAbort));
    if (signal.aborted) onAbort();
    return () => {
      if (listeners.delete(onAbort) && listeners.size === 0) signal.removeEventListener('abort', this.abortAll);
    };
  }

  private readonly abortAll = ({ target }: Event): void => {
    for (const onAbort of this.bySignal.get(target as AbortSignal) ?? []) onAbort();
  };
}

const errorOf = (code: string, message: string): Error =>
  Object.assign(new Error(message), { code: `HEADGATE_${code}` });

const refusalError = ({ rule }: KeyedCall, code: string, why: string, decision: LimiterDecision): Error =>
  Object.assign(errorOf(code, `cannot wait for rule ${quote(rule.id)}: ${why}`), { decision });

const closedError = (): Error => errorOf('CLOSED', 'the limiter was closed');
