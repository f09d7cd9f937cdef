// Next.js shows an app no socket, and keeps an X-Forwarded-For that the client sent. So each request gets a header with
// a random ticket for its connection, which Next.js carries to the proxy, to route handlers and to server actions.
// Async context would not do: it cannot be given to a request that has begun, and it ends where Next.js sends a
// request on to itself, as for an action of another page or the page that an action redirects to.

import { IS_WORKERD } from '../async/timers.js';
import { PLATFORM_PEER } from '../request/client.js';
import { type HeaderSource, readHeader } from '../request/headers.js';
import { peerOf } from './node-request.js';

const TICKET_HEADER = 'x-headgate-connection';
const LOCAL_PEER = /^(?:(?:::ffff:)?127\.0\.0\.1|::1)$/;
/** A registered symbol, since each of an app's bundles has its own copy of this package. */
const WATCH = Symbol.for('headgate.nextSockets');

interface Server {
  listenerCount(event: 'upgrade'): number;
  prependListener(event: 'upgrade', listener: (request: Incoming) => void): void;
}

interface Socket {
  readonly remoteAddress?: string | undefined;
  readonly localAddress?: string | undefined;
  /** The response that it is waiting for. */
  readonly _httpMessage?: { readonly req?: Incoming; once(event: 'close', listener: () => void): void } | null;
  readonly server?: Server;
}

interface Incoming {
  readonly headers: Record<string, string | string[] | undefined>;
  readonly socket: Socket;
}

interface Channels {
  subscribe(name: string, listener: (message: { request: Incoming; server: Server }) => void): void;
}

interface NodeProcess {
  readonly env: { readonly NEXT_RUNTIME?: string };
  getBuiltinModule?(name: 'diagnostics_channel'): Channels | undefined;
  _getActiveHandles?(): readonly (Socket & Server)[];
}

declare const process: NodeProcess;
const runtime = globalThis as { [WATCH]?: Pick<SocketWatch, 'peerOf'>; process?: NodeProcess };

/**
 * Starts to follow the sockets of Next.js's server, if this is one. Call it when a limiter is made, so that as few
 * requests as can be have begun.
 *
 * @example
 * watchNextSockets();
 */
export function watchNextSockets(): void {
  // Next.js sets this global. It is asked first, since Deno needs a permission for the environment.
  if (!('AsyncLocalStorage' in runtime) || runtime[WATCH] || IS_WORKERD || !runtime.process?.getBuiltinModule) return;
  // The bundler replaces this expression, so it must be spelled out.
  if (process.env.NEXT_RUNTIME !== 'nodejs') return;
  const channels = runtime.process.getBuiltinModule('diagnostics_channel');
  if (channels) runtime[WATCH] = new SocketWatch(channels, runtime.process._getActiveHandles?.() ?? []);
}

/**
 * The peer of a request that comes with no socket: its connection's under Next.js's own server, and else `platform`.
 *
 * @example
 * const ip = peerByHeaders(await headers());
 */
export function peerByHeaders(headers: HeaderSource): string | undefined {
  watchNextSockets();
  const watch = runtime[WATCH];
  return watch ? watch.peerOf(headers) : PLATFORM_PEER;
}

class SocketWatch {
  private readonly tickets = new WeakMap<Socket, string>();
  /** A ticket outlasts its connection, since a handler goes on after its client has left. */
  private readonly sockets = new Map<unknown, WeakRef<Socket>>();
  private readonly collected = new FinalizationRegistry<string>((ticket) => this.sockets.delete(ticket));
  private readonly servers = new WeakSet<Server>();
  /** Open requests that began before the watch, such as the one that loaded the route. */
  private readonly early = new Set<Incoming>();

  constructor(channels: Channels, handles: readonly (Socket & Server)[]) {
    channels.subscribe('http.server.request.start', ({ request, server }) => {
      this.mark(request);
      this.markUpgrades(server);
    });
    for (const handle of handles) {
      if (typeof handle?.listenerCount === 'function') this.markUpgrades(handle);
      const response = handle?.server && handle._httpMessage;
      const request = response?.req;
      if (!request) continue;
      this.mark(request);
      this.early.add(request);
      response.once('close', () => this.early.delete(request));
    }
  }

  peerOf(headers: HeaderSource): string | undefined {
    const socket = this.sockets.get(readHeader(headers, TICKET_HEADER, false))?.deref();
    if (socket) return peerOf({ socket });
    // Next.js copies the headers before it loads a route. Between look-alikes from two peers, a guess could be wrong.
    const peers = new Set([...this.early].filter((request) => isCopyOf(request, headers)).map(peerOf));
    return peers.size === 1 ? [...peers][0] : PLATFORM_PEER;
  }

  private mark(request: Incoming): void {
    const { socket } = request;
    let { headers } = request;
    const sent = headers[TICKET_HEADER];
    // Read now, since Node forgets an address that nobody has read when the socket closes.
    const { remoteAddress = '' } = socket;
    const isSentOn =
      this.sockets.has(sent) && (remoteAddress === socket.localAddress || LOCAL_PEER.test(remoteAddress));
    const ticket = isSentOn ? sent : this.ticketOf(socket);
    headers[TICKET_HEADER] = ticket;
    // An app's proxy may replace the request's headers with a list of its own.
    Object.defineProperty(request, 'headers', {
      configurable: true,
      get() {
        if (headers[TICKET_HEADER] !== ticket) headers[TICKET_HEADER] = ticket;
        return headers;
      },
      set(replaced) {
        headers = { ...replaced };
      },
    });
  }

  /** The channel does not tell of these. A first listener would change what the server does with them. */
  private markUpgrades(server: Server): void {
    if (this.servers.has(server) || server.listenerCount('upgrade') === 0) return;
    this.servers.add(server);
    server.prependListener('upgrade', (request) => this.mark(request));
  }

  private ticketOf(socket: Socket): string {
    let ticket = this.tickets.get(socket);
    if (ticket === undefined) {
      ticket = crypto.randomUUID();
      this.tickets.set(socket, ticket);
      this.sockets.set(ticket, new WeakRef(socket));
      this.collected.register(socket, ticket);
    }
    return ticket;
  }
}

function isCopyOf(request: Incoming, copy: HeaderSource): boolean {
  return Object.entries(request.headers).every(
    ([name, value]) => name === TICKET_HEADER || typeof value !== 'string' || readHeader(copy, name, false) === value,
  );
}
