import type { Answer } from '../contract.js';
import { recordAgain, recordOf, waitForLookups } from '../decide/decide.js';
import type { Engine } from '../decide/engine.js';
import type { RequestRecord, Turn } from '../decide/record.js';
import { selectChecks } from '../decide/select.js';
import { retryAfterMsOf } from '../decide/verdict.js';
import { RequestView } from '../request/view.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import type { Wish } from './caller.js';
import type { KeyedCall, KeyedCalls } from './keyed-calls.js';

const AS_THEY_ARE: Turn = { checkFor: (check) => check };

/** Of `wait(request)`. As for any request, its functions run once. */
export function wishOfRequest(request: RequestRecord): Answer<Wish> {
  const record = recordAgain(request, request.manner, AS_THEY_ARE);
  selectChecks(record);
  if (record.pending) return waitForLookups(record, record.pending).then(() => wishOfRequest(record));
  const checks = record.checks.filter(({ terms }) => terms.role === 'enforced');
  const first = record.error || checks.some(neverFits) ? undefined : firstAmong(checks);
  return {
    first: first && { rule: first.terms.rule, key: first.key, cost: first.terms.need },
    checks: checks.length > 1 ? checks : [],
    view: silent(record.view),
    record: (manner) => recordOf(record.engine, record.view, manner, record.selection?.current(), undefined),
  };
}

/** Of `wait(id, key)`. Its functions run again at each ask, and it does not wait for them to take its place. */
export function wishOfCall(engine: Engine, calls: KeyedCalls, { rule, counter, view }: KeyedCall): Wish {
  const { reserve, cost } = rule.pricing;
  const ofPlace = silent(view);
  const units = counter?.cost ?? (reserve ?? cost)?.read(ofPlace, UNDER_CLEANED_PATH) ?? 1;
  const first = { rule, key: counter?.key, cost: typeof units === 'number' ? units : undefined };
  return {
    first: rule.isAdaptive ? undefined : first,
    checks: [],
    view: ofPlace,
    record(manner) {
      const afresh = new RequestView(view.request, view.context, undefined);
      return recordOf(engine, afresh, manner, undefined, counter && { ...counter, rule: calls.rule(rule.id) });
    },
  };
}

/** A caller may have no address for `fairBy`, which is no mistake. */
function silent({ request, context, lookups }: RequestView): RequestView {
  return new RequestView(request, { ...context, warn: undefined }, lookups);
}

function neverFits({ terms, verdict }: RuleCheck): boolean {
  return verdict ? retryAfterMsOf(verdict) === undefined : terms.need > terms.capacity;
}

/** A line spaces its callers under a leaky bucket, and knows their costs, only for its own counter. */
function firstAmong(checks: readonly RuleCheck[]): RuleCheck | undefined {
  const varies = ({ terms: { rule } }: RuleCheck): boolean =>
    (rule.pricing.reserve ?? rule.pricing.cost)?.constant === undefined;
  return checks.find(({ terms }) => terms.delayAfter >= 0) ?? checks.find(varies) ?? checks[0];
}
