import type { HeaderStyle } from '../config/option-types.js';
import type { Claim } from '../planning/claim.js';
import { decidingClaim, isBinding, type RuleResult } from './result.js';

/** The largest integer of a structured field (RFC 9651). */
const LARGEST_INTEGER = 999_999_999_999_999;

const seconds = (ms: number): number => Math.min(LARGEST_INTEGER, Math.max(1, Math.ceil(ms / 1000)));
const integer = (units = 0): number => Math.min(LARGEST_INTEGER, units);

/** The response headers for these claims, which may come from several mounts. */
export function headersOf(
  claims: readonly Claim[],
  allowed: boolean,
  retryAfterMs: number | undefined,
): Record<string, string> {
  const headers: Record<string, string> = {};
  let policies = '';
  let quotas = '';
  let hasOtherStyles = false;
  for (const claim of claims) {
    if (!isAdvertised(claim, allowed)) continue;
    const styles = claim.engine?.settings.headerStyles ?? [];
    const isListed = styles.includes('draft-11');
    hasOtherStyles ||= styles.length > (isListed ? 1 : 0);
    if (!isListed) continue;
    const { 'ratelimit-policy': policy, ratelimit: quota } = listedHeadersOf(claim.rule, claim.result as RuleResult);
    policies = policies ? `${policies}, ${policy}` : policy;
    quotas = quotas ? `${quotas}, ${quota}` : quota;
  }
  if (policies) {
    headers['ratelimit-policy'] = policies;
    headers.ratelimit = quotas;
  }
  if (hasOtherStyles) {
    addTightest(headers, claims, allowed, 'draft-6');
    addTightest(headers, claims, allowed, 'x-ratelimit');
  }
  if (retryAfterMs !== undefined) headers['retry-after'] = String(seconds(retryAfterMs));
  return headers;
}

/** One rule's items in the `draft-11` style. */
export function listedHeadersOf(
  rule: Claim['rule'],
  { limit, remaining, resetAfterMs }: RuleResult,
): Record<'ratelimit-policy' | 'ratelimit', string> {
  const { policy, quotaStart } = textsOf(rule, integer(limit));
  const reset = resetAfterMs === undefined ? '' : `;t=${seconds(resetAfterMs)}`;
  return { 'ratelimit-policy': policy, ratelimit: `${quotaStart}${integer(remaining)}${reset}` };
}

/** What a rule's items have in common from one response to the next. */
export interface HeaderTexts {
  readonly limit: number;
  readonly policy: string;
  readonly quotaStart: string;
}

function textsOf(rule: Claim['rule'], limit: number): HeaderTexts {
  if (rule.latestTexts?.limit === limit) return rule.latestTexts;
  const { policyName, zone } = rule;
  const window = zone.windowMs > 0 && zone.windowMs % 1000 === 0 ? `;w=${zone.windowMs / 1000}` : '';
  rule.latestTexts = { limit, policy: `"${policyName}";q=${limit}${window}`, quotaStart: `"${policyName}";r=` };
  return rule.latestTexts;
}

/** On a refusal, only the refusing rules are. */
function isAdvertised(claim: Claim, allowed: boolean): boolean {
  return (
    isBinding(claim) && claim.rule.advertise && claim.result?.allowed === allowed && claim.preset !== 'unavailable'
  );
}

const NAMES = {
  'draft-6': ['ratelimit-limit', 'ratelimit-remaining', 'ratelimit-reset'],
  'x-ratelimit': ['x-ratelimit-limit', 'x-ratelimit-remaining', 'x-ratelimit-reset'],
} as const;

function addTightest(
  headers: Record<string, string>,
  claims: readonly Claim[],
  allowed: boolean,
  style: Exclude<HeaderStyle, 'draft-11'>,
): void {
  const claim = decidingClaim(
    claims.filter((it) => isAdvertised(it, allowed) && it.engine?.settings.headerStyles.includes(style)),
  );
  if (!claim) return;
  const { limit, remaining, resetAfterMs } = claim.result as RuleResult;
  const [limitName, remainingName, resetName] = NAMES[style];
  headers[limitName] = String(limit);
  headers[remainingName] = String(remaining);
  if (resetAfterMs === undefined) return;
  headers[resetName] = String(
    seconds(style === 'draft-6' ? resetAfterMs : claim.decidedAt + Math.max(1, resetAfterMs)),
  );
}
