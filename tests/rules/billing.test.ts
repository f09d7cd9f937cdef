import { openGate } from '@headgate/core/adapter';
import { describe, expect, test, vi } from 'vitest';
import { onEveryStore } from './every-store.ts';
import { fail, IP, never, PER_MINUTE, rig } from './rig.ts';

const BUDGET = { limit: 1_000_000, ...PER_MINUTE, cost: 'reported', reserve: 200_000 };

/** A store whose next call can be lost on its way there or back. */
function unreliable(inner) {
  const store = { next: undefined, open: (host) => inner.open?.(host), close: () => inner.close?.() };
  for (const method of ['take', 'amend']) {
    store[method] = async (...args) => {
      const { next } = store;
      store.next = undefined;
      if (next === 'call') fail();
      const answer = await inner[method](...args);
      return next === 'reply' ? fail() : answer;
    };
  }
  return store;
}

onEveryStore(({ oneRule, emptyStore }) => {
  const usedOf = async (limiter, id = 'r') => (await limiter.usage(id, IP)).used;

  describe.each([
    BUDGET,
    { ...BUDGET, cost: { responseHeader: 'x-score' } },
    { ...BUDGET, cost: 5, countWhen: { status: '4xx' } },
  ])('a request that is not admitted frees its reservation: %j', (budget) => {
    describe.each([{ limit: 0 }, { limit: 0, status: 444 }, { limit: fail }, { limit: never }])('%j', (fields) => {
      const rules = [
        { id: 'r', ...budget },
        { id: 'later', ...PER_MINUTE, ...fields },
      ];

      test('at a later mount', async () => {
        const { limiter } = rig({ rules, lookupTimeout: '5ms' }, emptyStore);
        const [first, later] = rules.map(({ id }) => openGate(limiter).mount({ only: id }));
        const passage = await first.enter({ ip: IP }, undefined);
        const refusal = await (async () => later.enter({ ip: IP }, passage.decision))().catch(() => {});
        await passage.lease?.respond({ status: refusal?.decision.status ?? 500 });
        await passage.lease?.end('answered');
        expect(await usedOf(limiter)).toBe(0);
      });

      test('by a later rule, in order', async () => {
        const { check, limiter } = rig({ rules, lookupTimeout: '5ms', combine: 'in-order' }, emptyStore);
        await check().catch(() => {});
        expect(await usedOf(limiter)).toBe(0);
      });
    });
  });

  test.each([
    [400, undefined, 0],
    [500, undefined, 0],
    [500, 7, 7],
    [200, undefined, 200_000],
  ])('a %i with the reported cost %s is billed %i', async (status, cost, billed) => {
    const { check, limiter } = oneRule(BUDGET);
    const decision = await check();
    if (cost) await decision.setCost(cost);
    await decision.settle({ status });
    expect(await usedOf(limiter)).toBe(billed);
  });

  test.each(['call', 'reply'])('a settlement whose %s is lost is made once', async (lost) => {
    const store = unreliable(emptyStore());
    const amend = vi.spyOn(store, 'amend');
    const { check, limiter } = oneRule({ ...BUDGET, reserve: 5 }, { store });
    const decision = await check();
    await decision.setCost(30);
    store.next = lost;
    await decision.settle();
    await vi.waitFor(() => expect(amend).toHaveResolvedTimes(lost === 'call' ? 2 : 1), 20_000);
    expect(await usedOf(limiter)).toBe(30);
  });

  describe('a threshold that was missed', () => {
    function notifying(fields) {
      const store = unreliable(emptyStore());
      const rule = { ...PER_MINUTE, limit: { from: 'attr.limit', default: 10 }, notifyAt: [0.8, 1], ...fields };
      const both = [oneRule(rule, { store }), oneRule(rule, { store })];
      const heard = [];
      for (const { limiter } of both) limiter.on('threshold', ({ fraction, used }) => heard.push([fraction, used]));
      return { store, both, heard };
    }

    test('for a lost reply is emitted once, by whichever process is next', async () => {
      const { store, both, heard } = notifying();
      await both[0].admitted(7);
      store.next = 'reply';
      await both[0].admitted(1);
      await both[1].admitted(1);
      store.next = 'reply';
      await both[1].admitted(1);
      expect(heard).toEqual([[0.8, 9]]);
      await Promise.all(both.map(({ admitted }) => admitted(5)));
      expect(heard).toEqual([
        [0.8, 9],
        [1, 10],
      ]);
    });

    test('for a downgrade is emitted once, while the processes disagree on the plan', async () => {
      const { both, heard } = notifying();
      await both[0].admitted(40, { attributes: { limit: 100 } });
      for (let i = 0; i < 3; i++) {
        await both[0].admitted(1, { attributes: { limit: 50 } });
        await both[1].admitted(1, { attributes: { limit: 100 } });
      }
      expect(heard).toEqual([[0.8, 41]]);
    });

    test('is not made up by a caller who does not know the limit', async () => {
      const { both, heard } = notifying();
      await both[0].admitted(20, { attributes: { limit: 100 } });
      await both[0].limiter.adjust('r', IP, 1);
      await both[0].limiter.consume('r', IP);
      expect(heard).toEqual([]);
    });

    test('is emitted again in a period that a renewal has begun', async () => {
      const { store, both, heard } = notifying({ window: 'calendar-month', anchor: 'attr.since', notifyAt: 1 });
      await both[0].admitted(10, { attributes: { since: '2025-03-10' } });
      const renewed = { attributes: { since: '2025-12-31' } };
      await both[0].admitted(9, renewed);
      store.next = 'reply';
      await both[0].admitted(3, renewed);
      expect(heard).toEqual([
        [1, 10],
        [1, 10],
      ]);
    });
  });
});

test('setCost throws for an id that the limiter does not have', async () => {
  const rules = [
    { id: 'usd', ...BUDGET },
    { id: 'other', ...BUDGET, manual: true },
  ];
  const decision = await rig({ rules }).check();
  expect(() => decision.setCost(1, 'USD')).toThrow(
    `setCost got "USD", expected the id of one of the limiter's rules, such as "usd"`,
  );
  await decision.setCost(1, 'other');
});
