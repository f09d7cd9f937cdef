import { Field, show } from '../config/field.js';
import type { LimiterOptions } from '../config/option-types.js';
import type { Store } from '../contract.js';
import { Engine } from '../decide/engine.js';
import { Selection } from '../decide/selection.js';
import { PUBLIC_EVENTS } from '../reporting/events.js';
import type { Decision } from '../reporting/records.js';
import { explain } from './explain.js';
import { type Gate, MountingGate } from './gate.js';
import { KeyedCalls } from './keyed-calls.js';
import type { Limiter } from './limiter-types.js';
import { warnIfMadeInHandler } from './made-in-handler.js';
import { type Operations, operationsFor } from './operations.js';
import { Overrides } from './overrides.js';
import { Pace } from './pace.js';
import { adjust, usageOf } from './usage.js';
import { WaitingRoom } from './waiting-room.js';

/** A registered symbol, so that a limiter from the CommonJS build works with an adapter from the ES module one. */
const INTERNALS = Symbol.for('headgate.limiter');

interface Internals {
  readonly gate: Gate;
  readonly operations: Operations;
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
  const waitingRoom = new WaitingRoom(keyed, new Pace(engine));
  const overrides = new Overrides(engine);
  const selection = new Selection(engine, { global: true }, false);
  const syncSelection = new Selection(engine, { global: true }, true);

  const limiter: Limiter<Req> = {
    check(request = {}) {
      try {
        return Promise.resolve<Decision>(selection.decide(request, undefined));
      } catch (error) {
        return Promise.reject(error);
      }
    },
    checkSync(request = {}) {
      if (!engine.stores.primary.guarded.synchronous)
        throw new TypeError('checkSync needs a synchronous store: use check');
      return syncSelection.decide(request, undefined) as Decision;
    },
    consume: async (id, key, options): Promise<Decision> => keyed.consume(keyed.subject(id, key, options)),
    wait: async (id, key, options) => waitingRoom.wait(keyed.subject(id, key, options), options?.signal),
    peek: async (id, key, options): Promise<Decision> => keyed.peek(keyed.subject(id, key, options)),
    usage: async (id, key, options) => usageOf(engine, keyed.subject(id, key, options)),
    adjust: async (id, key, units, options) => adjust(engine, keyed.subject(id, key, options), units),
    block: async (id, key, duration, options) => keyed.block(keyed.subject(id, key, options), duration),
    unblock: async (id, key, options) => keyed.amend(keyed.subject(id, key, options), 'unblock'),
    reset: async (id, key, options) => keyed.amend(keyed.subject(id, key, options), 'reset'),
    resetAll: () => engine.stores.resetRules(engine.rulebook.everyName()),
    explain: (request = {}) => explain(engine, request),
    setRules(rules, document) {
      engine.rulebook.set(rules, document);
      engine.warnOfUnreachableDocuments();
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
      engine.stores.primary.guarded.ready(new Set(engine.rulebook.everyRule().map(({ zone }) => zone.algorithm))),
    close() {
      waitingRoom.close();
      return engine.stores.close();
    },
  };
  const internals: Internals = {
    gate: new MountingGate(engine, limiter as Limiter),
    operations: operationsFor(engine, overrides),
    madeInHandler: warnIfMadeInHandler(engine.settings.store, (code, message) => engine.reporter.warn(code, message)),
  };
  return Object.defineProperty(limiter, INTERNALS, { value: internals });
}
