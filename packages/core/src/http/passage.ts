import { andThen } from '../async/and-then.js';
import { after } from '../async/timers.js';
import { type Basis, joined } from '../decide/basis.js';
import { LimiterDecision } from '../decide/decision.js';
import type { DelayedRequests } from '../decide/delayed.js';
import { forEachSettlement, type Progress } from '../decide/settlement.js';
import type { Decision } from '../reporting/records.js';
import type { SettledResponse } from '../rules/conditions/response.js';
import { type Lifetime, passByFetch } from './fetch-response.js';

/**
 * One request's way through one mount. An adapter reports what happens to it, in whatever order it happens.
 * Each report acts once, and returns a promise only while a store is being told. None rejects.
 *
 * @example
 * if (passage.delayMs > 0 && !(await passage.waitOut(onClientLeft))) return;
 * const response = await handler();
 * await passage.respond(response);
 * await passage.finish();
 */
export interface Passage {
  /** Merged with those of earlier mounts. Leave it on the request, and send its headers. */
  readonly decision: Decision;
  /** This mount's own delay. */
  readonly delayMs: number;
  /** False if no rule needs to hear of the response, as is usual. */
  readonly followsResponse: boolean;
  /** True if a rule needs to know when the body ends, and not just how the response starts. */
  readonly followsBody: boolean;
  /** Headers that an earlier mount has set, and that this decision no longer has. */
  readonly staleHeaders: readonly string[];
  /** Response headers to remove, after `respond` has seen them. */
  readonly costHeaders: readonly string[];
  /**
   * Waits out the delay. Resolves to false if the client left, and then the handler must not run.
   * `watch` subscribes to the client's leaving, and returns a function that unsubscribes.
   */
  waitOut(watch: (onLeft: () => void) => () => void): Promise<boolean>;
  /** The response's status and headers are final, and best not sent yet. */
  respond(response: SettledResponse): Promise<void> | undefined;
  /**
   * The handler has returned, and only its body is left to send. If the client leaves, or has left, that is the end.
   */
  handOver(): Promise<void> | undefined;
  /** The handler has ended, with its body. */
  finish(): Promise<void> | undefined;
  /** The client has gone, and the handler may still be running. */
  leave(): Promise<void> | undefined;
  /** The handler will never run, and there will be no response. Reservations are freed. */
  abandon(): Promise<void> | undefined;
  /** Whether the decision goes where handlers look, given what is there. A dry run leaves another limiter's value. */
  replaces(held: unknown): boolean;
  /**
   * Carries out the whole passage with the Fetch API alone, and gives the response to send, which may be a copy.
   * `answer` runs the handler, or makes the refusal. `latest` is the decision of the last mount that the request met.
   * `lifetime` gives the runtime's context, if it has one, which is then kept until the stores have heard the end.
   */
  carryOut(
    request: Pick<Request, 'method' | 'signal'>,
    answer: () => Promise<Response | undefined>,
    latest?: () => Decision,
    lifetime?: () => Lifetime | undefined,
  ): Promise<Response | undefined>;
}

export function isDecision(value: unknown): value is Decision {
  return typeof (value as Decision | undefined)?.setCost === 'function';
}

const NO_HEADERS: readonly string[] = [];

export class MountedPassage implements Passage {
  readonly decision: LimiterDecision;
  readonly delayMs: number;
  readonly followsResponse: boolean;
  readonly staleHeaders: readonly string[];
  readonly costHeaders: readonly string[];
  private readonly own: Basis;
  private hasLeft = false;
  private hasHandedOver = false;

  constructor(
    private readonly delayed: DelayedRequests,
    own: LimiterDecision,
    earlier: Basis | undefined,
    costHeaders: readonly string[],
  ) {
    this.own = LimiterDecision.basisOf(own);
    this.decision = earlier ? LimiterDecision.of(joined(earlier, this.own)) : own;
    this.delayMs = own.delayMs;
    this.staleHeaders = earlier ? staleHeadersOf(earlier, this.decision) : NO_HEADERS;
    let names = costHeaders;
    for (const { terms } of this.own.checks) {
      const { costHeader } = terms.rule.pricing;
      // App and tenant documents are chosen for each request, so their headers are not in the mount's list.
      if (costHeader && !names.includes(costHeader)) names = [...names, costHeader];
    }
    this.costHeaders = names;
    this.followsResponse = names.length > 0 || this.own.settlements.length > 0;
  }

  get followsBody(): boolean {
    return this.own.settlements.some(
      ({ check: { terms } }) => terms.rule.pricing.reported || terms.zone.algorithm === 'concurrency',
    );
  }

  waitOut(watch: (onLeft: () => void) => () => void): Promise<boolean> {
    const stopWaiting = this.delayed.add(this.own);
    let cancel: () => void;
    let unwatch: (() => void) | undefined;
    const waited = new Promise<boolean>((resolve) => {
      cancel = after(this.delayMs, () => resolve(true));
      unwatch = watch(() => resolve(false));
    });
    return waited.then((stayed) => {
      stopWaiting();
      cancel();
      unwatch?.();
      return stayed || andThen(this.abandon(), () => false);
    });
  }

  replaces(held: unknown): boolean {
    return held === undefined || held === null || isDecision(held) || this.decision.results.some((it) => !it.dryRun);
  }

  carryOut(
    request: Pick<Request, 'method' | 'signal'>,
    answer: () => Promise<Response | undefined>,
    latest = (): Decision => this.decision,
    lifetime?: () => Lifetime | undefined,
  ): Promise<Response | undefined> {
    return passByFetch(this, request, answer, latest, lifetime);
  }

  respond(response: SettledResponse): Progress {
    if (this.costHeaders.length > 0)
      for (const it of LimiterDecision.basisOf(this.decision).settlements) it.observe(response);
    return forEachSettlement(this.own.settlements, (it) => it.respond(response));
  }

  handOver(): Progress {
    this.hasHandedOver = true;
    return this.hasLeft ? this.finish() : undefined;
  }

  finish(): Progress {
    return forEachSettlement(this.own.settlements, (it) => it.finish());
  }

  leave(): Progress {
    this.hasLeft = true;
    const left = forEachSettlement(this.own.settlements, (it) => it.leave());
    return this.hasHandedOver ? this.finish() : left;
  }

  abandon(): Progress {
    return forEachSettlement(LimiterDecision.basisOf(this.decision).settlements, (it) => it.cancel());
  }

  fail(): void {
    for (const settlement of this.own.settlements) settlement.fail();
  }
}

function staleHeadersOf(earlier: Basis, { headers }: Decision): string[] {
  return Object.keys(LimiterDecision.of(earlier).headers).filter((name) => !(name in headers));
}
