import { ConfigError, type Decision, type Limiter } from '@headgate/core';
import {
  type AdapterOptions,
  fetchPeer,
  type MountOptions,
  mountMiddleware,
  openGate,
  peerByHeaders,
  watchNextSockets,
} from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import { lifetimeAmong } from './lifetime.js';
import { refusalOf } from './refusal.js';
import { requestOf } from './request.js';
import { visitOf } from './visit.js';

interface PeerOption<Req, Rest extends unknown[]> {
  /** The address of the socket's other end, where the second argument is not Bun's or Deno's. */
  readonly peer?: (request: Req, ...rest: Rest) => string | null | undefined;
}

/**
 * A limiter's options, whose functions get the request. `Rest` are the handler's other arguments.
 *
 * @example
 * const options: RateLimitOptions = { limit: 100, window: '1m', key: (request) => request.headers.get('x-api-key') };
 */
export interface RateLimitOptions<
  Req extends Request = Request,
  Rest extends unknown[] = unknown[],
  Id = string,
  Attribute = string,
> extends AdapterOptions<Req, [request: Req, ...rest: Rest], Id, Attribute>,
    PeerOption<Req, Rest> {}

/** Next.js's middleware, and Bun's handler after an upgrade, answer with nothing. */
type Answer = Response | null | undefined | ReturnType<() => void>;

/** Gives a handler with the same parameters. They start with those that the options' functions need. */
type Wrap<Base extends Request, Needed extends unknown[]> = <
  Req extends Base,
  Rest extends [...Needed, ...unknown[]],
  Result extends Answer,
>(
  handler: (request: Req, ...rest: Rest) => Result | Promise<Result>,
) => (request: Req, ...rest: Rest) => Promise<Result | Response>;

/**
 * Makes a limiter, on a memory store unless one is given. A request that its methods get without an `ip` has the peer
 * that a wrapped handler would have.
 *
 * @example
 * const limiter = createLimiter({ rules: [{ id: 'api', limit: 100, window: '1m' }], trustProxy: 1 });
 * export const GET = rateLimit(limiter, { only: 'api' })(() => new Response('Hello'));
 */
export function createLimiter<
  Req extends Request = Request,
  Id extends string = string,
  Attribute extends string = string,
>(options: Omit<RateLimitOptions<Req, unknown[], Id, Attribute>, 'peer'>): Limiter<Req, Id, Attribute> {
  const gate = openGate(options, memoryStore);
  gate.setDefaultPeer(peerByHeaders);
  watchNextSockets();
  return gate.limiter;
}

/**
 * Makes a function that wraps fetch handlers. All the handlers that it wraps share its counters.
 *
 * @example
 * const limit = rateLimit({ limit: 100, window: '1m', trustProxy: 1 });
 * export const POST = limit(async (request) => Response.json(await request.json()));
 */
export function rateLimit<
  Req extends Request = Request,
  Rest extends unknown[] = unknown[],
  Attribute extends string = string,
>(options: RateLimitOptions<Req, Rest, string, Attribute>): Wrap<Req, Rest>;
export function rateLimit<
  Req extends Request = Request,
  Rest extends unknown[] = unknown[],
  Id extends string = string,
>(limiter: Limiter<Req, Id>, options?: MountOptions<Id> & PeerOption<Req, Rest>): Wrap<Req, Rest>;
export function rateLimit(source: object, options?: MountOptions): unknown {
  if (source instanceof Request) {
    throw new TypeError('rateLimit was given a request: wrap a handler, as in rateLimit(options)(handler)');
  }
  const [limiterOrOptions, limiterPeer] = withoutPeer(source);
  const [mountOptions, peer = limiterPeer] = withoutPeer(options);
  const { mount, respond } = mountMiddleware(limiterOrOptions, mountOptions, memoryStore);
  watchNextSockets();

  return (handler: (request: Request, ...rest: unknown[]) => unknown) => {
    if (typeof handler !== 'function') {
      throw new TypeError('expected a handler to wrap, as in rateLimit(options)((request) => new Response())');
    }
    return async function limited(this: unknown, sent: Request, ...rest: unknown[]) {
      if (typeof sent?.headers?.get !== 'function') {
        throw new TypeError(`the handler's first argument is no Request. If it is an event, pass event.request first`);
      }
      const checked = requestOf(sent, peer ? addressFrom(peer(sent, ...rest)) : fetchPeer(sent, rest[0]), rest);
      const request = checked.native;
      const visit = visitOf(request, limited);
      const entered = mount.enter(checked, visit.decision, undefined, sent);
      const passage = entered instanceof Promise ? await entered : entered;
      const { decision } = passage;
      visit.decision = decision;
      const answer = async () =>
        decision.allowed
          ? (handler.call(this, request, ...rest) as Response | undefined)
          : refusalOf(decision, () => respond?.(decision, request, ...rest));
      return passage.carryOut(
        request,
        answer,
        () => visit.decision as Decision,
        () => lifetimeAmong(rest),
      );
    };
  };
}

type Peer = PeerOption<Request, unknown[]>['peer'];

function withoutPeer<Options extends object | undefined>(options: Options): [Options, Peer] {
  if (!Object.hasOwn(options ?? {}, 'peer')) return [options, undefined];
  const { peer, ...others } = options as { peer: Peer };
  if (peer === undefined || typeof peer === 'function') return [others as Options, peer];
  throw new ConfigError([{ path: 'peer', message: `expected a function that gives the socket's address` }]);
}

/** A promise or an object would put every client on one counter. */
function addressFrom(peer: unknown): string | undefined {
  if (typeof peer === 'string' || peer === undefined || peer === null) return peer ?? undefined;
  throw new TypeError('peer must return the address as text, and at once');
}
