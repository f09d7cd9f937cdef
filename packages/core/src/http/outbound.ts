import type { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import { bareChecks } from '../decide/key-counters.js';
import { type Progress, progressOf } from '../decide/lease.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import { followed } from './read-ahead.js';

const isSlot = ({ terms }: RuleCheck): boolean => terms.zone.algorithm === 'concurrency';

/**
 * A call to another server that `wait` has admitted.
 *
 * @example
 * const response = await fetch(url);
 * if (response.status === 429) await call.pause(1000);
 * return call.answered(response);
 */
export interface OutboundCall {
  /**
   * Blocks its keys, but spares the rules for all hosts if the host has one of its own. Resolves to whether the next such
   * call will be held back.
   */
  pause(ms: number): Promise<boolean>;
  /** Settles its costs, so that one which is reported afterwards counts at once. Its slots follow the body that it gives. */
  answered(response: Response): Promise<Response>;
  /** The other side may have done the work of a call that was aborted, so its reserve stays. */
  failed(wasAborted: boolean): Progress;
}

export class AdmittedCall implements OutboundCall {
  constructor(
    private readonly engine: Engine,
    private readonly decision: LimiterDecision,
  ) {}

  async answered(response: Response): Promise<Response> {
    const { leases = [] } = this.decision;
    const leaseMs = leases.flatMap(({ charges }) => charges.flatMap((it) => (it.isSlot ? it.check.terms.leaseMs : [])));
    const copy = leaseMs.length > 0 ? followed(response, Math.min(...leaseMs), this.settle) : undefined;
    await progressOf(leases, (lease) => {
      void lease.respond(response);
      return lease.only((check) => !copy || !isSlot(check)).end('answered');
    });
    return copy ?? response;
  }

  failed(wasAborted: boolean): Progress {
    return progressOf(this.decision.leases ?? [], (lease) => {
      void lease.handOver();
      return lease.end(wasAborted ? 'left' : 'threw');
    });
  }

  async pause(ms: number): Promise<boolean> {
    const enforced = this.decision.checks.filter(({ terms }) => terms.role === 'enforced' && !terms.rule.isAdaptive);
    const ofHost = enforced.filter(({ terms }) => tellsHostsApart(terms.rule));
    const paused = ms === 0 ? [] : ofHost.length > 0 ? ofHost : enforced;
    // The call has been made, so its response matters more than a store's failure.
    const blocks = await Promise.allSettled(paused.map((check) => this.block(check, ms)));
    return enforced.length > 0 && blocks.every(({ status }) => status === 'fulfilled');
  }

  /** A closure in `answered` would keep its body from being collected. */
  private readonly settle = (): Promise<void> => this.decision.settle();

  private async block({ terms: { rule }, key }: RuleCheck, ms: number): Promise<void> {
    const { stores, context, reporter } = this.engine;
    await stores.amendKey(bareChecks(rule, key, context), 'block', ms);
    reporter.events.emit('block', { ruleId: rule.id, key: String(key), ms });
  }
}

function tellsHostsApart({ key, applies }: CompiledRule): boolean {
  if (key.alternatives.some((names) => names.includes('host'))) return true;
  return applies?.requirements.some((any) => any.every(({ source }) => source.name.startsWith('host'))) === true;
}
