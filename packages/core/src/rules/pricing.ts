import type { Field } from '../config/field.js';
import type { AlgorithmName } from '../config/rule-types.js';
import { constantChoice } from './choice.js';
import { compileResponseTest, type ResponseTest } from './conditions/response.js';
import { compileUnits, type QuantityReader } from './quantity.js';
import type { RuleInputs } from './rule-inputs.js';

const DEFAULT_LEASE_MS = 60_000;
/** A cost header is removed from the response, and a tenant must not be able to remove these. */
const PROTECTED_HEADER =
  /^(?:content-|access-control-|cross-origin-|(?:x-)?ratelimit|x-frame-|x-content-)|^(?:set-cookie|cache-control|location|vary|retry-after|transfer-encoding|strict-transport-security|www-authenticate|referrer-policy|permissions-policy)$/;

/** What a request costs, and when that is known. */
export interface Pricing {
  /** Undefined if the cost is known only afterwards. */
  readonly cost: QuantityReader | undefined;
  readonly costHeader: string | undefined;
  readonly reported: boolean;
  /** Undefined for the default: the cost if known, else 1. */
  readonly reserve: QuantityReader | undefined;
  readonly countWhen: ResponseTest | undefined;
  readonly resetWhen: ResponseTest | undefined;
  /** How long a charge stays reserved. 0 if it is final at once. */
  readonly leaseMs: number;
}

export function compilePricing(rule: Field, algorithm: AlgorithmName, inputs: RuleInputs): Pricing {
  const field = rule.get('cost');
  const reserve = rule.get('reserve');
  const reported = field.value === 'reported';
  const byHeader = field.isObject && !field.names().some((name) => name === 'from' || name === 'by');
  const afterwards = reported || byHeader;
  if (afterwards && algorithm === 'concurrency') field.expected('a number of slots, known when the request starts');
  else if (afterwards && algorithm === 'adaptive') field.expected('a cost that is known when the request starts');
  else if (reported && !reserve.given) reserve.expected(`the units to hold until setCost reports the real cost`);
  const reserves = afterwards || reserve.given || rule.get('countWhen').given || algorithm === 'concurrency';
  const leaseMs = rule.get('lease').duration() ?? DEFAULT_LEASE_MS;
  if (rule.get('lease').given && !reserves && algorithm !== 'adaptive') {
    rule.get('lease').report('has no meaning here: it is for concurrency, and for rules that count by the response');
  }
  return {
    cost: afterwards ? undefined : readKnownCost(field, inputs),
    costHeader: byHeader ? readCostHeader(field, inputs) : undefined,
    reported,
    reserve: reserve.given ? compileUnits(reserve, inputs) : undefined,
    countWhen: compileResponseTest(rule.get('countWhen'), inputs),
    resetWhen: compileResponseTest(rule.get('resetWhen'), inputs),
    leaseMs: reserves ? leaseMs : 0,
  };
}

function readKnownCost(field: Field, inputs: RuleInputs): QuantityReader {
  const otherForms = `{ from, default }, { responseHeader }, 'reported' or a function`;
  return field.given ? compileUnits(field, inputs, otherForms) : constantChoice(1);
}

function readCostHeader(cost: Field, inputs: RuleInputs): string | undefined {
  cost.object(['responseHeader']);
  const field = cost.get('responseHeader');
  const name = field.headerName();
  if (name && inputs.untrusted && PROTECTED_HEADER.test(name)) {
    field.expected(`a header of the app's own, such as 'x-score', since it is removed from the response`);
  } else if (name) {
    inputs.header(name, field);
  }
  return name;
}

const AFTER_THE_RESPONSE = 'changes the count after the response';

/** Why a batch cannot serve each of these fields. */
const PREFETCH_CONFLICTS = {
  countWhen: AFTER_THE_RESPONSE,
  resetWhen: AFTER_THE_RESPONSE,
  reserve: AFTER_THE_RESPONSE,
  countMatch: 'tests requests that it does not count',
  countRefused: 'would count refusals that are only due to units held elsewhere',
  notifyAt: 'needs the exact count at each request',
};

export function compilePrefetch(rule: Field, pricing: Pricing): boolean {
  const field = rule.get('prefetch');
  if (!field.boolean()) return false;
  const conflict = (name: string, why: string): unknown =>
    field.report(`cannot go with ${name}, which ${why}: remove one of them`);
  for (const [name, why] of Object.entries(PREFETCH_CONFLICTS)) {
    const other = rule.get(name);
    if (name === 'countRefused' ? other.boolean() : other.given) conflict(name, why);
  }
  if (!pricing.cost) conflict('this cost', 'is known only after the response');
  return true;
}
