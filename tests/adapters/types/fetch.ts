import { createLimiter, type Decision, decisionOf, pacedFetch, rateLimit } from '@headgate/fetch';
import { expectTypeOf } from 'vitest';

type AppRequest = Request & { user: string };
type Route = { params: Promise<{ id: string }> };
type Connection = { address: string };

const limit = rateLimit({ limit: 5, window: '1m', key: (request) => request.headers.get('x-api-key') });

limit(async (request, _context) => Response.json(expectTypeOf(decisionOf(request)).toEqualTypeOf<Decision>()));

const route = limit(async (request: AppRequest, { params }: Route) => Response.json([request.user, await params]));
expectTypeOf(route).parameters.toEqualTypeOf<[AppRequest, Route]>();
expectTypeOf(route).returns.toEqualTypeOf<Promise<Response>>();
expectTypeOf(limit(() => new Response())).parameters.toEqualTypeOf<[Request]>();
expectTypeOf(limit((request) => (request.body ? new Response() : undefined))).returns.toEqualTypeOf<
  Promise<Response | undefined>
>();

declare function serve(handler: (request: Request, connection: Connection) => Promise<Response>): void;
serve(limit((_request, connection) => Response.json(expectTypeOf(connection).toEqualTypeOf<Connection>())));

const byPeer = rateLimit(createLimiter({}), { only: 'api', peer: (_request, { address }: Connection) => address });
serve(byPeer(() => new Response()));
// @ts-expect-error: `peer` needs the connection
byPeer(() => new Response())(new Request(''));

const byUser = rateLimit({ limit: 5, window: '1m', key: (request: AppRequest) => request.user });
byUser((request) => new Response(request.user));

// @ts-expect-error: a handler answers with a Response
limit(() => 'Hello');

const withNamedRules = createLimiter({ rules: [{ id: 'partner', limit: 5, window: '1s' }] });
expectTypeOf(pacedFetch(withNamedRules, 'partner', [], { fetch })).toExtend<typeof fetch>();
expectTypeOf(pacedFetch(withNamedRules)).toExtend<typeof fetch>();

const estimating = createLimiter({
  attributes: { estimate: async (request) => (await request.clone().text()).length },
});
const paced = await pacedFetch(estimating, { retries: 1, attributes: { estimate: 5 } })('https://api.example.com');
await decisionOf(paced).setCost({ tokens: 1234 });
// @ts-expect-error: amounts by id name their rules already
await decisionOf(paced).setCost({ tokens: 1234 }, 'tokens');
// @ts-expect-error: a request has no cost of its own
await estimating.wait({ url: 'https://api.example.com' }, { cost: 5 });
