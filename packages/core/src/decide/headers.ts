import type { HeaderStyle } from '../config/option-types.js';
import type { RuleCheck, RuleTerms } from '../rules/compiled-rule.js';
import { LARGEST_HEADER_INTEGER } from '../rules/terms.js';
import { outranks, type RuleVerdict, type Verdicts } from './verdict.js';

const integer = (amount: number): number => Math.min(LARGEST_HEADER_INTEGER, Math.trunc(amount));
const seconds = (ms: number): number => integer(Math.max(1, Math.ceil(ms / 1000)));

/** The response headers for these checks, which may come from several mounts. */
export function headersOf(
  checks: readonly RuleCheck[],
  verdicts: Verdicts,
  allowed: boolean,
  retryAfterMs: number | undefined,
): Record<string, string> {
  let policies = '';
  let quotas = '';
  let hasOtherStyles = false;
  for (let i = 0; i < verdicts.length; i++) {
    const { terms } = checks[i] as RuleCheck;
    const verdict = verdicts[i];
    if (!verdict || !isAdvertised(terms, verdict, allowed)) continue;
    for (const style of terms.rule.headerStyles) {
      if (style !== 'draft-11') {
        hasOtherStyles = true;
        continue;
      }
      const quota = quotaItem(terms, verdict);
      quotas = policies ? `${quotas}, ${quota}` : quota;
      policies = policies ? `${policies}, ${terms.policyItem}` : terms.policyItem;
    }
  }
  const headers: Record<string, string> = policies ? { 'ratelimit-policy': policies, ratelimit: quotas } : {};
  if (hasOtherStyles) {
    addTightest(headers, checks, verdicts, allowed, 'draft-6');
    addTightest(headers, checks, verdicts, allowed, 'x-ratelimit');
  }
  // A cache that kept a refusal would give it to other clients, and after its time.
  if (!allowed) headers['cache-control'] = 'no-store';
  if (retryAfterMs !== undefined) headers['retry-after'] = String(seconds(retryAfterMs));
  return headers;
}

/** On a refusal, only the refusing rules are. The fallback does not know what remains, unless that is nothing. */
function isAdvertised({ role, rule, isUnlimited }: RuleTerms, verdict: RuleVerdict, allowed: boolean): boolean {
  const { outcome, isFallback, remaining } = verdict;
  if (isUnlimited || (isFallback && (allowed || remaining > 0))) return false;
  return role === 'enforced' && rule.advertise && (outcome === 'passed') === allowed && outcome !== 'unavailable';
}

function quotaItem({ rule, limit, zone }: RuleTerms, { remaining, waitMs, nextUnitMs }: RuleVerdict): string {
  if (limit === 0) return `"${rule.policyName}";r=0`;
  if (zone.isBalance) return `"${rule.policyName}";r=${integer(remaining)}`;
  // A client with nothing left waits for `t`, so it is told when it may go on.
  const ms = remaining === 0 && nextUnitMs ? Math.min(nextUnitMs, waitMs) : waitMs;
  return `"${rule.policyName}";r=${integer(remaining)};t=${seconds(ms)}`;
}

const NAMES = {
  'draft-6': ['ratelimit-limit', 'ratelimit-remaining', 'ratelimit-reset'],
  'x-ratelimit': ['x-ratelimit-limit', 'x-ratelimit-remaining', 'x-ratelimit-reset'],
} as const;

function addTightest(
  headers: Record<string, string>,
  checks: readonly RuleCheck[],
  verdicts: Verdicts,
  allowed: boolean,
  style: Exclude<HeaderStyle, 'draft-11'>,
): void {
  let tightest: RuleVerdict | undefined;
  let limit = 0;
  let resets = false;
  for (let i = 0; i < verdicts.length; i++) {
    const { terms } = checks[i] as RuleCheck;
    const verdict = verdicts[i];
    if (!verdict || !isAdvertised(terms, verdict, allowed) || !terms.rule.headerStyles.includes(style)) continue;
    if (tightest && !outranks(verdict, tightest)) continue;
    tightest = verdict;
    limit = terms.limit;
    resets = limit > 0 && !terms.zone.isBalance;
  }
  if (!tightest) return;
  const { remaining, waitMs, now } = tightest;
  const [limitName, remainingName, resetName] = NAMES[style];
  headers[limitName] = String(limit);
  headers[remainingName] = String(remaining);
  if (resets) headers[resetName] = String(seconds(style === 'draft-6' ? waitMs : now + Math.max(1, waitMs)));
}
