// The app that every driver serves, apart from its framework. Plain JavaScript, since Bun, Deno and Node all load it.
import { andThen, openGate } from '@headgate/core/adapter';
import { operationsOf } from '@headgate/core/internal';
import { saturate } from '../../overload/saturate.js';

export const EPOCH = Date.UTC(2026, 0, 1);

/** `/api/…` is a router or a prefix, in the way of each framework. */
export const ROUTES = [
  ...['/hello', '/health', '/throw', '/redirect', '/stream', '/raw', '/score', '/tokens', '/users/:id'].map((path) => [
    'GET',
    path,
  ]),
  ['GET', '/users/:id/posts'],
  ['POST', '/login'],
];
export const API_ROUTES = [
  ['GET', '/items'],
  ['GET', '/items/:id'],
];

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Builds an app from plain data, so that a test can describe one to another process.
 * `limiters` are options, with `{ use: NAME }` for a function. `steps` are mounts (`{ limiter, only }`) and `'auth'`.
 */
export async function buildApp({ limiters, steps = [{ limiter: 0 }], valkey, keepsPassages, ...layout }, driver) {
  const counts = { handled: 0, lookups: 0, decided: 0, visits: [] };
  const keys = [];
  const warnings = [];
  let now = EPOCH;
  let barrier = deferred();
  let load = [];

  const functions = {
    user: (native) => driver.user(native),
    account: (native) => driver.header(native, 'x-account'),
    plan: async (native) => {
      counts.lookups++;
      await pause(1);
      return driver.header(native, 'x-plan');
    },
    throws: () => {
      throw new Error('the lookup failed');
    },
    throwsNothing: () => {
      throw undefined;
    },
    rejects: () => Promise.reject(new Error('the lookup failed')),
    rejectsWithRoute: () => Promise.reject('route'),
    neverEnds: () => new Promise(() => {}),
    respond: (decision, ...args) => driver.respond(`Wait for ${decision.ruleId}`, ...args),
    returnsText: () => 'Wait',
    returnsData: async ({ ruleId }) => ({ ruleId }),
    respondLater: (decision, ...args) => pause(1).then(() => functions.respond(decision, ...args)),
  };

  const store = valkey && (await import('@headgate/valkey')).valkeyStore(valkey);
  const made = JSON.parse(JSON.stringify(limiters), (_, value) => functions[value?.use] ?? value).map((options) =>
    driver.createLimiter({ logger: false, clock: () => now, storeTimeout: '30s', store, ...options }),
  );
  for (const limiter of made) limiter.on('decision', () => counts.decided++);
  made[0]?.on('refused', ({ key }) => keys.push(key));
  made[0]?.on('warning', ({ code }) => warnings.push(code));

  const passages = keepsPassages ? passagesOf(made[0]) : [];

  async function* chunks(beforeEnd) {
    yield 'first,';
    await barrier.promise;
    await beforeEnd?.();
    yield 'last';
  }

  /** Says what to answer. The driver does it in its framework's way. */
  async function handle(route, decision, header) {
    counts.handled++;
    counts.visits.push({ route, tag: header('x-tag'), met: decision?.results.map(({ ruleId }) => ruleId) });
    if (header('x-hold')) await barrier.promise;
    if (route === '/throw') throw new Error('the handler failed');
    if (route === '/redirect') return { redirect: 'http://example.test/hello' };
    if (route === '/stream') return { stream: chunks() };
    if (route === '/raw') return { raw: 'raw', headers: { 'x-score': '7', 'x-kept': 'yes' } };
    if (route === '/score') return { text: 'scored', headers: { 'x-score': header('x-spend') } };
    if (route === '/login') return { text: 'login', status: header('x-password') === 'right' ? 200 : 401 };
    if (route !== '/tokens') return { text: `hello ${decision?.remaining}` };
    // As with a model upstream, the work goes on whether or not the client reads on.
    const work = barrier.promise.then(() => decision.setCost(Number(header('x-spend'))));
    return { stream: chunks(() => work) };
  }

  return {
    ...layout,
    steps: steps.map((step) => (step === 'auth' ? step : { ...step, limiter: made[step.limiter ?? 0] })),
    handle,
    /** What a test can ask and do, in this process or from another. */
    probe: {
      counts: () => counts,
      refusedKeys: () => keys,
      warnings: () => warnings,
      endings: () => passages.flatMap(({ lease }) => (lease ? (lease.ended ?? 'open') : [])),
      advance(ms) {
        now += ms;
      },
      remaining: async (id, key) => (await made[0].peek(id, key)).remaining,
      waiting: () => operationsOf(made[0]).queues()[0].waiting,
      inFlight: () => operationsOf(made[0]).queues()[0].load.inFlight,
      async saturate(id) {
        load = await saturate(made[0], id, (ms) => {
          now += ms;
        });
      },
      relieve: async () => void (await Promise.all(load.map((decision) => decision.settle()))),
      release() {
        barrier.resolve();
        barrier = deferred();
      },
      closeLimiters: () => Promise.all(made.map((limiter) => limiter.close())),
    },
  };
}

/** A list that gets every passage through the mounts that are made of this limiter from now on. */
export function passagesOf(limiter) {
  const gate = openGate(limiter);
  const passages = [];
  const keep = (passage) => passages.push(passage) && passage;
  for (const name of ['mount', 'route']) {
    const make = gate[name].bind(gate);
    gate[name] = (options) => {
      const mount = make(options);
      return { enter: (...args) => andThen(mount.enter(...args), keep) };
    };
  }
  return passages;
}

function deferred() {
  let resolve;
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}
