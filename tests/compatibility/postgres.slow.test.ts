// The first release with Postgres, beside this code on one database.
import { expect, onTestFinished, test } from 'vitest';
import { RULES } from '../postgres/contenders.ts';
import { connect, serverForFile } from '../postgres/rig.ts';
import { current, releaseAt } from './releases.ts';

const released = await releaseAt('81cf14d');
const { freshDatabase } = await serverForFile();

function start({ createLimiter, postgresStore }, url, rules = RULES) {
  const options = { rules, storeTimeout: '20s', onStoreFailure: 'closed', logger: false };
  const limiter = createLimiter({ ...options, store: postgresStore({ url }) });
  onTestFinished(() => limiter.close());
  return limiter;
}

test('this code finds the table, the counts and the rules of the release, with default settings', async () => {
  const url = await freshDatabase();
  const limiters = [];
  for (const release of [released, current]) {
    const limiter = start(release, url);
    const control = release.createControl({ limiter, authenticate: () => 'ann', authorize: () => true });
    await control.ready;
    if (release === released) await control.overrides.set({ ip: '192.0.2.9', limit: 0 });
    expect((await limiter.check({ ip: '192.0.2.9' })).outcome).toBe('blocked');
    await control.close();
    expect((await limiter.consume('sliding-log', 'a')).remaining).toBe(100 - limiters.push(limiter));
  }
  expect((await (await connect(url)).query(`SELECT FROM pg_namespace WHERE nspname = 'headgate'`)).rows).toEqual([]);
});

test('both contest one row, and admit exactly the limit', async () => {
  const url = await freshDatabase();
  const limiters = [];
  for (const release of [released, current, released, current]) {
    limiters.push(start(release, url));
    await limiters.at(-1).ready();
  }
  for (const { id } of RULES) {
    const work = async (limiter) => {
      const outcomes = [];
      for (let i = 0; i < 40; i++) outcomes.push((await limiter.consume(id, 'a')).outcome);
      return outcomes;
    };
    const outcomes = (await Promise.all(limiters.map(work))).flat();
    const count = (outcome) => outcomes.filter((it) => it === outcome).length;
    expect([count('passed'), count('limited')], id).toEqual([100, 60]);
  }
});

test("the release's sweeper leaves a balance alone, and it shares a window from the first request", async () => {
  const url = await freshDatabase();
  const window = { id: 'window', algorithm: 'fixed-window', limit: 2, window: '1h' };
  const balance = { id: 'balance', algorithm: 'fixed-window', limit: 2, window: 'never' };
  const older = start(released, url, [window]);
  await older.ready();
  const newer = start(current, url, [{ ...window, anchor: 'first-request', blockFor: '1d', blockAfter: 2 }, balance]);
  for (const id of ['window', 'balance']) await newer.consume(id, 'a');
  const client = await connect(url);
  await client.query(`INSERT INTO headgate (name, counter, expires_at) VALUES ('lapsed', '', 0)`);
  expect((await older.consume('window', 'a')).remaining).toBe(0);
  const lapsed = async () => (await client.query(`SELECT FROM headgate WHERE name = 'lapsed'`)).rowCount;
  for (let i = 0; i < 2; i++) await newer.consume('window', 'a');
  await newer.close();
  await expect.poll(lapsed, { timeout: 60_000 }).toBe(0);
  expect((await older.consume('window', 'a')).outcome).toBe('blocked');
  expect((await start(current, url, [balance]).usage('balance', 'a')).used).toBe(1);
});
