import type { Ending } from '../decide/charge.js';
import type { Lease, RequestLease } from '../decide/lease.js';
import { type NodeResponse, onClose } from './node-connection.js';

type HeaderPair = [name: string, value: ReturnType<NodeResponse['getHeader']>];

/** A response is wrapped once, however many mounts its request meets. */
const followers = new WeakMap<NodeResponse, Lease[]>();

/** Tells a lease when the response starts, when it ends, and when the client leaves, and removes cost headers. */
export function followResponse(res: NodeResponse, lease: Lease): void {
  if (res.writableEnded) return void lease.end('answered');
  const { visits, charges } = lease as RequestLease;
  // The connection is handed over, and no response will tell of the end.
  if ((res as { req?: { upgrade?: boolean } }).req?.upgrade) for (const visit of visits) visit.dropped();
  if (charges.length === 0 && lease.costHeaders.length === 0) return void followStart(res, lease);
  const earlier = followers.get(res);
  if (earlier) return void earlier.push(lease);
  const leases = [lease];
  followers.set(res, leases);
  const endAll = (how: Ending): void => {
    for (const it of leases) it.end(how);
  };

  const { writeHead, end } = res;
  let hasStarted = false;
  res.writeHead = function (this: NodeResponse, status, ...rest) {
    hasStarted = true;
    start(res, leases, status, rest);
    return writeHead.call(this, status, ...rest);
  };
  res.end = function (this: NodeResponse, ...args) {
    if (!hasStarted) start(res, leases, res.statusCode, []);
    // Before the last bytes go out, so that the client's next request finds its slot free.
    endAll('answered');
    return end.apply(this, args);
  };
  // If the client leaves, a piped stream calls neither of those, though the handler has given its answer.
  let isPiped = false;
  let hasLeft = false;
  const startUnsent = (): void => {
    if (isPiped && hasLeft && !hasStarted) start(res, leases, res.statusCode, []);
  };
  res.on('pipe', () => {
    isPiped = true;
    startUnsent();
    for (const it of leases) it.handOver();
  });
  onClose(res, () => {
    hasLeft = !res.writableEnded;
    endAll(hasLeft ? 'left' : 'answered');
    startUnsent();
    // A mount that comes after the close must hear of it too.
    followers.delete(res);
  });
}

/** For a lease that only an adaptive rule has. Every request may have one, and it needs far less. */
function followStart(res: NodeResponse, lease: Lease): void {
  const { writeHead } = res;
  res.writeHead = function (this: NodeResponse, ...args) {
    lease.end('answered');
    return writeHead.apply(this, args);
  };
  onClose(res, () => {
    if (lease.ended) return;
    lease.end(res.headersSent ? 'answered' : 'left');
    // Nothing is written for a client that has left.
    const { end } = res;
    res.end = function (this: NodeResponse, ...args) {
      lease.end('answered');
      return end.apply(this, args);
    };
  });
}

/** `args` are those of `writeHead`. Headers given there are invisible to `getHeader`, and survive `removeHeader`. */
function start(res: NodeResponse, leases: readonly Lease[], status: number, args: unknown[]): void {
  const place = args.findIndex((arg) => typeof arg === 'object' && arg !== null);
  const given = place < 0 ? [] : headerPairs(args[place] as object);
  const get = (name: string): HeaderPair[1] => {
    const values = given.flatMap(([it, value]) => (it.toLowerCase() === name && value !== undefined ? value : []));
    return values.length > 0 ? values.map(String) : res.getHeader(name);
  };
  for (const lease of leases) lease.respond({ status, headers: { get } });

  const costHeaders = leases.flatMap((lease) => lease.costHeaders);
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
