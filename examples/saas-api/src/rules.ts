import type { Rule } from '@headgate/core';

const OFFICE = '192.168.0.0/24';

export const QUOTA = 'monthly-quota';

const failedLogins = {
  match: { method: 'POST', path: '/login' },
  algorithm: 'sliding-log',
  window: '15m',
  countWhen: { status: 401 },
  // The first is as long as the window, so that the failures behind it cannot start the second.
  blockFor: ['15m', '1h', '1d'],
} as const;

const perCustomer = { key: 'attr.customer', revealKey: true, onMissingKey: 'skip' } as const;

/** What protects the service. These rules are in the code, where no document can change them. */
export const protectionRules: Rule[] = [
  { id: 'login-account', ...failedLogins, key: 'attr.account', limit: 5, resetWhen: { status: '2xx' } },
  // No resetWhen, or a guesser could clear its address by logging in to an account of its own.
  { id: 'login-address', ...failedLogins, limit: 20 },
  { id: 'operator-login', ...failedLogins, match: { path: '/admin/**' }, limit: 50, blockFor: '10m' },
  { id: 'signup', match: { method: 'POST', path: '/signup' }, limit: 20, window: '1h' },
  {
    id: 'unknown-keys',
    match: { path: ['/api/**', '/upgrade', '/usage', '/top-up', '/renew'], attr: { customer: { exists: false } } },
    limit: 20,
    window: '1m',
  },
  // nginx's `rate=5r/s burst=12 delay=8`.
  {
    id: 'pages',
    match: { method: 'GET', not: { path: ['/api/**', '/admin/**'] } },
    skip: { ip: OFFICE },
    algorithm: 'leaky-bucket',
    limit: 5,
    window: '1s',
    burst: 12,
    delayAfter: 8,
  },
];

/** What the plans allow. These are the `platform` document, which can be replaced while the app runs. */
export const planRules: Rule[] = [
  {
    id: 'burst',
    match: { path: '/api/**' },
    ...perCustomer,
    algorithm: 'token-bucket',
    limit: { by: 'attr.plan', values: { pro: 500 }, default: 10 },
    window: '2s',
  },
  {
    id: QUOTA,
    match: { path: '/api/**' },
    ...perCustomer,
    algorithm: 'fixed-window',
    limit: { by: 'attr.plan', values: { pro: 100_000 }, default: 20 },
    window: 'calendar-month',
    anchor: 'attr.since',
    notifyAt: [0.8],
  },
  {
    id: 'report-score',
    match: { path: '/api/report' },
    ...perCustomer,
    algorithm: 'sliding-log',
    limit: 400,
    window: '1m',
    cost: { responseHeader: 'x-score' },
    blockFor: '10m',
  },
  {
    id: 'daily-tokens',
    match: { method: 'POST', path: '/api/chat' },
    ...perCustomer,
    algorithm: 'fixed-window',
    limit: { by: 'attr.plan', values: { pro: 1_000_000 }, default: 1000 },
    window: 'calendar-day',
    cost: 'reported',
    reserve: 200,
  },
];
