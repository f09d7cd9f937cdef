// One process of fleet.mjs. Its requests come at random moments, and do not wait for each other.
import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter } from '@headgate/core';
import { OPENERS } from '../prefetch/open-store.mjs';

const { kind, source, options, seed } = JSON.parse(process.argv[2]);
const limiter = createLimiter({ store: OPENERS[kind](source), logger: false, ...options });
const failures = [];
limiter.on('failure', ({ error }) => failures.push(error.message));

let state = seed;
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return (state + 1) / 2 ** 32;
}
let strangers = 0;

/** With no `client`, each request is from a new one. */
async function stream({ perSecond, client }, forMs) {
  const start = performance.now();
  const ask = async () => {
    const askedAt = performance.now();
    const { allowed } = await limiter.check({
      ip: '192.0.2.1',
      headers: { client: client ?? `${seed}-${strangers++}` },
    });
    return { allowed, ms: performance.now() - askedAt };
  };
  const answers = [];
  const gapMs = () => (-1000 * Math.log(random())) / perSecond;
  for (let at = gapMs(); at < forMs; at += gapMs()) {
    const earlyMs = start + at - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
    answers.push(ask());
  }
  return Promise.all(answers);
}

process.on('message', async ({ streams, forMs }) => {
  const answers = await Promise.all(streams.map((it) => stream(it, forMs)));
  process.send({ answers, failures: failures.splice(0) });
});
process.on('disconnect', () => process.exit());
process.send(await limiter.ready());
