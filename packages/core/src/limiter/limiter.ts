import { Field, show } from '../config/field.js';
import type { LimiterOptions } from '../config/option-types.js';
import type { Decision } from '../decision/decision.js';
import { Engine } from '../engine/engine.js';
import { Lane } from '../engine/lane.js';
import { type Gate, MountingGate } from '../mounting/gate.js';
import { PUBLIC_EVENTS } from '../reporting/events.js';
import type { Store } from '../store/contract.js';
import { explain } from './explain.js';
import { KeyedCalls } from './keyed-calls.js';
import type { Limiter } from './limiter-types.js';
import { type Operations, operationsFor } from './operations.js';
import { WaitingRoom } from './waiting-room.js';

/** A registered symbol, so that a limiter from the CommonJS build works with an adapter from the ES module one. */
const INTERNALS = Symbol.for('headgate.limiter');

interface Internals {
  readonly gate: Gate;
  readonly operations: Operations;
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
export function createLimiter<Req = unknown>(options: LimiterOptions<Req> & { store: Store }): Limiter<Req> {
  return buildLimiter(options, undefined);
}

export function buildLimiter<Req>(options: unknown, defaultStore: (() => Store) | undefined): Limiter<Req> {
  const engine = new Engine(options, defaultStore);
  const keyed = new KeyedCalls(engine);
  const waitingRoom = new WaitingRoom(keyed);
  const lane = new Lane(engine, { global: true }, false);
  const syncLane = new Lane(engine, { global: true }, true);

  const limiter: Limiter<Req> = {
    check(request = {}) {
      try {
        return Promise.resolve(lane.decide(request));
      } catch (error) {
        return Promise.reject(error);
      }
    },
    checkSync(request = {}) {
      if (!engine.primary.store.synchronous) throw new TypeError('checkSync needs a synchronous store: use check');
      return syncLane.decide(request) as Decision;
    },
    consume: async (id, key, options) => keyed.consume(keyed.subject(id, key, options)),
    wait: async (id, key, options) => waitingRoom.wait(keyed.subject(id, key, options), options?.signal),
    peek: async (id, key, options) => keyed.peek(keyed.subject(id, key, options)),
    block: async (id, key, duration) => keyed.block(keyed.subject(id, key), duration),
    unblock: async (id, key) => keyed.amend(keyed.subject(id, key), 'unblock'),
    reset: async (id, key) => keyed.amend(keyed.subject(id, key), 'reset'),
    explain: (request = {}) => explain(engine, request),
    setRules(rules, document) {
      engine.rulebook.set(rules, document);
      engine.warnOfUnreachableDocuments();
    },
    on(event, listener) {
      const name = new Field(event, ['event']);
      if (!PUBLIC_EVENTS.includes(event)) name.expected(`one of ${PUBLIC_EVENTS.join(', ')}`);
      name.throwIfBad();
      if (typeof listener !== 'function') throw new TypeError(`the listener is ${show(listener)}, expected a function`);
      return engine.reporter.events.on(event, listener as (event: unknown) => unknown);
    },
    close() {
      waitingRoom.close();
      return engine.close();
    },
  };
  const internals: Internals = {
    gate: new MountingGate(engine, limiter as Limiter),
    operations: operationsFor(engine),
  };
  return Object.defineProperty(limiter, INTERNALS, { value: internals });
}
