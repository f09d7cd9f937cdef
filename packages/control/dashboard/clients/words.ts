import type { ClientReport, KeyReport } from '../../src/api/wire.js';
import { formatCount, formatMoment, formatWindow } from '../format.js';

type Override = Pick<ClientReport['overrides'][number], 'limit' | 'window' | 'until' | 'author' | 'note'>;

/** Each status's colour and name. */
export const STATUSES: Record<KeyReport['status'], readonly [tone: string, name: string]> = {
  banned: ['refused', 'banned'],
  blocked: ['refused', 'blocked'],
  limited: ['refused', 'at its limit'],
  exempt: ['added', 'exempt'],
  fine: ['added', 'within its limit'],
  unknown: ['delayed', 'cannot tell'],
  unseen: ['', 'nothing counted'],
};

export function refusals({ keys }: ClientReport): KeyReport[] {
  return keys.filter(({ status, dryRun }) => !dryRun && STATUSES[status][0] === 'refused');
}

export function verdictOf(report: ClientReport): string {
  const [ruling] = report.overrides;
  const rules = [...new Set(refusals(report).map(({ rule }) => rule))].join(', ');
  if (report.verdict === 'refused') {
    if (!ruling?.ip || ruling.limit !== 0) return `Refused by ${rules || 'a ban'}.`;
    return report.kind === 'range' && ruling.ip !== report.client && rules
      ? `Some of it is refused by ${rules}.`
      : `Refused everywhere: ${ruling.ip} is banned.`;
  }
  if (report.verdict === 'exempt') return 'Exempt: it meets no rule.';
  if (report.verdict === 'unknown') return 'Not blocked. Whether it is within its limit depends on the request.';
  if (report.verdict === 'fine') return 'No rule refuses it.';
  if (report.kind === 'range') return 'The range is not banned as a whole, and no address in it is listed as blocked.';
  return report.kind === 'address'
    ? 'Not seen lately: no rule has counted anything for this address.'
    : 'Not seen lately: nothing is counted under this spelling. That does not mean that the client is fine.';
}

export function describeOverride({ limit, window }: Override): string {
  if (limit === 0) return 'Banned';
  if (limit === 'unlimited') return 'Unlimited';
  return [limit === undefined ? 'Its limit' : `Limit ${formatCount(limit)}`, window && formatWindow(window)]
    .join(' ')
    .trim();
}

/** Such as `until 3 Jan 2027, 10:00 · by kim · ticket 4`. */
export function termsOf({ until, author, note }: Override, unsigned: string): string {
  const parts = [until ? `until ${formatMoment(until)}` : 'with no end', author ? `by ${author}` : unsigned, note];
  return parts.filter(Boolean).join(' · ');
}
