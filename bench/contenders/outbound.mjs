import { createLimiter, decisionOf, pacedFetch } from '@headgate/fetch';
import { RateLimiterMemory, RateLimiterQueue } from 'rate-limiter-flexible';
import { LIMIT, perform, settings, WINDOW_MS } from './stage.mjs';

const { library, rules, callers, url, count = 20_000 } = settings;
const HOST = url ? new URL(url).hostname : 'api.example.com';

async function drain(response) {
  for await (const _ of response.body);
  return response;
}

function headgate() {
  const rate = { match: { host: HOST }, key: [], limit: LIMIT, window: `${WINDOW_MS}ms` };
  const limiter = createLimiter({
    rules: [
      { id: 'calls', ...rate },
      { id: 'tokens', ...rate, algorithm: 'token-bucket', cost: 'reported', reserve: { from: 'attr.n', default: 1 } },
      { id: 'streams', key: 'host', algorithm: 'concurrency', limit: 100_000 },
    ],
  });
  const paced = pacedFetch(limiter);
  if (url) return async () => decisionOf(await drain(await paced(url))).setCost({ tokens: 7 });
  if (rules === 1) return () => limiter.wait('calls');
  return async (i) => {
    const decision = await limiter.wait({ url: `https://${HOST}/chat/${i}`, attributes: { n: 10 + (i % 50) } });
    decision.setCost({ tokens: 7 });
    await decision.settle();
  };
}

/** Three waits in a row, which are not atomic. A reward frees the slot. */
function flexible() {
  const limiters = [0, 1, 2].map(() => new RateLimiterMemory({ points: LIMIT, duration: WINDOW_MS / 1000 }));
  const [calls, tokens, streams] = limiters.map((limiter) => new RateLimiterQueue(limiter));
  if (rules === 1) return () => calls.removeTokens(1);
  return async (i) => {
    const { hostname } = new URL(`https://${HOST}/chat/${i}`);
    const reserve = 10 + (i % 50);
    await calls.removeTokens(1);
    await tokens.removeTokens(reserve, 'all');
    await streams.removeTokens(1, hostname);
    await Promise.all([limiters[1].reward('all', reserve - 7), limiters[2].reward(hostname)]);
  };
}

const call = { headgate, flexible, bare: () => async () => drain(await fetch(url)) }[library]();

await perform(async () => {
  let made = 0;
  const start = performance.now();
  await Promise.all(
    Array.from({ length: callers }, async () => {
      while (made < count) await call(made++);
    }),
  );
  return { ns: (1e6 * (performance.now() - start)) / count };
});
