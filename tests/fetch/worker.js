import { createLimiter, decisionOf, pacedFetch, rateLimit } from '@headgate/fetch';
import { rateLimit as forHono } from '@headgate/hono';
import { memoryStore } from '@headgate/memory';
import { Hono } from 'hono';
import { slotsOfStreams } from './paced-streams.js';

const BY_ADDRESS = { algorithm: 'sliding-log', limit: 1, window: '1h', logger: false };
const PLATFORM = { trustProxy: 1, ipHeader: 'cf-connecting-ip' };
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Its timers die with their request, as a call to a real store would. */
const memory = memoryStore();
const store = {
  take: (...args) => pause(5).then(() => memory.take(...args)),
  amend: (...args) => pause(50).then(() => memory.amend(...args)),
};
const slots = createLimiter({
  store,
  storeTimeout: '30s',
  logger: false,
  rules: [
    { id: 'slot', algorithm: 'concurrency', limit: 1, key: [], lease: '1h' },
    { id: 'leased', algorithm: 'concurrency', limit: 1, key: [], lease: '1500ms' },
    { id: 'many', algorithm: 'concurrency', limit: 100, key: [], lease: '1h' },
  ],
});

const outbound = createLimiter({
  store,
  storeTimeout: '30s',
  logger: false,
  rules: [
    { id: 'leaky', algorithm: 'leaky-bucket', limit: 10, window: '1s', burst: 2, key: 'attr.line' },
    { id: 'log', algorithm: 'sliding-log', limit: 1, window: '100ms', key: 'attr.line' },
    { id: 'slot', algorithm: 'concurrency', limit: 1, key: 'attr.line' },
  ],
});

let arrivals = 0;
/** Answers with the call's place among those that came, and when it went out. */
function paced(request) {
  const { rule, line } = Object.fromEntries(new URL(request.url).searchParams);
  const place = arrivals++;
  const fetch = async () => Response.json({ place, sentAt: Date.now() });
  return pacedFetch(outbound, rule, line, { fetch })('http://partner.test/');
}

/** Its request ends first, and takes the caller's timers with it. */
async function abandon(request) {
  paced(request);
  await pause(20);
  return hello();
}

/** Frees a slot as the last thing that its request does, or else waits for that. */
async function release(request) {
  const settled = (await slots.consume('many', [])).settle();
  if (request.headers.has('x-wait')) await settled;
  return hello();
}

const warnings = [];
const untrusting = createLimiter(BY_ADDRESS);
untrusting.on('warning', ({ message }) => warnings.push(message));

const hello = () => new Response('hello');
const fail = () => Promise.reject(new Error('failed'));
async function hold(request) {
  await pause(Number(request.headers.get('x-hold')));
  return hello();
}

/** Its streams are workerd's own, as those of a fetch are. */
async function partner(input, init) {
  const body = new Request(input, init).url.endsWith('/open') ? new IdentityTransformStream().readable : 'hello';
  return new Response(body, { headers: { 'content-type': 'text/x-test' } });
}

const HANDLERS = {
  '/streams': async () => Response.json(await slotsOfStreams('http://partner.test', partner)),
  '/relayed': (request) => pacedFetch(outbound, 'slot', 'relayed', { fetch: partner })(request),
  '/fetch': rateLimit({ ...BY_ADDRESS, ...PLATFORM })((request) => Response.json(decisionOf(request).remaining)),
  '/hono': new Hono().use(forHono({ ...BY_ADDRESS, ...PLATFORM })).get('*', hello).fetch,
  '/untrusting': rateLimit(untrusting)(hello),
  '/warnings': () => Response.json(warnings),
  '/failing': rateLimit(slots, { only: 'slot' })(fail),
  '/leased': rateLimit(slots, { only: 'leased' })(hold),
  '/paced': paced,
  '/abandon': abandon,
  '/block': (request) => outbound.block('log', request.headers.get('x-line'), '1s').then(hello),
  '/release': release,
  '/free': async () => Response.json((await slots.peek('slot', [])).allowed),
};

export default {
  async fetch(request, env, context) {
    try {
      return await HANDLERS[new URL(request.url).pathname](request, env, context);
    } catch ({ message }) {
      return new Response(message, { status: 500 });
    }
  },
};
