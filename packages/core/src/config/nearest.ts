/** What other limiters call our options. */
const FOREIGN_NAMES = new Map(
  Object.entries({
    max: 'limit',
    points: 'limit',
    rate: 'limit',
    windowMs: 'window',
    timeWindow: 'window',
    duration: 'window',
    ttl: 'window',
    period: 'window',
    name: 'id',
    keyGenerator: 'key',
    getTracker: 'key',
    keyPrefix: 'prefix',
    blockDuration: 'blockFor',
    ban: 'blockAfter',
    statusCode: 'status',
    handler: 'respond',
    message: 'respond',
    errorResponseBuilder: 'respond',
    standardHeaders: 'headers',
    legacyHeaders: 'headers',
    skipSuccessfulRequests: 'countWhen',
    skipFailedRequests: 'countWhen',
    skipIf: 'skip',
    allowList: 'skip',
    passOnStoreError: 'onStoreFailure',
    skipOnError: 'onStoreFailure',
    insuranceLimiter: 'fallbackStore',
    ipv6Subnet: 'ipv6Prefix',
    redis: 'store',
    storage: 'store',
    nodelay: 'delayAfter',
    delay: 'delayAfter',
    and: 'all',
    or: 'any',
  }),
);

const FOR_THE_LIMITER = 'it is an option of the limiter, and cannot differ by rule or route';

/** For fields that no name of ours replaces. */
const ADVICE = new Map(
  Object.entries({
    global: 'to limit only some routes, give no global rule, or set `manual: true` on it',
    default: `give the rule itself, such as { limit: 100, window: '1m' }`,
    ...Object.fromEntries(
      ['respond', 'store', 'trustProxy', 'attributes', 'logger', 'enabled'].map((it) => [it, FOR_THE_LIMITER]),
    ),
  }),
);

/** What to do about a field that is not known. */
export function adviceFor(name: string, known: readonly string[]): string {
  const advice = known.includes('limit') ? ADVICE.get(name) : undefined;
  if (advice) return `unknown field: ${advice}`;
  const meant = closeTo(name, known);
  return meant ? `unknown field, use \`${meant}\`` : `unknown field, expected one of ${known.join(', ')}`;
}

/** The nearest name, if it is another limiter's word for this one, or a slip of the keys, or part of it. */
export function closeTo(name: string, known: readonly string[]): string | undefined {
  const best = nearest(name, known);
  if (best === undefined || best === FOREIGN_NAMES.get(name)) return best;
  const text = name.slice(0, LONGEST_COMPARED).toLowerCase();
  const sorted = (word: string): string => [...word].sort().join('');
  const distance = editDistance(text, best.toLowerCase());
  const isSlip =
    distance <= Math.max(text.length, best.length) / 3 || (distance === 2 && sorted(text) === sorted(best));
  const overlaps = (other: string): boolean =>
    Math.min(text.length, other.length) >= 4 && (text.startsWith(other) || other.startsWith(text));
  return isSlip ? best : known.find((other) => overlaps(other.toLowerCase()));
}

const LONGEST_COMPARED = 64;

/** The known name that the writer most likely meant. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const ours = FOREIGN_NAMES.get(name);
  if (ours && known.includes(ours)) return ours;
  const text = name.slice(0, LONGEST_COMPARED).toLowerCase();
  let best: string | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of known) {
    // The distance is at least the difference in length.
    if (Math.abs(text.length - candidate.length) >= least) continue;
    const distance = editDistance(text, candidate.toLowerCase());
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

function editDistance(from: string, to: string): number {
  const row: number[] = [];
  for (let j = 0; j < to.length; j++) row.push(j + 1);
  let distance = to.length;
  for (let i = 0; i < from.length; i++) {
    let diagonal = i;
    distance = i + 1;
    for (let j = 0; j < to.length; j++) {
      const above = row[j] as number;
      distance = Math.min(diagonal + (from.charCodeAt(i) === to.charCodeAt(j) ? 0 : 1), above + 1, distance + 1);
      row[j] = distance;
      diagonal = above;
    }
  }
  return distance;
}
