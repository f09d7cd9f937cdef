import type { SettledResponse } from '../conditions/response.js';
import { type Decision, Ruling } from '../decision/decision.js';
import { forEachTab, type Progress } from '../decision/tab.js';
import type { Engine } from '../engine/engine.js';
import { after } from '../limiter/timers.js';
import type { Claim } from '../planning/claim.js';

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
  /** The handler has returned, and only its body is left to send. If the client leaves, or has left, that is the end. */
  handOver(): Promise<void> | undefined;
  /** The handler has ended, with its body. */
  finish(): Promise<void> | undefined;
  /** The client has gone, and the handler may still be running. */
  leave(): Promise<void> | undefined;
  /** The handler will never run, and there will be no response. */
  abandon(): Promise<void> | undefined;
}

const NO_HEADERS: readonly string[] = [];

export class MountedPassage implements Passage {
  readonly decision: Ruling;
  readonly delayMs: number;
  readonly followsResponse: boolean;
  readonly staleHeaders: readonly string[];
  readonly costHeaders: readonly string[];
  private readonly claims: readonly Claim[];
  private hasLeft = false;
  private hasHandedOver = false;

  constructor(
    private readonly engine: Engine,
    own: Ruling,
    earlier: Ruling | undefined,
    costHeaders: readonly string[],
  ) {
    this.claims = Ruling.openClaimsOf(own);
    this.decision = earlier
      ? Ruling.of([...Ruling.claimsOf(earlier), ...Ruling.claimsOf(own)], Ruling.lookupsOf(own))
      : own;
    this.delayMs = own.delayMs;
    this.staleHeaders = earlier
      ? Object.keys(earlier.headers).filter((name) => !(name in this.decision.headers))
      : NO_HEADERS;
    this.costHeaders = costHeaders;
    this.followsResponse = costHeaders.length > 0;
    for (const { rule, tab } of this.claims) {
      const { costHeader } = rule.pricing;
      // App and tenant documents are chosen for each request, so their headers are not in the mount's list.
      if (costHeader && !this.costHeaders.includes(costHeader)) this.costHeaders = [...this.costHeaders, costHeader];
      if (tab || costHeader) this.followsResponse = true;
    }
  }

  get followsBody(): boolean {
    return this.claims.some(({ rule, tab }) => tab && (rule.pricing.reported || rule.zone.algorithm === 'concurrency'));
  }

  waitOut(watch: (onLeft: () => void) => () => void): Promise<boolean> {
    const stopWaiting = this.engine.delayed.add(this.claims);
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
      if (!stayed) this.abandon();
      return stayed;
    });
  }

  respond(response: SettledResponse): Progress {
    if (this.costHeaders.length > 0) for (const { tab } of Ruling.claimsOf(this.decision)) tab?.observe(response);
    return forEachTab(this.claims, (tab) => tab.respond(response));
  }

  handOver(): Progress {
    this.hasHandedOver = true;
    return this.hasLeft ? this.finish() : undefined;
  }

  finish(): Progress {
    return forEachTab(this.claims, (tab) => tab.finish());
  }

  leave(): Progress {
    this.hasLeft = true;
    const left = forEachTab(this.claims, (tab) => tab.leave());
    return this.hasHandedOver ? this.finish() : left;
  }

  abandon(): Progress {
    return forEachTab(Ruling.claimsOf(this.decision), (tab) => tab.finish());
  }
}
