import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter } from '@headgate/core';
import { postgresStore } from '@headgate/postgres';
import { valkeyStore } from '@headgate/valkey';
import { startDistant } from '../tests/support/distant.mjs';
import { startPostgres } from '../tests/support/postgres-server.mjs';
import { startValkey } from '../tests/support/valkey-server.mjs';
import { percent, table } from './report.mjs';

const TRIP_MS = 10;
const PER_SECOND = 500;
const SECONDS = 4;
const queue = { timeout: '1m' };
const RULES = {
  'Sliding window': { queue },
  'Fixed window': { algorithm: 'fixed-window', queue },
  'Sliding log': { algorithm: 'sliding-log', queue },
  'Token bucket of 25': { algorithm: 'token-bucket', capacity: 25, queue },
  'Leaky bucket with a burst of 50': { algorithm: 'leaky-bucket', burst: 50 },
};

/** The share of the rule's rate that callers of `wait` get, once its first allowance is spent. */
async function shareOf(store, id, rule) {
  const limiter = createLimiter({
    store,
    logLevel: 'silent',
    rules: [{ id, key: [], limit: PER_SECOND, window: '1s', ...rule }],
  });
  await limiter.ready();
  let admitted = 0;
  const count = () => admitted++;
  for (let i = 0; i < (SECONDS + 4) * PER_SECOND; i++) limiter.wait(id).then(count, () => {});
  // In the middle of a window, where none lets a whole allowance go.
  await sleep(2500 - (Date.now() % 1000));
  const before = admitted;
  await sleep(SECONDS * 1000);
  const share = (admitted - before) / (SECONDS * PER_SECOND);
  await limiter.close();
  return share;
}

async function sharesOn(server, storeOf) {
  const relay = await startDistant(server.url, TRIP_MS);
  try {
    const shares = [];
    for (const rule of Object.values(RULES))
      shares.push(await shareOf(storeOf({ url: relay.url }), `r${shares.length}`, rule));
    return shares;
  } finally {
    relay.stop();
    await server.stop();
  }
}

const valkey = await sharesOn(await startValkey(), valkeyStore);
const postgres = await sharesOn(await startPostgres({ fsync: 'on' }), postgresStore);
table(
  `A queue under a rule of ${PER_SECOND} a second, ${TRIP_MS} ms from the store`,
  ['Share of the rate', 'Valkey', 'Postgres'],
  Object.keys(RULES).map((title, i) => [title, percent(valkey[i]), percent(postgres[i])]),
);
