import type { Rule } from '@headgate/core';

const byPlan = (free: number, pro: number) => ({ by: 'attr.plan', values: { pro }, default: free }) as const;
const tokens = { window: '1m', cost: 'reported', reserve: { from: 'attr.mostTokens', default: 1 } } as const;

/** What a customer may ask of us. */
export const customerRules: Rule[] = [
  { id: 'requests', key: 'attr.member', limit: byPlan(20, 600), window: '1m' },
  { id: 'member-tokens', key: 'attr.member', limit: byPlan(1000, 10_000), ...tokens },
  { id: 'org-tokens', key: 'attr.org', limit: byPlan(1000, 15_000), ...tokens },
  // In micro-dollars. The limit is all that the organisation has ever paid.
  {
    id: 'balance',
    key: 'attr.org',
    algorithm: 'fixed-window',
    window: 'never',
    limit: { from: 'attr.paid', default: 0 },
    cost: 'reported',
    reserve: { from: 'attr.highestPrice', default: 1 },
    status: 402,
  },
];

/** What we may ask of the provider. */
export const providerRules: Rule[] = [
  { id: 'calls', key: [], algorithm: 'leaky-bucket', limit: 200, window: '1s', burst: 4 },
  { id: 'tokens', key: [], algorithm: 'token-bucket', limit: 200_000, ...tokens },
  { id: 'streams', key: [], algorithm: 'concurrency', limit: 4, queue: { fairBy: 'attr.org', timeout: '30s' } },
];
