import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Counter } from '../../algorithms/counter.ts';
import { COLUMNS } from './rows.ts';
import { Home, Tables } from './tables.ts';

const MAX_KEYS = 80;
const RULES = ['a', 'b', 'c', 'd', 'tenant:t/a', 'tenant:t/b', 'tenant:u/a'];

test('a store keeps its bounds, and drops no live counter while it has an expired one or room', () => {
  const burst = fc.record({
    rule: fc.nat(RULES.length - 1),
    count: fc.nat(60),
    lifeMs: fc.integer({ min: 1, max: 5000 }),
    isRefused: fc.boolean(),
    pauseMs: fc.nat(1500),
    after: fc.constantFrom('keep', 'keep', 'keep', 'empty', 'clear'),
  });
  const holds = (bursts) => {
    const tables = new Tables(MAX_KEYS, () => {});
    const homes = RULES.map((rule) => new Home({ name: `${rule}:fw`, tenant: /:(\w)/.exec(rule)?.[1] }));
    let [now, key] = [1, 0];
    const countOf = (some, liveAt = 0) => {
      const all = some.flatMap((home) => tables.of(home)?.rows ?? []);
      const ends = all.flatMap((rows) => Array.from({ length: rows.count }, (_, i) => rows.get(i, COLUMNS.expiresAt)));
      return ends.filter((end) => end > liveAt).length;
    };
    for (const { rule, count, lifeMs, isRefused, pauseMs, after } of bursts) {
      const home = homes[rule];
      const tenants = home.tenant ? homes.filter(({ tenant }) => tenant === home.tenant) : [];
      const counter = Object.assign(new Counter(), { endsAt: now + lifeMs });
      const live = countOf(homes, now);
      const room = Math.min(MAX_KEYS - live, home.tenant ? MAX_KEYS / 4 - countOf(tenants, now) : MAX_KEYS);
      for (let i = 0; i < count; i++) {
        tables
          .withRoom(home, now)
          .add({ high: ++key, low: key }, counter, isRefused ? counter.endsAt : ++tables.latestRank);
      }
      expect(countOf(homes, now)).toBe(live + Math.min(count, room));
      expect(countOf(homes)).toBeLessThanOrEqual(MAX_KEYS);
      expect(countOf(tenants)).toBeLessThanOrEqual(MAX_KEYS / 4);
      if (after === 'clear') tables.clear(new Set([home.rule]));
      while (after === 'empty' && countOf([home]) > 0) tables.of(home).remove(0);
      now += pauseMs;
    }
  };
  fc.assert(fc.property(fc.array(burst, { maxLength: 30, size: 'max' }), holds), {
    seed: Number(process.env.SEED ?? 1),
    numRuns: 200,
  });
});
