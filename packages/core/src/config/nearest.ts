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
    ban: 'blockFor',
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
      ['respond', 'store', 'trustProxy', 'attributes', 'logger'].map((it) => [it, FOR_THE_LIMITER]),
    ),
  }),
);

/** What to do about a field that is not known. */
export function adviceFor(name: string, known: readonly string[]): string {
  const advice = known.includes('limit') ? ADVICE.get(name) : undefined;
  return advice ? `unknown field: ${advice}` : `unknown field, use \`${nearest(name, known)}\``;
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
    const distance = editDistance(text, candidate.toLowerCase());
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++) {
      const replace = (row[j] as number) + (from[i] === to[j] ? 0 : 1);
      next.push(Math.min(replace, (row[j + 1] as number) + 1, (next[j] as number) + 1));
    }
    row = next;
  }
  return row[to.length] as number;
}
