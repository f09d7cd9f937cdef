// Plain JavaScript, since Bun, Deno and Node all load it.

const POOL = { size: 4, queryMs: 20 };
const STEP_MS = 2;

/**
 * Offers an adaptive rule 2.5 times what a pool can bear, on the injected clock, until it has found the limit. It leaves
 * that filled, so that every request waits for as long as the clock stands still. Resolves to the decisions in flight.
 */
export async function saturate(limiter, id, advance) {
  const admitted = [];
  let freeAt = Array(POOL.size).fill(0);
  for (let now = 0; now < 1500; now += STEP_MS) {
    while (admitted[0]?.endsAt <= now) await admitted.shift().decision.settle();
    const decision = await limiter.consume(id);
    if (decision.allowed) {
      freeAt = [...freeAt.slice(1), Math.max(now, freeAt[0]) + POOL.queryMs];
      admitted.push({ decision, endsAt: freeAt.at(-1) });
    }
    advance(STEP_MS);
  }
  const inFlight = admitted.map(({ decision }) => decision);
  for (let tries = 0; tries < 100; tries++) {
    const decision = await limiter.consume(id);
    if (!decision.allowed) break;
    inFlight.push(decision);
  }
  return inFlight;
}
