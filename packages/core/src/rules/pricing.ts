import { compileResponseTest, type ResponseTest } from '../conditions/response.js';
import { type Field, wholeNumber } from '../config/field.js';
import type { AlgorithmName } from '../config/rule-types.js';
import { compileUnits, constantQuantity, type QuantityReader } from './quantity.js';
import type { Usage } from './source.js';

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

export function compilePricing(rule: Field, algorithm: AlgorithmName, usage: Usage): Pricing {
  const field = rule.get('cost');
  const reserve = rule.get('reserve');
  const reported = field.value === 'reported';
  const afterwards = reported || field.isObject;
  if (afterwards && algorithm === 'concurrency') field.expected('a number of slots, known when the request starts');
  else if (reported && !reserve.given) reserve.expected(`the units to hold until setCost reports the real cost`);
  const reserves = afterwards || reserve.given || rule.get('countWhen').given || algorithm === 'concurrency';
  const leaseMs = rule.get('lease').duration() ?? DEFAULT_LEASE_MS;
  if (rule.get('lease').given && !reserves) {
    rule.get('lease').report('has no meaning here: it is for concurrency, and for rules that count by the response');
  }
  return {
    cost: afterwards ? undefined : readKnownCost(field, usage),
    costHeader: field.isObject ? readCostHeader(field, usage) : undefined,
    reported,
    reserve: reserve.given ? compileUnits(reserve, usage) : undefined,
    countWhen: compileResponseTest(rule.get('countWhen'), usage),
    resetWhen: compileResponseTest(rule.get('resetWhen'), usage),
    leaseMs: reserves ? leaseMs : 0,
  };
}

function readKnownCost(field: Field, usage: Usage): QuantityReader {
  if (typeof field.value === 'function' || wholeNumber(field.value) !== undefined) return compileUnits(field, usage);
  if (field.given) field.expected(`a whole number of at least 0, { responseHeader }, 'reported' or a function`);
  return constantQuantity(1);
}

function readCostHeader(cost: Field, usage: Usage): string | undefined {
  cost.object(['responseHeader']);
  const field = cost.get('responseHeader');
  const name = field.headerName();
  if (name && usage.untrusted && PROTECTED_HEADER.test(name)) {
    field.expected(`a header of the app's own, such as 'x-score', since it is removed from the response`);
  } else if (name) {
    usage.header(name, field);
  }
  return name;
}
