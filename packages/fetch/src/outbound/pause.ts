const NUMBER = /^\d+(?:\.\d+)?$/;
const ZERO = /^0+(?:\.0+)?$/;
/** An HTTP date starts with its weekday, and RFC 3339's with its year. `Date.parse` finds a date in almost anything. */
const DATE = /^(?:mon|tue|wed|thu|fri|sat|sun|\d{4}-\d\d-\d\dT)/i;
/** The comma after a weekday parts no list. */
const WEEKDAY = /\b(mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},/gi;
/** As Go writes it, such as `6m0s`. */
const DURATION_PART = /(\d+(?:\.\d+)?)(ms|[hms])/gy;
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
/** Such as `X-RateLimit-Remaining`, `x-ratelimit-remaining-tokens` and `anthropic-ratelimit-tokens-remaining`. */
const REMAINING = /^[\w-]{0,32}rate-?limit-[\w-]{0,32}remaining/;
/** A policy's name may hold commas, and text that looks like a parameter. */
const QUOTED = /"(?:[^"\\]|\\.)*"?/g;
/** A reset that is larger counts from 1970: in seconds, or if a thousand times larger, in ms. */
const EPOCH_FROM = 1e9;

/** For each quota that has nothing left: the ms until its reset, or undefined if that is not told. */
type Resets = (number | undefined)[];

/** How long a response asks its caller to stay away, in ms. `unsaidMs` is for one that asks and names no time. */
export function pauseAskedBy({ status, headers }: Response, unsaidMs: number): number {
  const retryAfterMs = status >= 400 ? retryAfterIn(headers) : undefined;
  if (retryAfterMs !== undefined) return Math.ceil(Math.max(0, retryAfterMs));
  // What a cache has kept tells of another time, or another caller.
  const resets = Number(headers.get('age')) > 0 ? [] : [...spentInRateLimit(headers), ...spentInPairs(headers)];
  const longestMs = Math.max(0, longestOf(resets.map((ms) => ms ?? unsaidMs)) ?? 0);
  return Math.ceil(longestMs) || (status === 429 ? unsaidMs : 0);
}

function retryAfterIn(headers: Headers): number | undefined {
  const inSeconds = (value: string): number | undefined => numberIn(value, 1000) ?? msUntil(timeOf(value), headers);
  const exactMs = longestOf(listIn(headers, 'retry-after-ms').map((value) => numberIn(value, 1)));
  return exactMs ?? longestOf(listIn(headers, 'retry-after').map(inSeconds));
}

/** Draft 7 has one dictionary. Later drafts list policies, whose parameters are `r` and `t`, or `a` and `w`. */
function spentInRateLimit(headers: Headers): Resets {
  const text = headers.get('ratelimit')?.replace(QUOTED, '');
  if (!text) return [];
  // A dictionary that was sent twice begins again with its first name.
  const first = /^(?:limit|remaining|reset)=/.exec(text)?.[0];
  const quotas = first ? text.split(first).map((rest) => first + rest) : text.split(',');
  return quotas
    .filter((quota) => /(?:^|[;,]) ?(?:r|a|remaining)=0+ *(?:[;,]|$)/.test(quota))
    .map((quota) => resetIn(/(?:^|[;,]) ?(?:t|w|reset)=([\d.]+)/.exec(quota)?.[1] ?? '', headers));
}

/** One header says what remains, and its namesake when that is reset. Each may list several quotas. */
function spentInPairs(headers: Headers): Resets {
  const spent: Resets = [];
  headers.forEach((_, name) => {
    if (!REMAINING.test(name)) return;
    const left = listIn(headers, name);
    if (!left.some((it) => ZERO.test(it))) return;
    const resets = listIn(headers, name.replace('remaining', 'reset')).map((it) => resetIn(it, headers));
    const own = resets.length === left.length ? resets.filter((_, i) => ZERO.test(left[i] as string)) : resets;
    spent.push(longestOf(own));
  });
  return spent;
}

function resetIn(value: string, headers: Headers): number | undefined {
  const number = numberIn(value, 1);
  if (number === undefined) return durationIn(value) ?? msUntil(timeOf(value), headers);
  if (number < EPOCH_FROM) return number * 1000;
  return msUntil(number < EPOCH_FROM * 1000 ? number * 1000 : number, headers);
}

/** A header that was sent twice is a list too. */
function listIn(headers: Headers, name: string): string[] {
  const items = headers.get(name)?.replace(WEEKDAY, '$1').split(',') ?? [];
  return items.map((item) => item.trim());
}

function numberIn(value: string, unitMs: number): number | undefined {
  return NUMBER.test(value) ? Number(value) * unitMs : undefined;
}

function durationIn(value: string): number | undefined {
  let ms = 0;
  const rest = value.replace(DURATION_PART, (_, amount: string, unit: string) => {
    ms += Number(amount) * (UNIT_MS[unit] as number);
    return '';
  });
  return value && !rest ? ms : undefined;
}

function timeOf(date: string): number | undefined {
  if (!DATE.test(date)) return undefined;
  // The oldest form names no zone, and would be read as local time.
  const time = Date.parse(/\d\d:\d\d \d{4}$/.test(date) ? `${date} GMT` : date);
  return Number.isNaN(time) ? undefined : time;
}

/** By the server's own clock, where it tells it. */
function msUntil(time: number | undefined, headers: Headers): number | undefined {
  return time === undefined ? undefined : time - (timeOf(listIn(headers, 'date')[0] ?? '') ?? Date.now());
}

function longestOf(times: Resets): number | undefined {
  return times.reduce(
    (longest, ms) => (ms !== undefined && (longest === undefined || ms > longest) ? ms : longest),
    undefined,
  );
}
