import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import { memoryStore } from '@headgate/memory';
import { describe, expect, test } from 'vitest';
import { IP, PER_MINUTE, rig } from '../rules/rig.ts';

const RULE = { id: 'r', key: 'header.x-key', limit: 5, ...PER_MINUTE };
const digestOf = (value) => `#${createHash('sha256').update(value).digest('base64url').slice(0, 22)}`;
const byDigest = (value) => ({ digest: digestOf(value) });
const sending = (value) => ({ headers: { 'x-key': value } });
/** The digest of a value that has been seen before is made at once. */
const freshSecret = () => `s3cret-${crypto.randomUUID()}`;

describe.each([
  ['a value', (value) => value, byDigest],
  ['a digest', byDigest, (value) => value],
])('a counter that was made by %s', (_, made, other) => {
  test('is blocked, overridden and reset by the other', async () => {
    const { limiter, check } = rig(RULE);
    const secret = freshSecret();
    await limiter.consume('r', made(secret), { cost: 2 });
    await limiter.block('r', other(secret), '1h');
    expect((await check(sending(secret))).outcome).toBe('blocked');
    expect(await limiter.unblock('r', made(secret))).toBe(true);
    limiter.setOverrides([{ rule: 'r', key: other(secret), limit: 9 }]);
    expect(await limiter.consume('r', made(secret))).toMatchObject({ limit: 9, remaining: 6 });
    expect([await limiter.reset('r', other(secret)), await limiter.reset('r', made(secret))]).toEqual([true, false]);
    expect((await check(sending(secret))).remaining).toBe(8);
  });

  // From the 33rd look-up by digest there is an index, and 1,024 rows fill a page.
  test.each([6, 1500])('is found among %i, as rows move and return', async (count) => {
    const { limiter } = rig({ ...RULE, limit: 1e6 });
    const secrets = Array.from({ length: count }, freshSecret);
    const wanted = secrets.map((_, i) => i + 1);
    const usedBy = (name) => Promise.all(secrets.map(async (it) => (await limiter.usage('r', name(it))).used));
    // Every fifth the other way, so that rows of both kinds take each other's places.
    for (const [i, it] of secrets.entries()) await limiter.consume('r', (i % 5 ? made : other)(it), { cost: i + 1 });
    for (const [i, it] of secrets.entries()) {
      if (i % 4 === 3) continue;
      expect(await limiter.reset('r', other(it))).toBe(true);
      wanted[i] = i % 4 ? 0 : 7;
    }
    for (const [i, it] of secrets.entries()) if (i % 4 === 0) await limiter.consume('r', made(it), { cost: 7 });
    expect([await usedBy(made), await usedBy(other)]).toEqual([wanted, wanted]);
  });

  test('is gone by both names once it is evicted, and a refused client stays', async () => {
    const { limiter } = rig({ ...RULE, store: memoryStore({ maxKeys: 20 }) });
    const [refused, ...secrets] = Array.from({ length: 100 }, freshSecret);
    await limiter.consume('r', made(refused), { cost: 5 });
    for (const it of secrets) await limiter.consume('r', made(it));
    for (const name of [made, other]) {
      const used = await Promise.all(
        [refused, ...secrets].map(async (it) => (await limiter.usage('r', name(it))).used),
      );
      expect(used).toEqual([5, ...Array(80).fill(0), ...Array(19).fill(1)]);
    }
  });
});

test('values that differ in a lone surrogate have a counter each, by value and by digest', async () => {
  const { limiter } = rig(RULE);
  for (const [i, value] of ['ann\ud800', 'ann\ud801', 'ann\ufffd'].entries()) {
    const { results } = await limiter.consume('r', value, { cost: i + 1 });
    expect([results[0].used, (await limiter.usage('r', { digest: results[0].key })).used]).toEqual([i + 1, i + 1]);
  }
});

const MemoryStore = memoryStore().constructor;

/** Each makes a store that passes what it is given to `see`. */
const OWN_STORES = {
  wraps(see) {
    const inner = memoryStore();
    return {
      take: async (checks, ...rest) => inner.take(see(checks), ...rest),
      amend: async (amendments, ...rest) => inner.amend(see(amendments), ...rest),
    };
  },
  'overrides take in a subclass of': (see) =>
    new (class extends MemoryStore {
      take(checks, ...rest) {
        return super.take(see(checks), ...rest);
      }
    })(),
  'overrides amend in a subclass of': (see) =>
    new (class extends MemoryStore {
      amend(amendments, ...rest) {
        return super.amend(see(amendments), ...rest);
      }
    })(),
  'is a proxy for': (see) =>
    new Proxy(memoryStore(), {
      get: (inner, name) =>
        name === 'take' || name === 'amend' ? (given, ...rest) => inner[name](see(given), ...rest) : inner[name],
    }),
};

test.each(Object.keys(OWN_STORES))('a store that %s the memory store gets plain checks', async (name) => {
  const seen = [];
  const store = OWN_STORES[name]((given) => seen.push(...given.map((it) => it.check ?? it)) && given);
  const { limiter, check } = rig({ ...RULE, store, countWhen: { status: 401 } });
  limiter.setRules([{ ...RULE, id: 'pair', key: ['ip', 'header.x-key'] }]);
  const secret = freshSecret();
  await (await check(sending(secret))).settle({ status: 200 });
  await limiter.adjust('pair', [IP, secret], 1);
  await limiter.block('r', secret, '1m');
  expect(seen.map(({ key }) => typeof key)).toEqual(seen.map(() => 'string'));
  expect(new Set(seen.map(({ key }) => key))).toEqual(new Set([digestOf(secret), `${IP},${digestOf(secret)}`]));
  expect(JSON.parse(JSON.stringify(seen))).toEqual(structuredClone(seen));
});

test('a limiter on a memory store and one on its wrapper share their counters', async () => {
  const store = memoryStore();
  const wrapper = { synchronous: true, take: store.take.bind(store), amend: store.amend.bind(store) };
  const limiters = [rig({ ...RULE, store }), rig({ ...RULE, store: wrapper })];
  for (const order of [limiters, limiters.toReversed()]) {
    const request = sending(freshSecret());
    expect([await order[0].admitted(3, request), await order[1].admitted(3, request)]).toEqual([3, 2]);
  }
});

test.each([
  ['spreading', (decision) => ({ ...decision })],
  ['Object.assign', (decision) => Object.assign({}, decision)],
  ['JSON', (decision) => JSON.parse(JSON.stringify(decision))],
  ['structuredClone', (decision) => structuredClone(decision)],
  ['Object.freeze', (decision) => Object.freeze(decision)],
])('a decision keeps its results through %s, with digests and no secret', async (_, copy) => {
  const rules = [RULE, { ...RULE, id: 'pair', key: ['ip', { first: ['cookie.sid', 'header.x-key'] }] }];
  const { limiter, check, events, lines } = rig({ rules: rules.map((rule) => ({ ...rule, limit: 1 })) });
  const [secret, unseen] = [freshSecret(), freshSecret()];
  // It makes no row, so its digest is made only when the results are read.
  expect(copy(await limiter.peek('r', unseen)).results).toMatchObject([{ key: digestOf(unseen) }]);
  for (const outcome of ['passed', 'limited']) {
    const decision = await check(sending(secret));
    const copied = copy(decision);
    expect(copied.results).toMatchObject([
      { ruleId: 'r', key: digestOf(secret), outcome },
      { ruleId: 'pair', key: `${IP},(header.x-key)${digestOf(secret)}`, outcome },
    ]);
    const shown = inspect([decision, { ...copied }, events, lines], { depth: null, showHidden: true });
    expect([shown.includes(digestOf(secret)), shown.includes('s3cret')]).toEqual([true, false]);
  }
});

test('a store that also answers for companions still limits', async () => {
  const inner = memoryStore();
  const take = (checks, ...rest) => {
    const verdicts = inner.take(checks, ...rest);
    return checks.map((_, i) => verdicts[i] ?? verdicts[0]);
  };
  const store = { synchronous: true, take, amend: inner.amend.bind(inner) };
  const { admitted, events } = rig({ ...RULE, store, onStoreFailure: 'open' });
  expect([await admitted(9, sending('a')), events.failure]).toEqual([5, []]);
});

test('rules whose keys look alike as JSON each read their own source', async () => {
  const first = (source) => Object.create({ first: [source, 'ip'] });
  const { check } = rig({ rules: ['a', 'b'].map((id) => ({ ...RULE, id, key: first(`header.${id}`) })) });
  const { results } = await check({ headers: { a: 'one', b: 'other' } });
  expect(results.map(({ key }) => key)).toEqual([`(header.a)${digestOf('one')}`, `(header.b)${digestOf('other')}`]);
});
