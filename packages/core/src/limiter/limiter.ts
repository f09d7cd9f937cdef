import { Field, show } from '../config/field.js';
import type { LimiterOptions } from '../config/option-types.js';
import type { Store } from '../contract.js';
import { decideInTurn } from '../decide/admission.js';
import { recordOf } from '../decide/decide.js';
import type { LimiterDecision } from '../decide/decision.js';
import { Engine } from '../decide/engine.js';
import { wakeEveryLine } from '../decide/queue/lines.js';
import type { Manner, RequestRecord } from '../decide/record.js';
import { selectionOf } from '../decide/selection.js';
import { decideWithWayIn } from '../decide/way-in.js';
import { AdmittedCall, type OutboundCall } from '../http/outbound.js';
import { PUBLIC_EVENTS } from '../reporting/events.js';
import type { Decision } from '../reporting/records.js';
import type { CheckRequest } from '../request/check-request.js';
import { RequestView } from '../request/view.js';
import { WAITING } from './caller.js';
import { explain } from './explain.js';
import { type Gate, MountingGate } from './gate.js';
import { CONSUMING, decideCall, KeyedCalls, PEEKING } from './keyed-calls.js';
import type { Limiter, WaitOptions } from './limiter-types.js';
import { warnIfMadeInHandler } from './made-in-handler.js';
import { type Operations, operationsFor } from './operations.js';
import { Overrides } from './overrides.js';
import { adjust, allowanceOf, usageOf } from './usage.js';
import { signalIn, Waits } from './wait.js';

/** A registered symbol, so that a limiter from the CommonJS build works with an adapter from the ES module one. */
const INTERNALS = Symbol.for('headgate.limiter');

interface Internals {
  readonly gate: Gate;
  readonly operations: Operations;
  outboundCall(admitted: Decision): OutboundCall;
  /** Says that the limiter was made while a request was being served. */
  madeInHandler(): void;
}

export function internalsOf(value: unknown): Internals | undefined {
  return (value as { [INTERNALS]?: Internals } | null | undefined)?.[INTERNALS];
}

/**
 * Makes a limiter. Throws a `ConfigError` that lists all that is wrong with the options.
 *
 * @example
 * const limiter = createLimiter({
 *   store: memoryStore(),
 *   rules: [{ id: 'login', match: { method: 'POST', path: '/login' }, limit: 5, window: '15m' }],
 * });
 */
export function createLimiter<Req = unknown, Id extends string = string, Attribute extends string = string>(
  options: LimiterOptions<Req, Id, Attribute> & { store: Store },
): Limiter<Req, Id, Attribute> {
  return buildLimiter(options, undefined);
}

export function buildLimiter<Req>(options: unknown, defaultStore: (() => Store) | undefined): Limiter<Req> {
  const engine = new Engine(options, defaultStore);
  const keyed = new KeyedCalls(engine);
  const waits = new Waits(engine, keyed);
  const overrides = new Overrides(engine);
  const checking: Manner = { ...CONSUMING, mode: engine.settings.mode };
  const checkingAtOnce: Manner = { ...checking, isSync: true };
  let selection = selectionOf(engine, { global: true });
  const recordFor = (request: CheckRequest, manner: Manner): RequestRecord => {
    selection = selection.current();
    return recordOf(engine, new RequestView(request, engine.context, undefined), manner, selection, undefined);
  };

  const limiter: Limiter<Req> = {
    check(request = {}) {
      try {
        const record = recordFor(request, checking);
        return Promise.resolve(engine.findTry ? decideWithWayIn(record) : decideInTurn(record)) as Promise<Decision>;
      } catch (error) {
        return Promise.reject(error);
      }
    },
    checkSync(request = {}) {
      if (!engine.stores.primary.guarded.synchronous)
        throw new TypeError('checkSync needs a synchronous store: use check');
      return decideInTurn(recordFor(request, checkingAtOnce)) as Decision;
    },
    consume: async (id, key, options) => decideCall(engine, keyed.read(id, key, options), CONSUMING) as Decision,
    async wait(first: CheckRequest | string = {}, second?: unknown, options?: WaitOptions) {
      const waited =
        typeof first === 'object' && first !== null
          ? waits.forRequest(recordFor(first, WAITING), signalIn(second))
          : waits.forCall(keyed.read(first, second, options), options?.signal);
      return waited as Promise<Decision>;
    },
    peek: async (id, key, options) => decideCall(engine, keyed.read(id, key, options), PEEKING) as Decision,
    usage: async (id, key, options) => usageOf(engine, await allowanceOf(engine, keyed.read(id, key, options))),
    adjust: async (id, key, units, options) => adjust(engine, keyed.read(id, key, options), units),
    block: async (id, key, duration, options) => keyed.block(keyed.read(id, key, options), duration),
    unblock: async (id, key, options) => keyed.amend(keyed.read(id, key, options), 'unblock'),
    reset: async (id, key, options) => keyed.amend(keyed.read(id, key, options), 'reset'),
    resetAll: () => engine.stores.resetRules(engine.rulebook.everyName()),
    explain: (request = {}) => explain(engine, request),
    setRules(rules, document) {
      engine.rulebook.set(rules, document);
      engine.warnOfUnreachableDocuments();
      for (const id of engine.queue.shedders.keys())
        if (!engine.rulebook.find(id)?.isAdaptive) engine.queue.shedders.delete(id);
      wakeEveryLine();
    },
    setOverrides: (entries) => overrides.setAll(entries),
    on(event, listener) {
      const name = new Field(event, ['event']);
      if (!PUBLIC_EVENTS.includes(event)) name.expected(`one of ${PUBLIC_EVENTS.join(', ')}`);
      name.throwIfBad();
      if (typeof listener !== 'function') throw new TypeError(`the listener is ${show(listener)}, expected a function`);
      return engine.reporter.events.on(event, listener as (event: unknown) => unknown);
    },
    ready: () =>
      engine.stores.primary.guarded.ready(
        new Set(engine.rulebook.everyRule().flatMap((it) => (it.isAdaptive ? [] : it.zone.algorithm))),
      ),
    close() {
      engine.queue.close();
      engine.lookupDeadlines.close();
      return engine.stores.close();
    },
  };
  const internals: Internals = {
    gate: new MountingGate(engine, limiter as Limiter),
    operations: operationsFor(engine, overrides),
    outboundCall: (admitted) => new AdmittedCall(engine, admitted as unknown as LimiterDecision),
    madeInHandler: warnIfMadeInHandler(engine.settings.store, (code, message) => engine.reporter.warn(code, message)),
  };
  return Object.defineProperty(limiter, INTERNALS, { value: internals });
}
