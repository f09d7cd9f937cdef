import { createLimiter } from '@headgate/fetch';
import { describe, expect, onTestFinished, test } from 'vitest';

function limiterWith(rule) {
  const limiter = createLimiter({
    rules: [{ id: 'r', limit: 9, window: '1m', ...rule }],
    clock: () => 0,
    logger: false,
  });
  onTestFinished(() => limiter.close());
  return limiter;
}

const LISTS = ['a, b', '192.0.2.1, 192.0.2.2', '192.0.2.1,192.0.2.2', '2001:db8::1, 192.0.2.2', '192.0.2.1,'];
const NAMES = ['user-7', 'Ann Lee', 'ann@example.com', 'team/7', 'unknown', '192.0.2.256', '192.0.2'];

describe.each([
  ['no key', {}, (ip) => ip],
  ['ip', { key: 'ip' }, (ip) => ip],
  ['a list of one', { key: ['ip'] }, (ip) => [ip]],
  ['a second part', { key: ['attr.user', 'ip'] }, (ip) => ['Lee, Ann', ip]],
  ['first', { key: { first: ['attr.user', 'ip'] } }, (ip) => [undefined, ip]],
  ['first in a part', { key: ['attr.user', { first: ['attr.team', 'ip'] }] }, (ip) => ['Lee, Ann', [undefined, ip]]],
])('with %s', (shape, rule, keyWith) => {
  test.each(LISTS)('every keyed call refuses %j', async (list) => {
    const limiter = limiterWith(rule);
    const key = keyWith(list);
    const calls = [
      ...['consume', 'peek', 'wait', 'usage', 'unblock', 'reset'].map((name) => () => limiter[name]('r', key)),
      () => limiter.adjust('r', key, 1),
      () => limiter.block('r', key, '1m'),
    ];
    for (const call of calls) await expect(call()).rejects.toThrow(/rule "r" is keyed by ip, and got a list/);
  });

  test.each(['10.0.0.0/8', '2001:db8::/32'])('%s is no client to block', async (range) => {
    await expect(limiterWith(rule).block('r', keyWith(range), '1m')).rejects.toThrow('got a range');
  });

  test.each([
    ['192.0.2.1', ['192.0.2.1', '::ffff:192.0.2.1', '192.0.2.1:443']],
    ['2001:db8::1', ['2001:DB8::2', '[2001:db8::1]:443', '2001:db8::/56']],
  ])('the spellings of %s meet the counter of its requests', async (ip, spellings) => {
    const limiter = limiterWith(rule);
    await limiter.check({ ip, attributes: shape.includes('part') ? { user: 'Lee, Ann' } : {} });
    for (const spelling of spellings) expect((await limiter.usage('r', keyWith(spelling))).used).toBe(1);
  });
});

test.each(NAMES)('%j is refused as an ip, and the error does not show it', async (name) => {
  const error = await limiterWith({ key: 'ip' })
    .consume('r', name)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TypeError);
  expect(error.message).toContain('got other text, which is no address');
  expect(error.message).not.toContain(name);
});

test.each([{}, { key: { first: ['attr.user', 'ip'] } }])('under %j, each name has a counter', async (rule) => {
  const limiter = limiterWith(rule);
  for (const name of NAMES) expect((await limiter.consume('r', name)).remaining).toBe(8);
});

test('a digest and a missing address still name their counters', async () => {
  const limiter = limiterWith({ key: 'ip' });
  const { results } = await limiter.check({});
  expect((await limiter.consume('r', { digest: results[0].key })).remaining).toBe(7);
  expect((await limiter.consume('r', undefined)).remaining).toBe(6);
});
