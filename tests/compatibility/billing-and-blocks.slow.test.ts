// The first release with anchors and growing blocks, beside this code on one Valkey.
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { command } from '../faults/rig.ts';
import { EPOCH, freshPrefix } from '../support/stores.ts';
import { current, releaseAt } from './releases.ts';

const released = await releaseAt('81cf14d');
const QUOTA = { algorithm: 'fixed-window', limit: 5, window: 'calendar-month', anchor: 'attr.since' };

/** `added` has the fields that only this code is given. */
function deploy(releases, rule, added = {}) {
  const clock = { now: EPOCH };
  const prefix = freshPrefix();
  const limiters = releases.map((release) => {
    const { createLimiter, valkeyStore } = release;
    const store = valkeyStore({ url: inject('valkeyUrl'), prefix });
    const options = { store, clock: () => clock.now, storeTimeout: '20s', onStoreFailure: 'closed', logger: false };
    const limiter = createLimiter({
      ...options,
      id: 'r',
      key: 'attr.user',
      ...rule,
      ...(release === current && added),
    });
    onTestFinished(() => limiter.close());
    return limiter;
  });
  /** The limiters take turns. */
  async function ask(times, attributes) {
    const decisions = [];
    for (let i = 0; i < times; i++)
      decisions.push(await limiters[i % limiters.length].consume('r', 'a', { attributes }));
    return decisions;
  }
  return { clock, limiters, ask };
}

const passed = (decisions) => decisions.filter(({ allowed }) => allowed).length;

describe.each([
  ['the release, then this code', [released, current]],
  ['this code, then the release', [current, released]],
])('%s', (_, releases) => {
  test.each(['2025-03-10', Date.UTC(2025, 2, 10) / 1000, undefined])(
    'share a quota with the anchor %s',
    async (since) => {
      expect(passed(await deploy(releases, QUOTA).ask(20, { since }))).toBe(5);
    },
  );

  test('restart a quota once at a renewal', async () => {
    const { ask } = deploy(releases, QUOTA);
    await ask(3, { since: '2025-03-10' });
    expect(passed(await ask(20, { since: '2025-12-31' }))).toBe(5);
  });

  test('share a window that this code starts at the first request, and agree on its end', async () => {
    const rule = { algorithm: 'fixed-window', limit: 5, window: '1m' };
    const { ask, clock } = deploy(releases, rule, { anchor: 'first-request' });
    const waitMs = releases[0] === current ? 60_000 : 10_000;
    clock.now += 50_000;
    expect(passed(await ask(8))).toBe(5);
    expect((await ask(2)).map(({ retryAfterMs }) => retryAfterMs)).toEqual([waitMs, waitMs]);
    clock.now += waitMs;
    expect(passed(await ask(8))).toBe(5);
  });

  test('share a block that begins at the third refusal', async () => {
    const rule = { algorithm: 'fixed-window', limit: 1, window: '1m' };
    const { ask, limiters } = deploy(releases, rule, { blockFor: '1h', blockAfter: 3 });
    const newer = limiters[releases.indexOf(current)];
    expect((await ask(5)).filter(({ retryAfterMs }) => retryAfterMs > 60_000)).toEqual([]);
    expect((await newer.consume('r', 'a')).retryAfterMs).toBe(3_600_000);
    expect((await ask(2)).map(({ outcome }) => outcome)).toEqual(['blocked', 'blocked']);
  });

  test('keep a balance beside the long window that it replaces, where this code can read both', async () => {
    const rule = { algorithm: 'fixed-window', limit: 5, window: '3650d' };
    const { ask, limiters } = deploy(releases, rule, { window: 'never' });
    const newer = limiters[releases.indexOf(current)];
    await ask(4);
    await limiters[releases.indexOf(released)].consume('r', 'a');
    expect((await newer.usage('r', 'a')).used).toBe(2);
    newer.setOverrides([{ rule: 'r', key: 'a', window: '3650d' }]);
    expect((await newer.usage('r', 'a')).used).toBe(3);
  });

  test('share a limit of 1', async () => {
    const { ask, clock } = deploy(releases, { limit: 1, window: '10s' });
    expect(passed(await ask(4))).toBe(1);
    clock.now += 20_000;
    expect(passed(await ask(4))).toBe(1);
  });

  test.each([
    { algorithm: 'concurrency' },
    ...['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket'].map((algorithm) => ({
      algorithm,
      window: '30d',
      countWhen: { status: 200 },
    })),
  ])('share 400 holds under $algorithm, which only this code bundles', async (rule) => {
    const { ask } = deploy(releases, { ...rule, limit: 400 });
    const open = await ask(410);
    expect(passed(open)).toBe(400);
    await Promise.all(open.slice(50, 350).map((decision) => decision.settle({ status: 500 })));
    expect(passed(await ask(310))).toBe(300);
  });

  test("see each other's slots lapse, and void them with a reset", async () => {
    const { ask, clock, limiters } = deploy(releases, { algorithm: 'concurrency', limit: 200, lease: '1h' });
    await ask(200);
    clock.now += 3_600_000;
    const open = await ask(210);
    expect(passed(open)).toBe(200);
    await limiters[0].reset('r', 'a');
    await ask(150);
    await Promise.all(open.map((decision) => decision.settle()));
    expect(passed(await ask(60))).toBe(50);
  });

  test("count each other's offences", async () => {
    const rule = { algorithm: 'fixed-window', limit: 1, window: '1s', blockFor: ['1m', '10m', '1h', '1d'] };
    const { limiters, clock } = deploy(releases, rule);
    for (const [i, minutes] of [1, 10, 60, 1440].entries()) {
      await limiters[i % 2].consume('r', 'a');
      expect((await limiters[i % 2].consume('r', 'a')).retryAfterMs).toBe(minutes * 60_000);
      expect(await limiters[1 - (i % 2)].consume('r', 'a')).toMatchObject({
        outcome: 'blocked',
        retryAfterMs: minutes * 60_000,
      });
      clock.now += minutes * 60_000;
    }
  });

  test("block again after each other's unblock", async () => {
    const { limiters, ask } = deploy(releases, { limit: 9, window: '1m' });
    for (const [i, duration] of ['1h', '10m', '1m', '1h'].entries()) {
      await limiters[i % 2].block('r', 'a', duration);
      expect(passed(await ask(2))).toBe(0);
      await limiters[i < 2 ? i % 2 : 1 - (i % 2)].unblock('r', 'a');
      expect(passed(await ask(2))).toBe(2);
    }
  });
});

test('an index that one release has begun to rebuild is finished by the other', async () => {
  const [url, prefix] = [inject('valkeyUrl'), freshPrefix()];
  const order = `${prefix}:control:v1:{overrides}:order`;
  const addresses = Array.from({ length: 1000 }, (_, i) => `10.0.${i >> 8}.${i & 255}`);
  async function start(release, source) {
    const store = release.valkeyStore({ ...source, prefix });
    const limiter = release.createLimiter({
      store,
      id: 'r',
      limit: 5,
      window: '1m',
      storeTimeout: '20s',
      logger: false,
    });
    const warnings = [];
    limiter.on('warning', ({ code }) => warnings.push(code));
    const control = release.createControl({ limiter, authenticate: () => 'editor', authorize: () => true });
    onTestFinished(() => control.close().then(() => limiter.close()));
    expect(await control.ready).toBe(true);
    const outcomes = async () =>
      new Set((await Promise.all(addresses.map((ip) => limiter.check({ ip })))).map((it) => it.outcome));
    return { control, warnings, outcomes };
  }
  const { control } = await start(released, { url });
  await Promise.all(addresses.map((ip) => control.overrides.set({ ip, limit: 0 })));
  await control.close();
  await command(url, 'DEL', order);

  let earlier: ReturnType<typeof start> | undefined;
  const later = await start(current, {
    async send(words) {
      const reply = await command(url, ...words);
      if (await command(url, 'EXISTS', `${order}:rebuilding`)) earlier ??= start(released, { url });
      await earlier;
      return reply;
    },
  });
  for (const { outcomes, warnings } of [later, await earlier, await start(current, { url })])
    expect([await outcomes(), warnings]).toEqual([new Set(['blocked']), []]);
});
