import { expect, test } from 'vitest';
import { PER_MINUTE, rig } from './rig.ts';

test.each(['tenant', 'app'])('an object or a list as the %s is a failed lookup', async (name) => {
  const { limiter, check } = rig({ attributes: { [name]: (req) => req.owner }, rules: [] });
  limiter.setRules([{ id: 'r', limit: 1, ...PER_MINUTE }], `${name}:acme`);
  for (const owner of [['acme'], { id: 'acme' }]) {
    await expect(check({ native: { owner } })).rejects.toThrow(`attr.${name} gave`);
    expect(await limiter.explain({ native: { owner } })).toMatchObject([{ reason: expect.stringContaining('failed') }]);
  }
  expect(await check({ native: { owner: null } })).toMatchObject({ allowed: true, results: [] });
});
