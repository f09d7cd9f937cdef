// What the docs say that a rule means for one request.
import { DAY, HOUR, MINUTE } from './scenario.ts';

export const UNLIMITED = Number.POSITIVE_INFINITY;
/** In place of an attribute whose lookup fails. */
export const FAILED = Symbol('failed');

export const msOf = (text) => Number.parseInt(text, 10) * { m: MINUTE, h: HOUR }[text.at(-1)];

const attributeOf = ({ by, from }) => (by ?? from)?.slice('attr.'.length);
const isMissing = (setting, attributes) => attributeOf(setting) && attributes[attributeOf(setting)] === undefined;

function chosen(setting, attributes) {
  if (!attributeOf(setting)) return setting;
  const value = attributes[attributeOf(setting)];
  if (value === FAILED) return FAILED;
  return (setting.by ? setting.values[value] : value) ?? setting.default;
}

export const hasBillingDay = ({ anchor }) => anchor === 'attr.since';

export const windowOf = (rule, attributes, override) => override?.window ?? chosen(rule.window, attributes);

/**
 * Undefined if the rule is skipped, and `FAILED` if it needs a lookup that fails. In `attributes`, `since` is in epoch
 * ms, and `isGiven` says that a caller passes them in place of a request.
 */
export function termsOf(rule, customer, attributes, override) {
  const amount = override?.limit ?? chosen(rule.limit, attributes);
  if (amount === FAILED) return FAILED;
  const limit = amount === 'unlimited' ? UNLIMITED : Math.floor(Number(amount));
  const isExempt = override?.limit === 'unlimited';
  const counts = limit === UNLIMITED ? rule.countUnlimited : limit > 0;
  if (isExempt && !counts) return undefined;
  const terms = {
    rule,
    customer,
    limit,
    isExempt,
    units: 0,
    lacksLimit: attributes.isGiven && isMissing(rule.limit, attributes),
  };
  if (!counts) return terms;
  const window = windowOf(rule, attributes, override);
  const anchor = hasBillingDay(rule) ? attributes.since : undefined;
  if (window === FAILED || anchor === FAILED) return FAILED;
  return { ...terms, window, anchor, units: rule.reserve ?? (rule.cost === 2 ? 2 : 1) };
}

/** What a request that was served costs. */
export function costOf({ rule, units }, { status, reported, header }) {
  if (rule.countWhen) return status === (rule.countWhen.status === 401 ? 401 : 200) ? units : 0;
  if (rule.cost === 'reported') return reported ?? (status >= 400 ? 0 : units);
  const costs = String(header ?? 0).split(',');
  const cost = Math.ceil(Math.max(...costs.map(Number)));
  return cost <= 1_000_000 ? cost : 0;
}

/** The period that holds `now`. Without an anchor it is the calendar's own. */
export function periodOf(window, anchor, now) {
  if (window === 'never') return { start: 0, end: Number.POSITIVE_INFINITY };
  if (window !== 'calendar-month') {
    const [ms, origin] = window === 'calendar-day' ? [DAY, anchor ?? 0] : [msOf(window), 0];
    const start = origin + Math.floor((now - origin) / ms) * ms;
    return { start, end: start + ms };
  }
  const [year, month] = [new Date(now).getUTCFullYear(), new Date(now).getUTCMonth()];
  const day = new Date(anchor ?? 0).getUTCDate();
  const startIn = (it) => Math.min(Date.UTC(year, it, day), Date.UTC(year, it + 1, 0)) + ((anchor ?? 0) % DAY);
  const first = startIn(month) <= now ? month : month - 1;
  return { start: startIn(first), end: startIn(first + 1) };
}
