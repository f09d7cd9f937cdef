import { IS_WORKERD } from '../async/timers.js';
import { quote } from '../config/quote.js';
import { ALL_OR_NOTHING, type Answer, PEEK } from '../contract.js';
import { report } from '../decide/decide.js';
import type { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import { lineCount, lineName, MOST_CALLERS, type Waiter } from '../decide/queue.js';
import type { Manner } from '../decide/record.js';
import { RequestView } from '../request/view.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import { variantOf } from '../rules/terms.js';
import { decideCall, type KeyedCall, type KeyedCalls } from './keyed-calls.js';
import { Pace, slotNapMs } from './pace.js';

/** A long wait is cut into these, so that a raised limit, or a reset in another process, is noticed. */
const LONGEST_NAP_MS = 1000;
/** With thousands of lines the naps are longer, up to this. */
const LONGEST_CROWDED_NAP_MS = 10_000;

const ASKING: Manner = { mode: ALL_OR_NOTHING, isSync: false, isQuiet: true, isWaiter: true };
const LOOKING: Manner = { ...ASKING, mode: PEEK };

/** The method `wait`. Its callers take turns in the queue, and the first in each line asks until it is admitted. */
export class Waits {
  private readonly pace: Pace;
  private readonly patientRules = new WeakMap<CompiledRule, CompiledRule>();
  /** So that each signal has one listener however many callers share it. */
  private readonly bySignal = new WeakMap<AbortSignal, Set<Waiter>>();
  private isClosed = false;

  constructor(
    private readonly engine: Engine,
    private readonly calls: KeyedCalls,
  ) {
    this.pace = new Pace(engine);
  }

  async wait(call: KeyedCall, signal: AbortSignal | undefined): Promise<LimiterDecision> {
    const { engine, pace } = this;
    signal?.throwIfAborted();
    if (this.isClosed) throw closedError();
    const line = lineName(call.rule, call.counter?.key);
    const waiter = engine.queue.joinLine(line);
    if (!waiter) throw errorOf('QUEUE_FULL', `${MOST_CALLERS} callers are waiting already`);
    const stopListening = signal && this.listen(signal, waiter);
    try {
      if (waiter.ahead) await waiter.turn();
      for (let nappedMs = 0; ; ) {
        waiter.throwIfInterrupted();
        let waitMs = pace.holdsBack(line) ? await pace.waitMs(line) : 0;
        if (waitMs === 0) {
          const answer = this.ask(call, ASKING);
          let decision = answer instanceof Promise ? await answer : answer;
          if (decision.allowed && engine.stores.primary.canFail) decision = await pace.note(line, decision);
          if (decision.delayMs > 0 && !(await this.outlastsDelay(call, decision, waiter))) continue;
          if (decision.retryAfterMs === undefined) return this.conclude(call, decision);
          waiter.wasRefused(decision.checks[0], decision.verdicts[0]);
          waitMs = decision.retryAfterMs;
        }
        const napMs = this.napMs(call.rule, waitMs, nappedMs);
        nappedMs += napMs;
        const isWoken = await waiter.sleep(napMs, true);
        const pauseMs = isWoken ? pace.pauseMs(line, call.rule) : 0;
        if (pauseMs > 0) await waiter.sleep(pauseMs, false);
      }
    } finally {
      stopListening?.();
      engine.queue.leave(waiter);
    }
  }

  close(): void {
    this.isClosed = true;
    this.engine.queue.interruptLines(closedError);
  }

  /** A refusal is not counted, blocked or logged, since the caller will ask again. */
  private ask({ rule: { id }, counter, view }: KeyedCall, manner: Manner): Answer<LimiterDecision> {
    const current = this.calls.rule(id);
    // To skip the rule would let the whole queue go at once.
    const onStoreFailure = current.onStoreFailure === 'closed' ? 'closed' : 'fallback';
    const rule =
      this.patientRules.get(current) ?? variantOf(current, { blockMs: 0, countRefused: false, onStoreFailure });
    this.patientRules.set(current, rule);
    // A new view, so that the rule's functions run again.
    const afresh = new RequestView(view.request, view.context, undefined);
    const cost = manner.mode.peek ? 0 : counter?.cost;
    return decideCall(this.engine, { rule, counter: counter && { ...counter, rule, cost }, view: afresh }, manner);
  }

  /** A release in this process ends a nap. The naps only notice other changes, at about 1,000 a second in all. */
  private napMs({ zone }: CompiledRule, waitMs: number, nappedMs: number): number {
    const leastMs = Math.min(lineCount(), LONGEST_CROWDED_NAP_MS);
    if (zone.algorithm !== 'concurrency') return Math.min(waitMs, Math.max(LONGEST_NAP_MS, leastMs));
    const isUnheard = this.engine.stores.primary.canFail || IS_WORKERD;
    return Math.max(isUnheard ? slotNapMs(nappedMs) : LONGEST_NAP_MS, leastMs);
  }

  /**
   * Waits out a leaky bucket's delay, and says whether the admission still holds. Any process may have blocked the key
   * meanwhile. The caller keeps the head of its line, so a block voids one admission and not a queue of them.
   */
  private async outlastsDelay(call: KeyedCall, decision: LimiterDecision, waiter: Waiter): Promise<boolean> {
    let holds = false;
    try {
      await waiter.sleep(decision.delayMs, false);
      const { outcome, limit } = await this.ask(call, LOOKING);
      waiter.throwIfInterrupted();
      holds = outcome !== 'blocked' && outcome !== 'unavailable' && limit !== 0;
      return holds;
    } finally {
      if (holds) for (const lease of decision.leases ?? []) lease.begin();
      else await decision.cancel();
    }
  }

  /** Reports the decision that ends the wait. Throws if it is a refusal. */
  private conclude({ rule, view }: KeyedCall, decision: LimiterDecision): LimiterDecision {
    report(this.engine, decision, view);
    if (decision.allowed) return decision;
    const [code, why] =
      decision.outcome === 'unavailable'
        ? ['UNAVAILABLE', 'it is unavailable']
        : decision.outcome === 'blocked'
          ? ['BLOCKED', 'the key is blocked without an end']
          : ['NEVER_FITS', 'the cost can never fit its limit'];
    throw Object.assign(errorOf(code, `cannot wait for rule ${quote(rule.id)}: ${why}`), { decision });
  }

  /** Returns a function that stops listening. */
  private listen(signal: AbortSignal, waiter: Waiter): () => void {
    const waiters = this.bySignal.get(signal) ?? new Set();
    if (waiters.size === 0) signal.addEventListener('abort', this.abortAll);
    this.bySignal.set(signal, waiters.add(waiter));
    return () => {
      if (waiters.delete(waiter) && waiters.size === 0) signal.removeEventListener('abort', this.abortAll);
    };
  }

  private readonly abortAll = ({ target }: Event): void => {
    const signal = target as AbortSignal;
    for (const waiter of this.bySignal.get(signal) ?? []) waiter.interrupt(signal.reason);
  };
}

const errorOf = (code: string, message: string): Error =>
  Object.assign(new Error(message), { code: `HEADGATE_${code}` });

const closedError = (): Error => errorOf('CLOSED', 'the limiter was closed');
