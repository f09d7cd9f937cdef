import { expect, test } from 'vitest';
import { fail, IP, onEachStore, PER_MINUTE } from './rig.ts';

const rule = (id, fields) => ({ id, limit: 1, ...PER_MINUTE, ...fields });
const REQUEST = { ip: IP, method: 'GET', url: '/a' };

onEachStore(({ rig }) => {
  test('says why each rule does not apply', async () => {
    const { limiter, events } = rig({
      rules: [
        rule('path', { match: { method: 'GET', path: '/b' } }),
        rule('skipped', { match: { path: '/a' }, skip: { ip: IP } }),
        rule('manual', { manual: true }),
        rule('free', { limit: 'unlimited' }),
        rule('keyless', { key: 'header.x', onMissingKey: 'skip' }),
        rule('broken', { key: fail, onLookupFailure: 'open' }),
      ],
    });
    const reasons = ['match.path does not hold', 'skip holds', 'manual', 'unlimited', 'missing', 'database down'];
    expect(await limiter.explain(REQUEST)).toMatchObject(
      reasons.map((reason) => ({ applies: false, reason: expect.stringContaining(reason) })),
    );
    expect(Object.values(events).flat()).toEqual([]);
  });

  test('gives the key and what would happen, and counts nothing', async () => {
    const { limiter, check } = rig({
      rules: [
        rule('full', { blockFor: '1h' }),
        rule('roomy', { limit: async () => 5 }),
        rule('queue', { algorithm: 'leaky-bucket', burst: 1, dryRun: true }),
      ],
    });
    await check();
    for (let i = 0; i < 2; i++) {
      expect(await limiter.explain(REQUEST)).toMatchObject([
        { ruleId: 'full', applies: true, key: IP, outcome: 'limited', retryAfterMs: 3_600_000 },
        { ruleId: 'roomy', applies: true, outcome: 'passed', used: 1, remaining: 4 },
        { ruleId: 'queue', outcome: 'delayed', reason: 'it would delay the request by 60000 ms (dry run)' },
      ]);
    }
  });

  test('a lookup that fails closed is explained, not thrown', async () => {
    const { limiter } = rig(rule('r', { key: fail }));
    expect(await limiter.explain(REQUEST)).toMatchObject([{ applies: true, allowed: false, outcome: 'unavailable' }]);
  });

  test('in order, it names the rule that refuses first', async () => {
    const { limiter } = rig({ combine: 'in-order', rules: [rule('deny', { limit: 0 }), rule('later')] });
    const [first, later] = await limiter.explain(REQUEST);
    expect(first).not.toHaveProperty('notAsked');
    expect(later).toMatchObject({ notAsked: true, reason: 'not asked, since deny refuses first' });
  });
});
