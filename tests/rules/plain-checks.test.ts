import { problemOf } from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import { expect, test } from 'vitest';
import { onEachStore, PER_MINUTE, rig } from './rig.ts';

/** A memory store that keeps the checks that it is given. */
function recording() {
  const [inner, checks] = [memoryStore(), []];
  const take = (given, ...rest) => checks.push(...given) && inner.take(given, ...rest);
  return { checks, store: { synchronous: true, take, amend: (...args) => inner.amend(...args) } };
}

test('requests of one plan share their terms, however the plans take turns', async () => {
  const { checks, store } = recording();
  const limit = { by: 'attr.plan', values: { free: 100, pro: 200, team: 300 }, default: 1 };
  const { check } = rig({ store, id: 'r', ...PER_MINUTE, limit });
  const round = async () => {
    for (const plan of ['free', 'pro', 'team']) await check({ attributes: { plan } });
  };
  for (let i = 0; i < 30; i++) await round();
  expect(new Set(checks.flatMap(({ terms }) => (terms.companion ? [] : terms))).size).toBe(3);
});

test('a check is plain data, with nothing of the rule or the raw key', async () => {
  const { checks, store } = recording();
  const rule = { id: 'r', key: 'attr.user', ...PER_MINUTE, window: 'calendar-month', limit: 5, notifyAt: 1 };
  await rig({ store, ...rule }).check({ attributes: { user: 'secret' } });
  expect(JSON.parse(JSON.stringify(checks))).toEqual(structuredClone(checks));
  expect(Object.keys(checks[0])).toEqual(['terms', 'key', 'ticket']);
  expect(JSON.stringify(checks)).not.toContain('secret');
  expect(checks[1].terms.windowBounds).toEqual([-1, 0, 1, 2].map((month) => Date.UTC(2026, month)));
});

onEachStore(({ oneRule }) => {
  test('with nothing left, t is the wait for the next unit', async () => {
    const { limiter } = oneRule({ algorithm: 'token-bucket', limit: 1000, window: '1h', key: [] });
    expect((await limiter.consume('r', [], { cost: 999 })).headers.ratelimit).toBe('"r";r=1;t=3597');
    expect(await limiter.consume('r', [])).toMatchObject({
      allowed: true,
      resetAfterMs: 3_600_000,
      headers: { ratelimit: '"r";r=0;t=4' },
    });
  });
});

test('violated-policies has the names of the headers, and no rule that they leave out', async () => {
  const { admitted, check, limiter } = rig({ id: 'hidden', ...PER_MINUTE, limit: 1, advertise: false });
  limiter.setRules([{ id: 'r', ...PER_MINUTE, limit: 1 }], 'tenant:café "x"');
  const request = { attributes: { tenant: 'café "x"' } };
  await admitted(1, request);
  const decision = await check(request);
  const name = 'tenant:caf%u00E9%20%22x%22/r';
  expect(decision.headers.ratelimit).toBe(`"${name}";r=0;t=60`);
  expect(problemOf(decision)['violated-policies']).toEqual([name]);
});
