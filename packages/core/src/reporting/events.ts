import type { Decision, RuleResult } from './records.js';

/** One rule's result, and the request that it is about. */
export interface RuleEvent extends RuleResult {
  readonly client: string | undefined;
  readonly method: string | undefined;
  readonly path: string | undefined;
  readonly host: string | undefined;
  /** Set for a request that is shed, whose `key` is then its value of `fairBy`. */
  readonly priority?: number;
}

/** It had its `turn`, or lost its place: to the `timeout`, as the queue was `full`, as its client `left`, or to `close`. */
export type WaitEnding = 'turn' | 'timeout' | 'full' | 'left' | 'closed';

/** A request, or a caller of `wait`, has left a rule's queue. */
export interface WaitEvent {
  readonly ruleId: string;
  readonly priority: number;
  readonly waitedMs: number;
  readonly ending: WaitEnding;
}

export interface FailureEvent {
  readonly kind: 'store' | 'lookup';
  readonly ruleId: string;
  /** What the rule did about it. `default`: it went without an anchor, a priority or a `fairBy`. `lost`: a settlement did not reach the store. */
  readonly policy: 'open' | 'closed' | 'fallback' | 'default' | 'lost';
  readonly dryRun: boolean;
  readonly error: Error;
}

/** A charge has taken a key's count to a share of its limit that the rule's `notifyAt` names. */
export interface ThresholdEvent {
  readonly ruleId: string;
  readonly fraction: number;
  readonly used: number;
  readonly limit: number;
  /** Under `window: 'never'`, the last time that a `Date` holds. */
  readonly resetsAt: Date;
  /** As results show it. */
  readonly key: string;
  /** The key's raw values. They are never logged. */
  readonly values: readonly unknown[];
}

export interface WarningEvent {
  /** Explained in docs/warnings.md. */
  readonly code: string;
  readonly message: string;
}

/**
 * What a limiter's listeners receive, by event.
 *
 * @example
 * limiter.on('refused', ({ ruleId, client, dryRun }) => audit.write({ ruleId, client, dryRun }));
 */
export interface LimiterEvents {
  /** Once for each rule that refuses, or would in a dry run. */
  refused: RuleEvent;
  delayed: RuleEvent;
  waited: WaitEvent;
  failure: FailureEvent;
  warning: WarningEvent;
  decision: Decision;
  threshold: ThresholdEvent;
}

export interface StoreCall {
  readonly elapsedMs: number;
  readonly failed: boolean;
}

/** A call of `block`. */
export interface BlockEvent {
  readonly ruleId: string;
  readonly key: string;
  readonly ms: number;
}

/** A request has met a second mount, so that two decisions have become one. */
export interface JoinEvent {
  readonly earlier: Decision;
  readonly later: Decision;
  readonly joined: Decision;
}

interface Events extends LimiterEvents {
  block: BlockEvent;
  join: JoinEvent;
  storeCall: StoreCall;
}

export const PUBLIC_EVENTS = ['refused', 'delayed', 'waited', 'failure', 'warning', 'decision', 'threshold'];

type Listeners = { [Name in keyof Events]: readonly ((event: Events[Name]) => unknown)[] };

export class Emitter {
  /** Replaced and never modified, so a listener may unsubscribe while it runs. */
  readonly listeners: Listeners = {
    refused: [],
    delayed: [],
    waited: [],
    failure: [],
    warning: [],
    decision: [],
    threshold: [],
    storeCall: [],
    block: [],
    join: [],
  };

  constructor(private readonly onListenerError: (name: string, thrown: unknown) => void) {}

  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): () => void {
    const listeners = this.listeners as Record<Name, readonly unknown[]>;
    listeners[name] = [...listeners[name], listener];
    return () => {
      listeners[name] = listeners[name].filter((other) => other !== listener);
    };
  }

  emit<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    for (const listener of this.listeners[name]) {
      try {
        const returned = listener(event) as Partial<PromiseLike<unknown>> | undefined;
        returned?.then?.(undefined, (thrown) => this.onListenerError(name, thrown));
      } catch (thrown) {
        this.onListenerError(name, thrown);
      }
    }
  }
}
