import { memoryStore } from '@headgate/memory';
import { valkeyStore } from '@headgate/valkey';
import { Redis } from 'ioredis';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { syncLockingStore } from '../../packages/sqlite/src/sync-store.js';
import { Database } from '../stores/database.ts';
import { EPOCH, freshPrefix } from '../support/stores.ts';
import { onEveryStore } from './every-store.ts';
import { IP, rig } from './rig.ts';

const UPLOADS = { id: 'r', algorithm: 'fixed-window', limit: 1e6, window: '1d', countWhen: { status: 200 } };
const REPORTED = { window: '30d', cost: 'reported', reserve: 2 };
const SLOTS = { id: 'r', algorithm: 'concurrency', limit: 1e6, lease: '64m' };
const MINUTE = 60_000;

const usedIn = async (limiter) => (await limiter.peek('r', IP)).results[0].used;
const open = (check, length, request) => Promise.all(Array.from({ length }, () => check(request)));
const settle = (decisions, status = 500) => Promise.all(decisions.map((decision) => decision.settle({ status })));
/** An order that has nothing to do with the tickets'. */
const shuffled = (items) => items.map((_, i) => items[(i * 7919) % items.length]);

onEveryStore(({ oneRule, emptyStore }) => {
  test.each(['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket'])(
    '%s bills 600 open requests exactly, when they all settle at once',
    async (algorithm) => {
      const { check, limiter, events, at } = oneRule({ algorithm, limit: 1200, ...REPORTED });
      const decisions = [];
      for (let second = 0; second < 6; second++) {
        at(second * 1000);
        decisions.push(...(await open(check, 100)));
      }
      expect(await check()).toMatchObject({ allowed: false, retryAfterMs: 1000 });
      for (const [i, decision] of decisions.entries()) decision.setCost(i % 4);
      await settle(shuffled(decisions), 200);
      expect([await usedIn(limiter), events.failure]).toEqual([900, []]);
    },
  );

  test('slots that nobody renews come back after their lease, at most a 64th of it late', async () => {
    const { check, limiter, at } = oneRule(SLOTS);
    for (const minutes of [0, 10, 10.5, 11]) {
      at(minutes * MINUTE);
      await open(check, 100);
    }
    const used = [];
    for (const ms of [64 * MINUTE - 1, 64 * MINUTE, 74 * MINUTE, 74.5 * MINUTE, 75 * MINUTE]) {
      at(ms);
      used.push(await usedIn(limiter));
    }
    expect(used).toEqual([400, 300, 300, 100, 0]);
  });

  test('slots from before a reset free none that were taken after it', async () => {
    const { check, limiter } = oneRule(SLOTS);
    const before = await open(check, 200);
    await limiter.reset('r', IP);
    const after = await open(check, 150);
    await settle(before);
    expect(await usedIn(limiter)).toBe(150);
    await settle(after);
    expect(await usedIn(limiter)).toBe(0);
  });

  test('reservations follow their count when a request brings the anchor', async () => {
    const { check, limiter } = oneRule({ ...UPLOADS, limit: 201, window: 'calendar-month', anchor: 'attr.since' });
    const decisions = await open(check, 200);
    await settle([await check({ attributes: { since: EPOCH - 86_400_000 } })], 200);
    await settle(decisions, 200);
    // With any unit still reserved, the wait would be a second.
    expect((await check()).retryAfterMs).toBeGreaterThan(86_400_000);
    expect(await usedIn(limiter)).toBe(201);
  });

  test('a log that is past its limit keeps the entries that refunds will uncover', async () => {
    const rule = { ...UPLOADS, algorithm: 'sliding-log', limit: 5, match: { method: 'GET' } };
    const { check, limiter, at } = oneRule({ ...rule, countMatch: { method: 'POST' } });
    const decisions = [];
    for (let ms = 0; ms < 105; ms++) {
      at(ms);
      decisions.push(await check({ method: 'POST' }));
      if (ms < 5) await settle(decisions.splice(0), 200);
    }
    await settle(decisions);
    expect(await usedIn(limiter)).toBe(5);
  });

  test('a mass settlement is made once, though calls and answers are lost', async () => {
    const real = emptyStore();
    let [calls, probes] = [0, 0];
    const store = {
      open: (host) => real.open(host),
      close: () => real.close?.(),
      take: async (...args) => real.take(...args),
      async amend(amendments, ...rest) {
        const fault = amendments.length > 2 && calls < 4 ? calls++ % 2 : undefined;
        const receipts = fault === 0 ? [] : await real.amend(amendments, ...rest);
        probes += amendments.filter(({ action }) => action === 'renew').length;
        if (fault === undefined) return receipts;
        // This one does not trip the breaker.
        throw Object.assign(new Error('lost'), { name: 'CounterError' });
      },
    };
    const { check, limiter } = oneRule({ algorithm: 'fixed-window', limit: 1e6, ...REPORTED }, { store });
    const decisions = await open(check, 500);
    for (const decision of decisions) decision.setCost(5);
    await settle(shuffled(decisions), 200);
    expect(await usedIn(limiter)).toBe(2500 - 200 * 3);
    await vi.waitFor(async () => expect([probes, await usedIn(limiter)]).toEqual([400, 2500]), 10_000);
  });
});

test('stubs take no room from other clients in memory', async () => {
  const { check, limiter } = rig({ ...SLOTS, store: memoryStore({ maxKeys: 2 }) });
  await check({ ip: '192.0.2.1' });
  await settle((await open(check, 3000)).slice(1));
  expect([await usedIn(limiter), (await limiter.peek('r', '192.0.2.1')).results[0].used]).toEqual([1, 1]);
});

describe('in a database', () => {
  function setUp(rule) {
    const database = new Database();
    const backend = database.syncBackend();
    const locks = [];
    const lock = (names) => locks.push(names) && backend.lock(names);
    return { database, locks, ...rig({ ...rule, store: syncLockingStore({ lock }) }) };
  }

  test.each([UPLOADS, SLOTS])('no row of $algorithm passes 5 KB with 10,000 open, and none is left', async (rule) => {
    const { database, check, at } = setUp({ ...rule, lease: '1m' });
    const decisions = [];
    while (decisions.length < 10_000) {
      at(decisions.length * 5);
      decisions.push(await check());
    }
    expect(Math.max(...[...database.rows.values()].map(({ bytes }) => bytes.length))).toBeLessThan(5000);
    await settle(shuffled(decisions));
    expect([...database.rows.keys()]).toEqual([]);
  });

  test('a mass settlement lets the event loop turn, and other clients pass it', async () => {
    const { check, locks } = setUp(UPLOADS);
    const decisions = await open(check, 1016);
    locks.length = 0;
    const settled = settle(decisions);
    await check({ ip: '192.0.2.1' });
    expect(locks.length).toBe(17);
    await new Promise((resolve) => setImmediate(resolve));
    expect(locks.length).toBeLessThanOrEqual(18);
    await settled;
    expect(locks.length).toBe(27);
  });

  test('each call of a mass settlement needs few pages, whatever the order', async () => {
    const { check, locks } = setUp(UPLOADS);
    await settle(shuffled(await open(check, 3000)));
    expect(Math.max(...locks.map((names) => names.length))).toBeLessThan(8);
  });

  test('a response that clears the count forgets nothing that was settled after it', async () => {
    const { check, limiter } = setUp({
      ...UPLOADS,
      reserve: 0,
      countWhen: { status: 401 },
      resetWhen: { status: 200 },
    });
    const decisions = (await open(check, 50)).reverse();
    await Promise.all(decisions.map((decision, i) => decision.settle({ status: i === 19 ? 200 : 401 })));
    expect(await usedIn(limiter)).toBe(30);
  });

  test("the client's own next request does not wait for all of its mass settlement", async () => {
    const { check, locks } = setUp(UPLOADS);
    const settled = settle(await open(check, 1016));
    locks.length = 0;
    expect([(await check()).results[0].used, locks.length]).toEqual([901, 2]);
    await settled;
  });

  test("a synchronous store sees the client's own settlements at once, awaited or not", () => {
    const { limiter } = setUp({ ...SLOTS, limit: 1 });
    for (let i = 0; i < 100; i++) {
      const decision = limiter.checkSync({ ip: IP });
      expect(decision.allowed).toBe(true);
      void decision.settle();
    }
  });

  test('close sends the settlements that wait', async () => {
    const { database, check, limiter } = setUp(UPLOADS);
    void settle(await open(check, 500));
    await limiter.close();
    expect([...database.rows.keys()]).toEqual([]);
  });

  test('pages that cannot be read fail no request', async () => {
    const { database, check, limiter, events } = setUp(SLOTS);
    const junk = { bytes: Uint8Array.of(9), expiresAt: Number.POSITIVE_INFINITY };
    for (let page = 0; page < 256; page++) database.rows.set(`r:holds${page} ${IP}`, junk);
    await settle((await open(check, 100)).slice(1));
    expect([await usedIn(limiter), events.failure]).toEqual([1, []]);
  });
});

describe('in Valkey', () => {
  function setUp(rule) {
    const [client, prefix] = [new Redis(inject('valkeyUrl')), freshPrefix()];
    onTestFinished(() => client.disconnect());
    const keys = (kind) => client.keys(`${prefix}:v1:r:${kind}`);
    return { client, prefix, keys, ...rig({ ...rule, store: valkeyStore({ client, prefix }) }) };
  }

  test('resetAll drops the pages too', async () => {
    const { keys, check, limiter } = setUp(SLOTS);
    await open(check, 100);
    await limiter.resetAll();
    expect(await keys('*')).toEqual([]);
  });

  test('no key passes 5 KB with 10,000 open, each expires, and none is left', async () => {
    const { client, keys, check } = setUp(UPLOADS);
    const decisions = await open(check, 10_000);
    for (const key of await keys('*')) {
      expect(await client.strlen(key)).toBeLessThan(5000);
      expect(await client.pttl(key)).toBeGreaterThan(0);
    }
    await settle(shuffled(decisions));
    expect(await keys('*')).toEqual([]);
  });

  test('a bundle and its stub are stored as the layout says', async () => {
    const { client, keys, check } = setUp({ ...SLOTS, cost: 3 });
    await open(check, 65);
    const floatsOf = async ([key]) => [
      ...new Float64Array(Uint8Array.from(await client.getBuffer(key)).buffer.slice(1)),
    ];
    const [counter, page] = [await floatsOf(await keys('cc:*')), await floatsOf(await keys('holds*'))];
    const [ticket, end] = [counter[6] + 64, EPOCH + 64 * MINUTE];
    const bundle = ((ticket % 2 ** 26) * 2 ** 26 + (end % 2 ** 26) + 1) / 2 ** 53;
    expect(counter.slice(-4)).toEqual([bundle, 3, EPOCH, end]);
    expect(page).toEqual([EPOCH, 0, 0, end, 0, 0, ticket, 3, bundle, end]);
    expect(await keys(`holds${Math.floor(ticket / 32) % 256}:{${IP}}`)).toHaveLength(1);
  });

  test('pages that hold something else are left alone, and fail no request', async () => {
    const { client, prefix, keys, check, limiter, events } = setUp(SLOTS);
    const pages = Array.from({ length: 256 }, (_, page) => `${prefix}:v1:r:holds${page}:{${IP}}`);
    await Promise.all(pages.map((page, i) => (i % 2 ? client.set(page, 'junk') : client.sadd(page, 'junk'))));
    await settle((await open(check, 150)).slice(1));
    expect([await usedIn(limiter), events.failure, (await keys('holds*')).length]).toEqual([1, [], 256]);
  });
});
