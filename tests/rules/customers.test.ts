import { describe, expect, test } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { onEveryStore } from './every-store.ts';
import { configErrorOf, fail, IP, PER_MINUTE, rig } from './rig.ts';

const as = (attributes) => ({ attributes: { user: 'a', ...attributes } });
const BY_USER = { key: 'attr.user', ...PER_MINUTE };
const MONTHLY = { ...BY_USER, window: 'calendar-month', anchor: 'attr.since', limit: 2 };
const oneRule = (rule, options) => rig({ ...options, rules: [{ id: 'r', ...rule }] });

describe('a number from an attribute', () => {
  test.each([
    ...[7, '7', 7n, 7.9, '7.90'].map((quota) => [quota, 7]),
    [0, 0],
    ['unlimited', undefined],
    ...[undefined, null, ''].map((missing) => [missing, 100]),
  ])('%o gives the limit %o', async (quota, limit) => {
    const { check, events } = oneRule({ ...BY_USER, limit: { from: 'attr.quota', default: 100 } });
    expect((await check(as({ quota }))).limit).toBe(limit);
    expect(events.failure).toEqual([]);
  });

  test.each([-1, 'many', {}, Number.NaN])('%o is a failed lookup', async (quota) => {
    const { check } = oneRule({ ...BY_USER, limit: { from: 'attr.quota', default: 100 } });
    await expect(check(as({ quota }))).rejects.toThrow('attr.quota gave');
  });

  test('serves capacity, burst and cost', async () => {
    const from = { from: 'attr.n', default: 1 };
    const admittedBy = (rule) => oneRule({ window: '1h', limit: 1, ...rule }).admitted(9, as({ n: 3 }));
    expect(await admittedBy({ algorithm: 'token-bucket', capacity: from })).toBe(3);
    expect(await admittedBy({ algorithm: 'leaky-bucket', burst: from })).toBe(4);
    expect(await admittedBy({ limit: 7, cost: from })).toBe(2);
  });
});

describe('calendars', () => {
  test.each([
    ['calendar-year', undefined, undefined, '2028-02-29T12:00Z', '2029-01-01T00:00Z'],
    ['calendar-week', 'Asia/Tokyo', undefined, '2026-01-04T15:00Z', '2026-01-11T15:00Z'],
    ['calendar-year', undefined, '2024-02-29T09:00Z', '2026-03-01T00:00Z', '2027-02-28T09:00Z'],
    ['calendar-year', undefined, '2024-02-29T09:00Z', '2027-03-01T00:00Z', '2028-02-29T09:00Z'],
    ['calendar-month', undefined, new Date('2030-01-31T00:00Z'), '2026-02-01T00:00Z', '2026-02-28T00:00Z'],
    [
      'calendar-month',
      undefined,
      Date.parse('2025-05-15T01:02:03.004Z'),
      '2026-01-01T00:00Z',
      '2026-01-15T01:02:03.004Z',
    ],
    ['calendar-week', undefined, '2025-12-03 10:00:00+02', '2026-01-01T00:00Z', '2026-01-07T08:00Z'],
    // Local time is kept across a change of the clocks, and text without an offset is local.
    ['calendar-month', 'Europe/Prague', '2026-01-10T08:00Z', '2026-04-01T00:00Z', '2026-04-10T07:00Z'],
    ['calendar-month', 'Europe/Prague', '2026-01-10', '2026-04-01T00:00Z', '2026-04-09T22:00Z'],
    // 02:30 does not exist on 29 March, and comes twice on 25 October.
    ['calendar-day', 'Europe/Prague', '2026-01-10T02:30', '2026-03-28T12:00Z', '2026-03-29T01:30Z'],
    ['calendar-day', 'Europe/Prague', '2026-01-10T02:30', '2026-10-24T12:00Z', '2026-10-25T00:30Z'],
    ['calendar-day', 'Europe/Prague', '2026-01-10T02:30', '2026-10-25T01:10Z', '2026-10-26T01:30Z'],
  ])('%s in %s from %o: at %s it ends at %s', async (window, timeZone, since, now, end) => {
    const { at, check } = oneRule({ ...MONTHLY, window, timeZone });
    at(now);
    expect((await check(as({ since }))).resetAfterMs).toBe(Date.parse(end) - Date.parse(now));
  });

  test.each(['2026-02-30', 'soon', new Date(Number.NaN), -5, {}])(
    'the anchor %o is reported, and left out',
    async (since) => {
      const { check, events } = oneRule(MONTHLY);
      expect((await check(as({ since }))).resetAfterMs).toBe(31 * 86_400_000);
      expect(events.failure).toMatchObject([{ policy: 'default' }]);
    },
  );

  test('an anchor that cannot be looked up gives no fresh quota', async () => {
    await expect(oneRule(MONTHLY, { attributes: { since: fail } }).check(as())).rejects.toThrow('database down');
  });
});

describe('the first source with a value', () => {
  const FIRST = { ...PER_MINUTE, limit: 1, key: { first: ['attr.user', 'header.x-key', 'ip'] }, revealKey: true };

  test('never lets two sources share a counter, and groups IPv6', async () => {
    const { check } = oneRule(FIRST);
    const requests = [as({ user: IP }), { headers: { 'x-key': IP } }, {}, { ip: '2001:db8::1' }, { ip: '2001:db8::2' }];
    const decisions = [];
    for (const request of requests) decisions.push(await check(request));
    expect(decisions.map(({ allowed }) => allowed)).toEqual([true, true, true, true, false]);
  });

  test.each([
    ['a', as()],
    [IP, {}],
    [[IP, undefined, undefined], as({ user: IP })],
    [[undefined, 'k', IP], { headers: { 'x-key': 'k' } }],
  ])('a caller names a counter by %j', async (key, request) => {
    const { check, limiter } = oneRule(FIRST);
    await limiter.consume('r', key);
    expect((await check(request)).allowed).toBe(false);
  });

  test.each([
    [{ first: ['attr.user', 'ip'] }, 'a', 5],
    [{ first: ['attr.user', 'ip'] }, ['a'], 5],
    [{ first: ['attr.user', 'ip'] }, IP, 1],
    [{ first: ['attr.user', 'ip'] }, [IP, undefined], 7],
    [{ first: ['ip', 'attr.user'] }, 'a', 5],
    [{ first: ['attr.team', 'attr.user'] }, [undefined, 'a'], 5],
    [{ first: ['attr.team', 'attr.user'] }, ['t', 'a'], 5],
    [['method', { first: ['attr.user', 'ip'] }], ['GET', 'a'], 5],
    [['method', { first: ['attr.user', 'ip'] }], ['GET', [undefined, IP]], 1],
  ])('the key %j, given as %j, also chooses the limit', async (key, given, expected) => {
    const limit = { by: 'attr.user', values: { a: 5, [IP]: 7 }, default: 1 };
    const { limiter, events } = oneRule({ ...PER_MINUTE, key, limit }, { attributes: { user: fail, team: fail } });
    expect((await limiter.consume('r', given)).limit).toBe(expected);
    expect(await limiter.usage('r', given)).toMatchObject({ used: 1, limit: expected });
    expect(events.warning).toEqual([]);
  });

  test('a key says nothing of the sources after its own', async () => {
    const limit = { by: 'attr.user', values: { a: 5 }, default: 1 };
    const rule = { ...PER_MINUTE, key: { first: ['attr.team', 'attr.user'] }, limit };
    const { limiter } = oneRule(rule, { attributes: { user: (request) => request.user } });
    expect((await limiter.consume('r', 't', { native: { user: 'a' } })).limit).toBe(5);
  });

  test('may be an item of a list, and looks no further than it must', async () => {
    const rule = { ...FIRST, key: ['method', { first: ['attr.user', 'attr.slow'] }] };
    const { check, limiter } = oneRule(rule, { attributes: { slow: fail } });
    expect((await check({ method: 'GET', ...as() })).results[0].key).toBe('GET,(attr.user)a');
    expect((await limiter.peek('r', ['get', 'a'])).allowed).toBe(false);
  });
});

onEveryStore(({ oneRule }) => {
  test('each window is a counter of its own, and block and reset reach them all', async () => {
    const { admitted, limiter } = oneRule({ ...BY_USER, limit: 2, window: { from: 'attr.window', default: '1m' } });
    for (const window of ['1h', undefined, 'calendar-day']) expect(await admitted(3, as({ window }))).toBe(2);
    expect(await admitted(1, as({ window: '60m' }))).toBe(0);
    await expect(admitted(1, as({ window: 'bad' }))).rejects.toThrow('attr.window gave');
    expect(await limiter.reset('r', 'a')).toBe(true);
    expect(await admitted(1, as({ window: '1h' }))).toBe(1);
    await limiter.block('r', 'a', '1m', { attributes: { window: '5m' } });
    for (const window of ['1h', '5m', undefined]) expect(await admitted(1, as({ window }))).toBe(0);
  });

  test('a new anchor starts afresh, and calls that do not know the anchor reach its counter', async () => {
    const { admitted, limiter } = oneRule(MONTHLY);
    expect(await admitted(3, as({ since: '2025-03-05' }))).toBe(2);
    expect(await admitted(3, as({ since: '2025-04-10' }))).toBe(2);
    expect(await limiter.usage('r', 'a')).toMatchObject({ used: 2, resetsAt: new Date('2026-01-10') });
    expect(await limiter.adjust('r', 'a', -1)).toMatchObject({ used: 1 });
    expect(await admitted(3, as({ since: '2025-04-10' }))).toBe(1);
    await limiter.reset('r', 'a');
    expect(await admitted(1, as({ since: '2025-04-10' }))).toBe(1);
    await limiter.block('r', 'a', '1m');
    expect(await admitted(1, as({ since: '2025-05-20' }))).toBe(0);
  });

  test('usage sees a block that outlasts the period, without being given the anchor', async () => {
    const { admitted, at, limiter } = oneRule({ ...MONTHLY, blockFor: '20d' });
    await admitted(3, as({ since: '2025-03-10' }));
    at('2026-01-11');
    expect(await limiter.usage('r', 'a')).toMatchObject({ remaining: 0, blockedUntil: new Date('2026-01-21') });
  });

  test('a new anchor starts afresh at once for a key that has been refused many times', async () => {
    const { admitted } = oneRule(MONTHLY);
    expect(await admitted(9, as({ since: '2025-03-05' }))).toBe(2);
    expect(await admitted(9, as({ since: '2025-04-10' }))).toBe(2);
  });

  test('a cost that comes late, from before a new anchor, leaves the new count standing', async () => {
    const { admitted, check } = oneRule({ ...MONTHLY, limit: 10, cost: 'reported', reserve: 1 });
    const early = await check(as({ since: '2025-03-05' }));
    expect(await admitted(4, as({ since: '2025-04-10' }))).toBe(4);
    await early.setCost(3);
    await early.settle();
    expect(await admitted(9, as({ since: '2025-04-10' }))).toBe(4);
  });

  test('an unlimited key is counted on request, and gets no headers', async () => {
    const { admitted, check, limiter } = oneRule({
      ...BY_USER,
      limit: { from: 'attr.q', default: 2 },
      countUnlimited: true,
    });
    const unlimited = as({ q: 'unlimited' });
    expect(await admitted(4, unlimited)).toBe(4);
    const decision = await check(unlimited);
    expect([decision.headers, decision.limit, decision.results[0].limit]).toEqual([{}, undefined, undefined]);
    expect(await limiter.usage('r', 'a', unlimited)).toMatchObject({
      used: 5,
      limit: 'unlimited',
      remaining: Infinity,
    });
    expect(await admitted(1, as())).toBe(0);
  });

  describe('usage and adjust', () => {
    test('usage tells the reset and the block apart, and counts nothing', async () => {
      const { admitted, at, limiter } = oneRule({ ...BY_USER, limit: 5 });
      at(1000);
      await admitted(2, as());
      const usage = { used: 2, limit: 5, remaining: 3, resetsAt: new Date(EPOCH + 60_000), blockedUntil: undefined };
      expect(await limiter.usage('r', 'a')).toEqual(usage);
      await limiter.block('r', 'a', '10s');
      await limiter.adjust('r', 'a', 9);
      expect(await limiter.usage('r', 'a')).toEqual({
        ...usage,
        used: 11,
        remaining: 0,
        blockedUntil: new Date(EPOCH + 11_000),
      });
    });

    test.each(['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket'])('%s', async (algorithm) => {
      const { admitted, at, limiter } = oneRule({ key: 'attr.user', algorithm, limit: 10, window: '1h' });
      for (let ms = 0; ms < 6; ms++) {
        at(ms);
        await admitted(1, as());
      }
      const usedAfter = async (units) => (await limiter.adjust('r', 'a', units)).used;
      expect([await usedAfter(-4), await usedAfter(0), await usedAfter(11), await usedAfter(-4)]).toEqual([
        2, 2, 13, 9,
      ]);
      expect(await admitted(3, as())).toBe(1);
      expect(await usedAfter(-99)).toBe(0);
      expect(await admitted(12, as())).toBe(10);
    });

    test("under an override, adjust moves the count against the override's limit and window", async () => {
      const { admitted, at, limiter } = oneRule({ ...BY_USER, limit: 5, notifyAt: 1 });
      const heard = [];
      limiter.on('threshold', ({ used, limit }) => heard.push([used, limit]));
      await admitted(5, as());
      limiter.setOverrides([{ rule: 'r', key: 'a', limit: 10, until: EPOCH + 30_000 }]);
      expect(await limiter.adjust('r', 'a', 3)).toMatchObject({ used: 8, limit: 10, remaining: 2 });
      expect(await limiter.adjust('r', 'a', 2)).toMatchObject({ used: 10, remaining: 0 });
      expect(heard).toEqual([
        [5, 5],
        [10, 10],
      ]);
      at(30_000);
      expect(await limiter.adjust('r', 'a', -6)).toMatchObject({ used: 4, limit: 5, remaining: 1 });

      limiter.setOverrides([{ rule: 'r', key: 'a', window: '1h' }]);
      expect(await limiter.adjust('r', 'a', 2)).toMatchObject({ used: 2, resetsAt: new Date(EPOCH + 3_600_000) });
      expect(await admitted(5, as())).toBe(3);
      limiter.setOverrides([{ rule: 'r', key: 'a', limit: 0 }]);
      expect(await limiter.adjust('r', 'a', -1)).toMatchObject({ used: 3, limit: 0, remaining: 0 });
      limiter.setOverrides([]);
      expect(await admitted(5, as())).toBe(2);
    });

    test("a bucket's debt of any size has a valid end", async () => {
      const { limiter } = oneRule({ ...BY_USER, algorithm: 'token-bucket', limit: 1 });
      expect((await limiter.adjust('r', 'a', 1e12)).resetsAt.getTime()).toBeGreaterThan(EPOCH);
    });

    test('a sliding window gives back what the last one still weighs', async () => {
      const { admitted, at, limiter } = oneRule({ key: 'attr.user', limit: 10, window: '1m' });
      await admitted(10, as());
      at(80_000);
      await admitted(1, as());
      expect((await limiter.usage('r', 'a')).used).toBe(7);
      expect((await limiter.adjust('r', 'a', -3)).used).toBe(4);
    });
  });

  describe('thresholds', () => {
    function notifying(rule) {
      const made = oneRule({ ...BY_USER, limit: 100, notifyAt: [1, 0.07, 0.8], ...rule });
      const heard = [];
      made.limiter.on('threshold', (event) => heard.push(event));
      return { ...made, heard, crossings: () => heard.splice(0).map(({ fraction, used }) => [fraction, used]) };
    }

    test('each crossing is told once, with the raw key, which is not logged', async () => {
      const { admitted, at, check, heard, crossings, limiter, lines } = notifying();
      await admitted(6, as({ user: 'secret' }));
      await limiter.peek('r', 'secret');
      const { key } = (await check(as({ user: 'secret' }))).results[0];
      const resetsAt = new Date(EPOCH + 60_000);
      expect(heard).toEqual([{ ruleId: 'r', fraction: 0.07, used: 7, limit: 100, resetsAt, key, values: ['secret'] }]);
      await Promise.all(Array.from({ length: 110 }, () => check(as({ user: 'secret' }))));
      expect(crossings()).toEqual([
        [0.07, 7],
        [0.8, 80],
        [1, 100],
      ]);
      at(60_000);
      await limiter.consume('r', 'secret', { cost: 90 });
      await limiter.adjust('r', 'secret', 20);
      expect(heard.at(-1).values).toEqual(['secret']);
      expect(crossings()).toEqual([
        [0.07, 90],
        [0.8, 90],
        [1, 110],
      ]);
      expect(lines.join()).not.toContain('secret');
    });

    test.each([
      [{ first: ['attr.user', 'ip'] }, [undefined, IP], [IP]],
      [
        ['method', { first: ['attr.user', 'ip'] }],
        ['GET', ['a', IP]],
        ['GET', 'a'],
      ],
    ])("the values of %j are a request's, however a caller names the key", async (key, given, values) => {
      const { heard, limiter } = notifying({ key });
      await limiter.consume('r', given, { cost: 7 });
      await limiter.adjust('r', given, 73);
      expect(heard.map((it) => it.values)).toEqual([values, values]);
    });

    test("a counted refusal that crosses tells the window's end, and not its block's", async () => {
      const { heard, limiter } = notifying({ countRefused: true, blockFor: '1h', notifyAt: 0.8 });
      await limiter.consume('r', 'a', { cost: 70 });
      await limiter.consume('r', 'a', { cost: 40 });
      expect(heard).toMatchObject([{ used: 110, resetsAt: new Date(EPOCH + 60_000) }]);
    });

    test('a cost that is reported afterwards crosses too', async () => {
      const { check, crossings } = notifying({ cost: 'reported', reserve: 1 });
      const decision = await check(as());
      await decision.setCost(85);
      await decision.settle();
      expect(crossings()).toEqual([
        [0.07, 85],
        [0.8, 85],
      ]);
    });
  });

  describe('blocks that grow', () => {
    const GROWING = {
      key: 'attr.user',
      algorithm: 'sliding-log',
      limit: 1,
      window: '10s',
      blockFor: ['1m', '10m', '1h'],
    };
    function growing(rule) {
      const made = oneRule({ ...GROWING, ...rule });
      const offend = async () => {
        await made.check(as());
        return (await made.check(as())).results[0].retryAfterMs;
      };
      return { ...made, offend };
    }

    test('a burst is one offence, and peek and explain foretell the next without counting it', async () => {
      const { at, check, limiter, offend } = growing();
      await Promise.all(Array.from({ length: 20 }, () => check(as())));
      at(60_000);
      await check(as());
      for (let i = 0; i < 2; i++) expect((await limiter.peek('r', 'a')).retryAfterMs).toBe(600_000);
      expect(await limiter.explain(as())).toMatchObject([{ retryAfterMs: 600_000 }]);
      expect(await offend()).toBe(600_000);
      at(659_999);
      expect(await check(as())).toMatchObject({ outcome: 'blocked', retryAfterMs: 1 });
    });

    test('unblock keeps the offences, and reset forgets them', async () => {
      const { at, limiter, offend } = growing();
      await offend();
      await limiter.unblock('r', 'a');
      at(10_000);
      expect(await offend()).toBe(600_000);
      await limiter.reset('r', 'a');
      expect(await offend()).toBe(60_000);
    });

    test('resetWhen forgets them', async () => {
      const { admitted, at, offend } = growing({ resetWhen: { status: 200 } });
      await offend();
      at(60_000);
      await admitted(1, as(), { status: 200 });
      expect(await offend()).toBe(60_000);
    });

    test.each([
      [86_459_999, 600_000],
      [86_460_000, 60_000],
    ])('they are forgotten a day after the block ends: at %i the block is %i ms', async (ms, blockMs) => {
      const { at, offend } = growing();
      await offend();
      at(ms);
      expect(await offend()).toBe(blockMs);
    });

    test('those of a dry run grow too, and refuse nobody later', async () => {
      const { at, check, limiter } = oneRule({ limit: 'unlimited' });
      const offend = async () => (await check(as())) && (await check(as())).results[0].retryAfterMs;
      limiter.setRules([{ id: 'g', ...GROWING, dryRun: true }]);
      await offend();
      at(60_000);
      expect(await offend()).toBe(600_000);
      at(200_000);
      expect((await check(as())).results[0].outcome).toBe('blocked');
      limiter.setRules([{ id: 'g', ...GROWING }]);
      expect(await offend()).toBe(60_000);
    });
  });
});

test("a key given as a digest leaves the request's attribute to choose the limit", async () => {
  const limit = { by: 'attr.user', values: { a: 7 }, default: 1 };
  const { check, limiter } = oneRule({ ...BY_USER, limit }, { attributes: { user: (req) => req.user } });
  const digest = (await check(as())).results[0].key;
  expect(await limiter.usage('r', { digest }, { native: { user: 'a' } })).toMatchObject({ used: 1, limit: 7 });
});

test('usage and adjust reject when the store fails, or the units are no whole number', async () => {
  const { limiter } = oneRule({ ...BY_USER, limit: 5 }, { store: { take: fail, amend: fail, synchronous: true } });
  await expect(limiter.usage('r', 'a')).rejects.toThrow('database down');
  await expect(limiter.adjust('r', 'a', 1)).rejects.toThrow('database down');
  await expect(limiter.adjust('r', 'a', 1.5)).rejects.toThrow('units is 1.5');
});

test('a limiter that is not enabled lets everything pass, and asks no store', async () => {
  const store = { take: fail, amend: fail, open: fail };
  const rules = [
    { id: 'deny', limit: 0 },
    { id: 'r', ...BY_USER, limit: 5, onStoreFailure: 'closed' },
  ];
  const { limiter, check, events } = rig({ enabled: 'false', store, rules, attributes: { user: fail } });
  for (const decision of [await check(), limiter.checkSync(), await limiter.wait('r', 'a')]) {
    expect([decision.allowed, decision.results, decision.headers]).toEqual([true, [], {}]);
  }
  await limiter.block('r', 'a', '1h');
  expect(await limiter.adjust('r', 'a', 3)).toMatchObject({ used: 0, remaining: 5 });
  expect((await limiter.explain()).map(({ applies }) => applies)).toEqual([false, false]);
  expect(events.failure).toEqual([]);
});

test.each([
  [{ limit: { from: 'header.x-quota', default: 1 } }, /limit\.from: .*attr\.NAME, since a client/],
  [{ window: { by: 'attr.plan', values: { pro: 5 }, default: '1m' } }, /window\.values\.pro: 5 has no unit/],
  [{ window: { from: 'attr.window' } }, /window\.default: is missing/],
  [{ anchor: 'attr.since' }, /anchor: needs window: 'calendar/],
  [{ algorithm: 'sliding-window', notifyAt: 1 }, /notifyAt: has no meaning for sliding-window/],
  [{ notifyAt: [80] }, /notifyAt\[0\]: got 80, expected a share/],
  [{ algorithm: 'token-bucket', countUnlimited: true }, /countUnlimited: has no meaning/],
  [{ blockFor: '1m', forgetAfter: '1d' }, /forgetAfter: needs a list/],
  [{ key: { first: 'ip' } }, /key\.first: got "ip", expected a list/],
  [{ enabled: false }, /enabled: unknown field: it is an option of the limiter/],
  [{ match: { attr: { age: { lt: 5 } } } }, /lt: unknown field, expected one of equals,/],
  [{ match: { paht: '/' } }, /paht: unknown field, use `path`/],
  [{ windowSize: '1m' }, /windowSize: unknown field, use `window`/],
  [{ colour: 'red' }, /colour: unknown field, expected one of id,/],
])('%j is a ConfigError', (fields, message) => {
  expect(configErrorOf(() => oneRule({ ...BY_USER, limit: 1, ...fields })).message).toMatch(message);
});
