const MOST_REMEMBERED = 256;

/** What loggers call each part, best first, in lower case and without punctuation. */
const PARTS = {
  start: 'starttime startutc startlocal edgestarttimestamp requestcreationtime',
  time: 'msec timestampms time timestamp ts timeiso8601 timelocal datetime',
  date: 'date',
  ip:
    'ip clientip remoteaddr remoteaddress remoteip clienthost client clientaddr clientaddress cip sourceip remote ' +
    'remotehost downstreamremoteaddress downstreamremoteaddresswithoutport downstreamdirectremoteaddress ipaddress realip',
  method: 'method requestmethod httpmethod clientrequestmethod csmethod httprequestmethod verb',
  url:
    'url requesturi originalurl requesturl clientrequesturi urloriginal httptarget httpurl xenvoyoriginalpath ' +
    'xenvoyoriginpath requestpath uri path csuri csuristem urlpath documenturi resourcepath',
  request: 'request req requestline',
  query: 'query querystring requestquery args csuriquery urlquery',
  status:
    'status statuscode responsestatus responsecode downstreamstatus edgeresponsestatus scstatus httpstatus ' +
    'httpstatuscode httpresponsestatuscode code',
  host: 'xhostheader httphost requesthost clientrequesthost authority vhost cshost urldomain',
  bareHost: 'host servername',
  headers: 'headers',
  action: 'action',
  attributes: 'attributes',
};

const HEADERS = {
  'user-agent': 'useragent httpuseragent clientrequestuseragent useragentoriginal ua agent',
  referer: 'referer referrer httpreferer httpreferrer',
  'x-forwarded-for': 'xforwardedfor httpxforwardedfor xforwardfor forwardedfor xff fwd',
};

/** By the milliseconds in their unit. Under 0 are those whose value must give its unit, as in `8ms`. */
const DURATIONS = [
  [1000, 'requesttime reqtime'],
  [1, 'durationms responsetimems requesttimems latencyms'],
  [1e-3, 'durationus reqtimemicrosec'],
  [1e-6, 'durationns'],
  [0, 'duration latency responsetime timetaken'],
] as const;
/** These add up to a duration: AWS's three, and Heroku's two. */
const LEGS = [
  [1000, 'requestprocessingtime targetprocessingtime responseprocessingtime'],
  [0, 'connect service'],
] as const;

/** A request header as nginx, Traefik and the W3C format name it. */
const HEADER = /^(?:http_([\w-]+)|request_([A-Z][\w-]*)|cs\(([\w-]+)\))$/;

export type Part = keyof typeof PARTS;

export type Meaning =
  | { readonly kind: 'part'; readonly name: Part; readonly rank: number }
  | { readonly kind: 'header' | 'cookie'; readonly name: string }
  | { readonly kind: 'duration' | 'leg'; readonly name: 'duration'; readonly unitMs: number };

const MEANINGS = new Map<string, Meaning>();
function define(names: string, meaning: (rank: number) => Meaning): void {
  for (const [rank, name] of names.split(' ').entries()) MEANINGS.set(name, meaning(rank));
}
for (const [name, names] of Object.entries(PARTS))
  define(names, (rank) => ({ kind: 'part', name: name as Part, rank }));
for (const [name, names] of Object.entries(HEADERS)) define(names, () => ({ kind: 'header', name }));
for (const [unitMs, names] of DURATIONS) define(names, () => ({ kind: 'duration', name: 'duration', unitMs }));
for (const [unitMs, names] of LEGS) define(names, () => ({ kind: 'leg', name: 'duration', unitMs }));

export const plainName = remembering((name) => name.toLowerCase().replace(/[^a-z\d]/g, ''));

/** What a field, column or nginx variable of this name holds. Null if a replay has no use for it. */
export const meaningOf = remembering((name): Meaning | null => {
  const known = MEANINGS.get(plainName(name));
  if (known) return known;
  if (name.startsWith('cookie_')) return { kind: 'cookie', name: name.slice('cookie_'.length) };
  const header = HEADER.exec(name)?.slice(1).join('');
  return header ? { kind: 'header', name: header.toLowerCase().replaceAll('_', '-') } : null;
});

/** A function of text, with its latest results kept. */
export function remembering<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    if (results.size >= MOST_REMEMBERED) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}
