// What was done to the counters in v1.json, and what is asked of them afterwards. Changing it changes the fixture.

export const START = Date.UTC(2026, 0, 1);
const ip = '203.0.113.7';
const hour = { limit: 5, window: '1h' };
const LONG_PATH = `/${'a'.repeat(120)}`;

export const RULES = [
  { id: 'fixed', algorithm: 'fixed-window', ...hour },
  { id: 'sliding', algorithm: 'sliding-window', ...hour },
  { id: 'log', algorithm: 'sliding-log', ...hour },
  { id: 'tokens', algorithm: 'token-bucket', ...hour },
  { id: 'leaky', algorithm: 'leaky-bucket', burst: 9, ...hour },
  { id: 'slots', algorithm: 'concurrency', limit: 5, lease: '2h' },
  { id: 'daily', algorithm: 'fixed-window', limit: 5, window: 'calendar-day', timeZone: 'Europe/Prague' },
  { id: 'monthly', algorithm: 'fixed-window', limit: 5, window: 'calendar-month' },
  { id: 'reserved', algorithm: 'sliding-log', limit: 3, window: '2h', countWhen: { status: 401 }, lease: '2h' },
  { id: 'blocked', limit: 2, window: '1s', blockFor: '2h' },
  { id: 'secret', key: ['header.x-api-key', 'attr.user'], ...hour },
  { id: 'revealed', key: ['attr.user', 'path'], revealKey: true, ...hour },
  { id: 'everyone', key: [], ...hour },
  { id: 'v6', ...hour },
];
export const TENANT_RULES = [{ id: 'api', ...hour }];

export const COUNTERS = [
  ...RULES.slice(0, 10).map(({ id }) => [id, ip]),
  ['secret', ['key-1', undefined]],
  ['revealed', ['Zoë {a}, b', LONG_PATH]],
  ['everyone', []],
  ['v6', '2001:db8:1:2:3::4'],
  ['tenant:acme/api', ip],
];

/** Ms after the start. Each counter is charged at each. */
export const CHARGED_AT = [3_000_000, 3_000_000, 3_700_001];
export const ASKED_AT = 3_800_000;
