import { andThen } from '../async/answer.js';
import { show } from '../config/field.js';
import { quote } from '../config/quote.js';
import type { Answer } from '../contract.js';
import { decideAfterLoad, meetsQueues } from '../decide/admission.js';
import { recordOf, report } from '../decide/decide.js';
import type { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import type { Visit } from '../decide/queue/in-flight.js';
import type { RequestRecord } from '../decide/record.js';
import { MOST_CALLERS } from '../rules/queueing.js';
import { Caller, WAITING, type Wish } from './caller.js';
import type { KeyedCall, KeyedCalls } from './keyed-calls.js';
import { Pace } from './pace.js';
import { wishOfCall, wishOfRequest } from './wishes.js';

/** The code and the reason of a rejection, by the wait's ending or else the decision's outcome. */
const REFUSALS: Readonly<Record<string, readonly [string, string]>> = {
  full: ['QUEUE_FULL', 'its queue is full'],
  timeout: ['QUEUE_TIMEOUT', `no turn comes within its queue's timeout`],
  shed: ['SHED', 'the process is overloaded'],
  unavailable: ['UNAVAILABLE', 'it is unavailable'],
  blocked: ['BLOCKED', 'the key is blocked without an end'],
  limited: ['NEVER_FITS', 'the cost can never fit its limit'],
};

/** Of `wait(request, options)`. A key or a cost in this place would be ignored. */
export function signalIn(options: unknown = {}): AbortSignal | undefined {
  const isObject = typeof options === 'object' && options !== null && !Array.isArray(options);
  const { signal, ...others } = (isObject ? options : {}) as { signal?: AbortSignal };
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw new TypeError(`unknown option ${show(unknown)} beside a request, expected signal`);
  if (isObject && !('aborted' in options)) return signal;
  throw new TypeError(`wait got ${show(options)}, expected a request and { signal }, or a rule's id and a key`);
}

/** The method `wait`: its signal, its report and its errors. */
export class Waits {
  private readonly pace: Pace;
  /** So that each signal has one listener however many callers share it. */
  private readonly bySignal = new WeakMap<AbortSignal, Set<() => void>>();

  constructor(
    private readonly engine: Engine,
    private readonly calls: KeyedCalls,
  ) {
    this.pace = new Pace(engine);
  }

  forRequest(record: RequestRecord, signal: AbortSignal | undefined): Promise<LimiterDecision> {
    return this.wait(record, () => wishOfRequest(record), signal);
  }

  forCall(call: KeyedCall, signal: AbortSignal | undefined): Promise<LimiterDecision> {
    const record = recordOf(this.engine, call.view, WAITING, undefined, call.counter);
    return this.wait(record, () => wishOfCall(this.engine, this.calls, call), signal);
  }

  private async wait(record: RequestRecord, wish: () => Answer<Wish>, signal?: AbortSignal): Promise<LimiterDecision> {
    const { engine } = this;
    signal?.throwIfAborted();
    if (engine.queue.isClosed) throw closedError();
    if (engine.queue.isFull) throw errorOf('QUEUE_FULL', `${MOST_CALLERS} callers are waiting already`);
    record.watch = signal && ((onAbort) => this.listen(signal, onAbort));
    let ending: Caller['ending'];
    const takeTurns = (visits: readonly Visit[]): Answer<LimiterDecision> =>
      andThen(wish(), async (known) => {
        const caller = new Caller(engine, this.pace, known);
        const unwatch = record.watch?.(caller.stay.abandon);
        for (const visit of visits) visit.pause();
        try {
          return await caller.decide();
        } finally {
          ending = caller.ending;
          unwatch?.();
          for (const visit of visits) visit.resume();
        }
      });
    const decision = await (meetsQueues(record) ? decideAfterLoad(record, takeTurns) : takeTurns([]));
    if (decision.hasLeft) throw signal?.reason;
    if (!decision.allowed && engine.queue.isClosed) throw closedError();
    report(engine, decision, record.view);
    if (decision.allowed) return decision;
    const [code, why] = REFUSALS[ending ?? decision.outcome] as [string, string];
    throw Object.assign(errorOf(code, `cannot wait for rule ${quote(decision.ruleId ?? '')}: ${why}`), { decision });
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

const closedError = (): Error => errorOf('CLOSED', 'the limiter was closed');
