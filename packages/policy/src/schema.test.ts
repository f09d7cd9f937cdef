import { Field, validateRules } from '@headgate/core/internal';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { parsePolicy, policySchema } from './index.js';

const fitsSchema = new Ajv({ strict: true }).compile(policySchema);
const policyOf = (fields) => ({ version: 1, rules: [{ limit: 5, window: '1m', ...fields }] });

function parses(policy) {
  try {
    return parsePolicy(JSON.stringify(policy)).rules.length === 1;
  } catch {
    return false;
  }
}

const ADAPTIVE = { algorithm: 'adaptive', limit: undefined, window: undefined };
const queued = (fields) => ({ queue: { timeout: '30s', ...fields } });

const GOOD = [
  { id: 'a.b_c-1', manual: true, revealKey: 'true', advertise: false, dryRun: true, countRefused: true },
  { limit: '100', window: '1h 30 Minutes', status: '444', blockFor: '1.5s' },
  { limit: 0, window: undefined },
  { limit: 'unlimited', window: undefined },
  { limit: { by: 'attr.plan', values: { pro: 6000, staff: 'unlimited' }, default: 60 } },
  { algorithm: 'fixed-window', window: 'calendar-month', timeZone: 'Asia/Tokyo' },
  {
    limit: { from: 'attr.quota', default: 'unlimited' },
    cost: { from: 'attr.weight', default: 1 },
    countUnlimited: true,
  },
  { window: { by: 'attr.plan', values: { pro: '1s' }, default: '1m' }, key: { first: ['attr.user', 'ip'] } },
  { window: { from: 'attr.window', default: '1m' }, key: ['method', { first: ['cookie.id'] }] },
  { algorithm: 'fixed-window', window: 'calendar-year', anchor: 'attr.since', notifyAt: [0.8, '1'] },
  { blockFor: ['1m', '1d'], forgetAfter: '7d' },
  { limit: { from: ' Attr.quota ', default: 1 } },
  { algorithm: 'token-bucket', capacity: 20 },
  { prefetch: true, cost: 2, countRefused: false },
  { prefetch: false, algorithm: 'sliding-log' },
  { algorithm: 'leaky-bucket', burst: 12, delayAfter: 8 },
  { algorithm: 'concurrency', window: undefined, lease: '5m' },
  { key: [], cost: 3 },
  { key: ['IP', ' path ', 'Header.X-Api-Key '] },
  { key: ['ip', 'header.x-api-key', 'attr.subject.id'], onMissingKey: 'skip' },
  { cost: 'reported', reserve: 100 },
  { cost: 'reported', reserve: { by: 'method', values: { POST: 100 }, default: 1 } },
  { cost: { responseHeader: 'x-score' } },
  { countWhen: { status: [401, '403', '5XX'] }, resetWhen: { responseHeader: { 'x-ok': { exists: true } } } },
  { match: { method: ['get', 'POST'], path: '/a/:id/**', host: '*.example.com', param: { id: 1 } } },
  { skip: { ip: [], not: { action: 'order:*' } } },
  {
    countMatch: { any: [{ query: { a: [1, { prefix: 'x', ignoreCase: true }] } }, { all: [{ cookie: { b: true } }] }] },
  },
  { match: { header: { a: { sameAs: 'attr.user' } }, attr: { b: { pattern: ['x/*'] }, c: { equals: [1] } } } },
  { match: { path: ['/a', { regex: '^/b' }], host: { suffix: ['.test'] } } },
  { match: { query: { a: [{ min: 1, max: '2.5' }, { max: 0 }, { contains: 'x' }, { regex: ['y'] }] } } },
  { match: { time: { timeZone: 'UTC', days: ['MON'], from: '22:00', to: '06:00', notBefore: '2027-01-01' } } },
  queued({ priority: -1, fairBy: [], size: 1 }),
  queued({ priority: { by: 'attr.plan', values: { pro: '1', bot: '-2' }, default: 0 }, size: '250000' }),
  queued({ priority: { from: 'attr.rank', default: -1 }, fairBy: ['host', { first: ['attr.user', 'ip'] }] }),
  { algorithm: 'concurrency', window: undefined, ...queued({ timeout: '1d', fairBy: 'attr.org', size: 250_000 }) },
  ADAPTIVE,
  { ...ADAPTIVE, queue: {}, cost: { from: 'attr.weight', default: 1 }, skip: { path: '/health' }, status: 429 },
];

const BAD = [
  { match: { path: { min: 1 } } },
  { match: { query: { a: { min: 1, regex: 'a' } } } },
  { id: 'a b' },
  { limit: undefined },
  { limit: -1 },
  { limit: 1.5 },
  { limit: { by: 'ip', values: {} } },
  { window: undefined },
  { window: 60 },
  { window: '60' },
  { windowMs: 60 },
  { status: 200 },
  { dryRun: 'yes' },
  { algorithm: 'leaky-bucket' },
  { algorithm: 'concurrency' },
  { burst: 1 },
  { capacity: 1 },
  { limit: { from: 'header.x', default: 1 } },
  { window: { from: 'attr.w' } },
  { key: { first: [] } },
  { blockFor: [] },
  { prefetch: true, algorithm: 'sliding-log' },
  { prefetch: true, countWhen: { status: 401 } },
  { prefetch: true, cost: { responseHeader: 'x-score' } },
  { algorithm: 'fixed-window', notifyAt: 80 },
  { cost: { from: 'attr.c', default: 'unlimited' } },
  { notifyAt: 1 },
  { anchor: 'attr.since' },
  { blockFor: '1m', forgetAfter: '1d' },
  { window: { from: 'attr.w', default: '1m' }, anchor: 'attr.since' },
  { key: 'user' },
  { cost: 'reported' },
  { countWhen: {} },
  { countWhen: { status: 99 } },
  { match: { path: 'a' } },
  { match: { paht: '/a' } },
  { match: { any: {} } },
  { match: { header: {} } },
  { match: { header: { a: { equals: 1, exists: true } } } },
  { match: { time: { zone: 'UTC' } } },
  { queue: {} },
  { queue: true },
  { queue: '30s' },
  { algorithm: 'leaky-bucket', burst: 1, ...queued() },
  ...[0, '0', 1.5, 250_001, '250001'].map((size) => queued({ size })),
  ...[0.5, 'high', { by: 'header.x-plan', values: {}, default: 0 }, { from: 'attr.rank' }].map((priority) =>
    queued({ priority }),
  ),
  queued({ priority: { by: 'attr.plan', values: { pro: 'unlimited' }, default: 0 } }),
  queued({ timeout: 30 }),
  queued({ fairBy: 'user' }),
  queued({ length: 5 }),
  { ...ADAPTIVE, cost: 'reported' },
  { ...ADAPTIVE, cost: { responseHeader: 'x-score' } },
];

test('each object of the schema has exactly the fields that core knows', () => {
  const object = vi.spyOn(Field.prototype, 'object');
  const rules = GOOD.flatMap((fields) => policyOf(fields).rules);
  validateRules(rules, 'platform', { requiresIds: false });
  const known = new Set(object.mock.calls.map(([names]) => names.toSorted().join()));
  object.mockRestore();
  const described = new Set();
  JSON.stringify(policySchema.definitions, (_name, part) => {
    if (part.additionalProperties === false) described.add(Object.keys(part.properties).sort().join());
    return part;
  });
  expect(described).toEqual(known);
});

test(`the schema's choices are those that core offers`, () => {
  const choices = Object.entries(policySchema.definitions.rule.properties).filter(([, field]) => field.enum);
  expect(choices).toHaveLength(5);
  for (const [name, field] of choices) {
    const offer = `expected one of ${field.enum.map((choice) => `'${choice}'`).join(', ')}`;
    expect(() => parsePolicy(JSON.stringify(policyOf({ [name]: '?' })))).toThrow(new RegExp(`${offer}$`));
  }
});

test.each([...GOOD.map((it) => [it, true]), ...BAD.map((it) => [it, false])])('both judge %j as %s', (fields, good) => {
  const policy = JSON.parse(JSON.stringify(policyOf(fields)));
  expect({ core: parses(policy), schema: fitsSchema(policy) }).toEqual({ core: good, schema: good });
});

test('both let an adaptive rule have the same fields', () => {
  const fields = GOOD.flatMap(Object.entries).filter(([name]) => name !== 'algorithm');
  const policies = fields.map(([name, value]) => JSON.parse(JSON.stringify(policyOf({ ...ADAPTIVE, [name]: value }))));
  expect(policies.filter(fitsSchema)).toEqual(policies.filter(parses));
  expect(policies.filter(parses).length).toBeGreaterThan(20);
});

test('the schema accepts every mixture of fields that core does', () => {
  const mixtures = fc.sample(fc.shuffledSubarray(GOOD, { maxLength: 4 }), {
    seed: Number(process.env.SEED ?? 7),
    numRuns: 400,
  });
  const accepted = mixtures.map((parts) => policyOf(Object.assign({}, ...parts))).filter(parses);
  expect(accepted.length).toBeGreaterThan(200);
  expect(accepted.filter((policy) => !fitsSchema(JSON.parse(JSON.stringify(policy))))).toEqual([]);
});
