import type { PlainOverride } from '../config/override-types.js';
import type { Miss } from '../decide/check.js';
import { resultOf } from '../decide/decision.js';
import { ADDRESS_OVERRIDE_ID, type AddressOverride } from '../decide/overridden.js';
import type { Place } from '../decide/queue/fair-order.js';
import type { Shedder } from '../decide/queue/shedder.js';
import { asWaited } from '../decide/queued-request.js';
import type { RuleVerdict } from '../decide/verdict.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import { type Finding, Match, UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import type { CompiledOverride } from '../rules/overrides/override.js';
import type { Explanation } from './limiter-types.js';

const IS_UNLIMITED = 'its limit is unlimited for this request';

/** An explanation of a request that was only described. */
export interface TrialExplanation extends Explanation {
  /** What the rule reads and the description does not give, such as `attr.plan`. There is then no outcome. */
  readonly needs?: readonly string[];
}

export function explanationOf(check: RuleCheck, given: RuleVerdict): Explanation {
  const { terms } = check;
  const verdict = asWaited(check, given) as RuleVerdict;
  const result = resultOf(check, verdict, check.key.toString());
  const { outcome, retryAfterMs, delayMs, remaining, dryRun } = result;
  if (terms.involvement === 'unlimited' && result.allowed)
    return { ruleId: result.ruleId, applies: false, reason: IS_UNLIMITED };
  let reason = `it would pass, with ${remaining} remaining${terms.involvement === 'tested' ? ', and count nothing' : ''}`;
  if (terms.role === 'counting') reason = 'it would count the request, and never refuse it';
  else if (terms.isUnlimited && result.allowed) reason = 'it would count the request, which has no limit';
  else if (verdict !== given) {
    const isKnown = terms.zone.algorithm !== 'concurrency' && given.outcome !== 'crowded';
    const atMost = `${terms.rule.queue?.timeoutMs} ms at most`;
    reason = `it would queue the request, for ${isKnown ? `about ${delayMs} ms and ` : ''}${atMost}`;
  } else if (outcome === 'delayed') reason = `it would delay the request by ${delayMs} ms`;
  else if (outcome !== 'passed') {
    const wait = retryAfterMs === undefined ? 'however long the client waits' : `for another ${retryAfterMs} ms`;
    reason = `it would refuse${outcome === 'blocked' ? ' the blocked key' : ''} ${wait}`;
  }
  return { ...result, applies: true, reason: dryRun ? `${reason} (dry run)` : reason };
}

/** It is about this process at this moment, since no store knows the load. */
export function explanationOfLoad(
  rule: CompiledRule,
  shedder: Shedder | undefined,
  waiting: number,
  place: Place,
): Explanation {
  const { id: ruleId, dryRun } = rule;
  const { client: key, priority } = place;
  const known = { ruleId, applies: true, key, dryRun, used: shedder?.inFlight.count ?? 0 };
  const note = dryRun ? ' (dry run)' : '';
  if (!shedder || (waiting === 0 && !shedder.isShedding)) {
    return { ...known, allowed: true, outcome: 'passed', reason: `it would pass, since this process keeps up${note}` };
  }
  const state = shedder.isShedding ? 'is shedding requests' : 'is behind';
  const reason = `this process ${state}, so it would queue the request with priority ${priority}, beside ${waiting} others, and shed it if no turn comes in time`;
  return { ...known, allowed: true, outcome: 'delayed', reason: reason + note };
}

export function explanationOfAddress({ ban }: AddressOverride): Explanation {
  if (ban?.verdict) return explanationOf(ban, ban.verdict);
  return { ruleId: ADDRESS_OVERRIDE_ID, applies: false, reason: 'the request meets no rule' };
}

export function whyNot(
  miss: Miss | 'manual' | 'disabled' | 'banned' | 'exempt',
  rule: CompiledRule,
  view: RequestView,
): string {
  if (miss === 'disabled') return 'the limiter is not enabled';
  if (miss === 'banned') return 'not asked, since an override bans the address';
  if (miss === 'exempt') return 'not asked, since an override exempts the address';
  if (miss === 'manual') return 'it is manual, so it runs only where it is named';
  if (miss === 'scope') return `the request belongs to another ${rule.scope?.attribute}`;
  if (miss === 'unlimited') return IS_UNLIMITED;
  if (miss === 'missing-key') return `a value of its key is missing, and onMissingKey is 'skip'`;
  let match = UNDER_CLEANED_PATH;
  for (const { label, holds } of rule.applies ? (rule.applies.parts ?? [rule.applies]) : []) {
    const found: Finding = holds(view, match);
    if (!(found instanceof Match)) return label === 'skip' ? 'skip holds' : `${label} does not hold`;
    match = found;
  }
  return 'match does not hold';
}

export function failure(ruleId: string, closed: boolean, cause: string): Explanation {
  if (!closed) return { ruleId, applies: false, reason: `${cause}, so it would be skipped` };
  return { ruleId, applies: true, allowed: false, outcome: 'unavailable', reason: `${cause}, so it would refuse` };
}

export function under(
  compiled: CompiledOverride | undefined,
  explanation: Explanation,
  hidesNote: ((override: PlainOverride) => boolean) | undefined,
): Explanation {
  if (!compiled) return explanation;
  const override = { ...compiled.plain };
  if (override.note && hidesNote?.(compiled.plain)) delete override.note;
  const { ip, note, until } = override;
  const name = `the override${note ? ` ${JSON.stringify(note)}` : ''} of ${ip ?? 'this key'}`;
  return {
    ...explanation,
    override,
    reason: `under ${name}${until ? ` (until ${until})` : ''}, ${explanation.reason}`,
  };
}

export function lacking(needs: readonly string[], explanation: Explanation): TrialExplanation {
  if (needs.length === 0) return explanation;
  const { allowed: _allowed, outcome: _outcome, retryAfterMs: _retry, delayMs: _delay, ...rest } = explanation;
  return { ...rest, needs, reason: `cannot tell without ${needs.join(' and ')}` };
}
