import { type CheckRequest, createLimiter, type Limiter, type LimiterOptions, type Rule } from '@headgate/core';
import { operationsOf, type RuleSummary } from '@headgate/core/internal';
import { memoryStore } from '@headgate/memory';
import { parsePolicy } from '@headgate/policy';
import { blaming } from './failure.js';
import type { Source } from './input/source.js';

export type Values = Record<string, string | string[]>;

/** The limiter's options, which are not in a policy file, and what requests have unless they say otherwise. */
export interface TrialOptions extends Pick<LimiterOptions, 'combine' | 'trustProxy' | 'ipHeader' | 'ipv6Prefix'> {
  readonly document: string;
  readonly host?: string;
  readonly header?: Values;
  readonly attr?: Values;
}

/** Warnings that reports give in their own words. */
const SUPERSEDED_WARNINGS = ['HEADGATE_MISSING_KEY', 'HEADGATE_NO_CLIENT_ADDRESS'];
const PROXY_ADVICE = 'requests came through a proxy, so its clients shared counters. Name it with --trust-proxy';

/** A policy in a limiter of its own, on a clock that the command sets. */
export class Trial {
  now = Date.now();
  readonly limiter: Limiter;
  readonly rules: readonly Rule[];
  /** In the order of `rules`. */
  readonly summaries: readonly RuleSummary[];
  readonly warnings: string[] = [];
  /** A note for each rule that met an attribute which it could not use. */
  readonly badValues = new Map<string, string>();
  latestFailure: Error | undefined;
  private readonly document: string;
  private readonly headers: Values | undefined;
  private readonly attributes: Values | undefined;

  static async open(source: Source, options: TrialOptions): Promise<Trial> {
    return new Trial(source.name, await source.bytes(), options);
  }

  private constructor(file: string, bytes: Uint8Array, options: TrialOptions) {
    const { document, host, header, attr, combine, trustProxy, ipHeader, ipv6Prefix } = options;
    const settings = { combine, trustProxy, ipHeader, ipv6Prefix, clock: () => this.now };
    this.limiter = blaming(undefined, () => {
      const limiter = createLimiter({ ...settings, store: memoryStore(), logger: false });
      limiter.setRules([], document);
      return limiter;
    });
    this.rules = blaming(file, () => parsePolicy(bytes, { document }).rules);
    this.document = document;
    this.limiter.setRules(runnable(this.rules), document);
    this.summaries = operationsOf(this.limiter)?.describe(document) ?? [];
    this.limiter.on('warning', ({ code, message }) => {
      if (SUPERSEDED_WARNINGS.includes(code)) return;
      this.warnings.push(code === 'HEADGATE_UNTRUSTED_PROXY' ? PROXY_ADVICE : message);
    });
    this.limiter.on('failure', ({ ruleId, policy, error }) => {
      this.latestFailure = error;
      const result =
        policy === 'default'
          ? 'it counted as missing'
          : policy === 'open'
            ? 'the rule was skipped'
            : 'the request failed';
      this.badValues.set(ruleId, `${ruleId}: ${error.message}, so ${result}`);
    });
    const [, scope, id = ''] = /^(app|tenant):(.*)$/s.exec(document) ?? [];
    this.headers = host === undefined ? header : { ...header, host };
    this.attributes = scope ? { [scope]: id, ...attr } : attr;
  }

  /** They judge the load of a running process, and here they would measure this command's. */
  leaveOutAdaptive(): void {
    const others = runnable(this.rules).filter((_, index) => !isAdaptive(this.summaries[index]));
    this.limiter.setRules(others, this.document);
  }

  /** Adds the headers and attributes of the command line. */
  complete(request: CheckRequest & { headers?: Values }): CheckRequest {
    if (!this.headers && !this.attributes) return request;
    return {
      ...request,
      headers: { ...this.headers, ...request.headers },
      attributes: { ...this.attributes, ...request.attributes },
    };
  }
}

export function isAdaptive(summary: RuleSummary | undefined): boolean {
  return summary?.algorithm === 'adaptive';
}

function runnable(rules: readonly Rule[]): Rule[] {
  return withIds(rules).map(withLongLease);
}

/** A limiter with a store needs ids, so a rule without one is named by its place. */
function withIds(rules: readonly Rule[]): Rule[] {
  const taken = new Set(rules.map(({ id }) => id));
  return rules.map((rule, index) => {
    let id = `rule-${index + 1}`;
    while (taken.has(id)) id += '_';
    return { id, ...rule };
  });
}

/** Slots are renewed by real timers, which a trial's clock outruns. */
function withLongLease(rule: Rule): Rule {
  return rule.algorithm?.trim().toLowerCase() === 'concurrency' ? { ...rule, lease: '365d' } : rule;
}
