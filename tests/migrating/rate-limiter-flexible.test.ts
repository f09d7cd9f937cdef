import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { RateLimiterMemory, RateLimiterUnion } from 'rate-limiter-flexible';
import { describe, expect, test } from 'vitest';
import { advance, expectTheSame, MINUTE, onEach, pinDifferences, programs, traffic, useClock } from './rig.ts';

useClock();

const guide = () => programs(`from 'rate-limiter-flexible'`, 'likeFlexible');

const isRefusal = ({ allowed }) => !allowed;
const outcomeOf = (consumed) =>
  consumed.then(
    (it) => [true, it],
    (it) => [false, it],
  );

/** The guide's port with other options, at 10 points a minute. Each side takes a cost. */
async function bothWith(theirOptions, ourFields) {
  const [, { likeFlexible }] = await guide();
  const theirs = new RateLimiterMemory({ points: 10, duration: 60, ...theirOptions });
  const rule = { id: 'r', ...likeFlexible, key: 'attr.user', limit: 10, window: '60s', ...ourFields };
  const ours = createLimiter({ store: memoryStore(), rules: [rule] });
  return [
    async (cost, { peer = 'ada' } = {}) => {
      const [allowed, { remainingPoints }] = await outcomeOf(theirs.consume(peer, cost));
      return { allowed, remaining: remainingPoints };
    },
    async (cost, { peer = 'ada' } = {}) => {
      const { allowed, remaining } = await ours.consume('r', peer, { cost });
      return { allowed, remaining };
    },
  ];
}

describe('the same traffic gets the same answers', () => {
  const bursts = traffic({ windowMs: MINUTE, targets: [1, 1, 1, 2, 3, 10], longestBurst: 4, bursts: 2000 });

  test('from the two programs', async () => {
    const sides = (await guide()).map(
      ({ maySend }) =>
        (cost, { peer }) =>
          maySend(peer, cost),
    );
    await expectTheSame(sides, bursts, isRefusal);
  });

  test.each([
    [{}, {}],
    [{ blockDuration: 60 }, { blockFor: '60s' }],
    [
      { duration: 0, points: 1000 },
      { window: 'never', anchor: undefined, limit: 1000 },
    ],
  ])('with %j', async (theirs, ours) => {
    await expectTheSame(await bothWith(theirs, ours), bursts, isRefusal);
  });
});

test('a caller that waits for the reset gets all 10', async () => {
  for (const { maySend } of await guide()) {
    advance((await maySend('ada', 10)).waitMs);
    expect(await maySend('ada', 10)).toEqual({ allowed: true, remaining: 0, waitMs: MINUTE });
  }
});

pinDifferences('rate-limiter-flexible', {
  async 'A refusal resolves, with `allowed: false`'() {
    const [theirs, ours] = await guide();
    await Promise.all([theirs.maySend('ada', 10), ours.maySend('ada', 10)]);
    await expect(theirs.limiter.consume('ada')).rejects.toMatchObject({ remainingPoints: 0 });
    await expect(ours.limiter.consume('sms', 'ada')).resolves.toMatchObject({ allowed: false });
  },

  async 'The end of a block does not clear the counter'() {
    const found = await onEach(await bothWith({ blockDuration: 30 }, { blockFor: '30s' }), async (consume) => {
      await consume(10);
      await consume(1);
      advance(30_000);
      return (await consume(1)).allowed;
    });
    expect(found).toEqual([true, false]);
  },

  async 'A cost above the limit is only refused'() {
    const found = await onEach(await guide(), async ({ maySend }) => [
      await maySend('ada', 11),
      await maySend('ada', 1),
    ]);
    const refusal = { allowed: false, remaining: 0, waitMs: 300_000 };
    expect(found).toEqual([
      [refusal, refusal],
      [
        { allowed: false, remaining: 10, waitMs: undefined },
        { allowed: true, remaining: 9, waitMs: MINUTE },
      ],
    ]);
  },

  async 'A reward stops at nothing used'() {
    const [theirs, ours] = await guide();
    await Promise.all([theirs.maySend('ada', 2), ours.maySend('ada', 2)]);
    await Promise.all([theirs.limiter.reward('ada', 5), ours.limiter.adjust('sms', 'ada', -5)]);
    expect(await onEach([theirs, ours], async ({ maySend }) => (await maySend('ada', 1)).remaining)).toEqual([12, 9]);
  },

  async 'A key that a penalty has put over its limit is blocked at its next refusal'() {
    const [theirs, ours] = await guide();
    await Promise.all([theirs.limiter.penalty('ada', 15), ours.limiter.adjust('sms', 'ada', 15)]);
    const waits = await onEach([theirs, ours], async ({ maySend }) => (await maySend('ada', 1)).waitMs);
    expect(waits).toEqual([MINUTE, 300_000]);
  },

  async 'A refusal by one of several rules charges none of the others'() {
    const [, { likeFlexible }] = await guide();
    const limits = [1, 10];
    const parts = limits.map((points) => new RateLimiterMemory({ keyPrefix: `of-${points}`, points, duration: 60 }));
    const theirs = new RateLimiterUnion(...parts);
    const rules = limits.map((limit) => ({
      id: `of-${limit}`,
      ...likeFlexible,
      key: 'attr.user',
      limit,
      window: '60s',
    }));
    const ours = createLimiter({ store: memoryStore(), rules });
    for (let i = 0; i < 3; i++)
      await Promise.all([outcomeOf(theirs.consume('ada')), ours.check({ attributes: { user: 'ada' } })]);
    expect([(await parts[1].get('ada')).consumedPoints, (await ours.usage('of-10', 'ada')).used]).toEqual([3, 1]);
  },
});
