import { type NodeResponse, onClose } from './node-connection.js';
import type { Passage } from './passage.js';

type HeaderPair = [name: string, value: ReturnType<NodeResponse['getHeader']>];

/** A response is wrapped once, however many mounts its request meets. */
const followers = new WeakMap<NodeResponse, Passage[]>();

/** Tells a passage when the response starts, when it ends, and when the client leaves, and removes cost headers. */
export function followResponse(res: NodeResponse, passage: Passage): void {
  if (res.writableEnded) return void passage.finish();
  const earlier = followers.get(res);
  if (earlier) return void earlier.push(passage);
  const passages = [passage];
  followers.set(res, passages);
  const tell = (step: 'handOver' | 'finish' | 'leave'): void => {
    for (const it of passages) it[step]();
  };

  const { writeHead, end } = res;
  let hasStarted = false;
  res.writeHead = function (this: NodeResponse, status, ...rest) {
    hasStarted = true;
    start(res, passages, status, rest);
    return writeHead.call(this, status, ...rest);
  };
  res.end = function (this: NodeResponse, ...args) {
    if (!hasStarted) start(res, passages, res.statusCode, []);
    // Before the last bytes go out, so that the client's next request finds its slot free.
    tell('finish');
    return end.apply(this, args);
  };
  // If the client leaves, a piped stream calls neither of those, though the handler has given its answer.
  let isPiped = false;
  let hasLeft = false;
  const startUnsent = (): void => {
    if (isPiped && hasLeft && !hasStarted) start(res, passages, res.statusCode, []);
  };
  res.on('pipe', () => {
    isPiped = true;
    startUnsent();
    tell('handOver');
  });
  onClose(res, () => {
    hasLeft = !res.writableEnded;
    tell(hasLeft ? 'leave' : 'finish');
    startUnsent();
    // A mount that comes after the close must hear of it too.
    followers.delete(res);
  });
}

/** `args` are those of `writeHead`. Headers given there are invisible to `getHeader`, and survive `removeHeader`. */
function start(res: NodeResponse, passages: readonly Passage[], status: number, args: unknown[]): void {
  const place = args.findIndex((arg) => typeof arg === 'object' && arg !== null);
  const given = place < 0 ? [] : headerPairs(args[place] as object);
  const get = (name: string): HeaderPair[1] => {
    const values = given.flatMap(([it, value]) => (it.toLowerCase() === name && value !== undefined ? value : []));
    return values.length > 0 ? values.map(String) : res.getHeader(name);
  };
  for (const passage of passages) passage.respond({ status, headers: { get } });

  const costHeaders = passages.flatMap((passage) => passage.costHeaders);
  if (res.headersSent || costHeaders.length === 0) return;
  for (const name of costHeaders) res.removeHeader(name);
  const kept = given.filter(([name]) => !costHeaders.includes(name.toLowerCase()));
  if (kept.length < given.length) args[place] = Array.isArray(args[place]) ? kept.flat() : Object.fromEntries(kept);
}

function headerPairs(headers: object): HeaderPair[] {
  if (!Array.isArray(headers)) return Object.entries(headers);
  if (Array.isArray(headers[0])) return headers;
  return headers.flatMap((name, index) => (index % 2 === 0 ? [[String(name), headers[index + 1]]] : []));
}
