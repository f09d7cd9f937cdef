import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { openGate, problemOf } from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import fc from 'fast-check';
import { parseList } from 'structured-headers';
import { expect, test } from 'vitest';
import { fail, IP, never, PER_MINUTE, rig } from './rig.ts';

const ONE = { id: 'r', limit: 1, ...PER_MINUTE };

// Thirty times what a server accepts. Quadratic work on this would take minutes, and end in the test's timeout.
const huge = (piece) => piece.repeat(500_000 / piece.length);

test.each([',', ' ', '10.0.0.2,', '"', '\\"', ':', '1', '[', ';', 'for=10.0.0.2,', 'for '])(
  'a forwarding header full of %j takes linear time',
  async (piece) => {
    for (const ipHeader of ['x-forwarded-for', 'forwarded', 'x-real-ip']) {
      const { check } = rig({ ...ONE, trustProxy: ['10.0.0.0/8'], ipHeader });
      const { results } = await check({ ip: '10.0.0.1', headers: { [ipHeader]: `x${huge(piece)}` } });
      expect(results[0].key).toMatch(/^10\.0\.0\.[12]$/);
    }
  },
);

test.each(['/', '/a', 'a', '/..', '/a/..', '\\', ';', '%', '%f0%9f%98', '%61'])(
  'a path full of %j takes linear time',
  async (piece) => {
    const path = ['/**/a/**/a/**/a/**/b', '/*a*a*a*a*a*b', '/**/:x/a/a/b/**'];
    const { check } = rig({
      rules: [
        { id: 'deny', limit: 0, match: { path } },
        { ...ONE, key: 'path' },
      ],
    });
    for (const start of ['/', '']) expect(await check({ url: start + huge(piece) })).toHaveProperty('ruleId', 'r');
  },
);

test.each([';', '&', '=', ' ', 'a=1;', 'a=1&', '"', '%', '+', '@', ':'])(
  'a cookie, query or host full of %j takes linear time',
  async (piece) => {
    const skip = { any: [{ cookie: { a: 'x' } }, { query: { a: 'x' } }, { host: '*.example.com' }] };
    const { admitted } = rig({ ...ONE, skip, key: ['cookie.a', 'query.a', 'host'] });
    const text = `a=${huge(piece)}.`;
    expect(await admitted(2, { url: `/?${text}`, headers: { cookie: text, host: text } })).toBe(1);
  },
);

const NASTY = ['\r\n', '\u001b[2J', '\0', '\u2028', '\u202e', '\u0085', '"', '\\', '%0d%0a', '%s', '\ud800', ' a=1'];
const nastyText = fc.string({
  unit: fc.oneof(fc.constantFrom(...NASTY), fc.string({ unit: 'binary', minLength: 1 })),
  minLength: 1,
});
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u;

test('request text in a log line stays one quoted, short value', async () => {
  const property = fc.asyncProperty(nastyText, async (text) => {
    const records = [];
    const pino = { child() {}, warn: (fields) => records.push(fields) };
    const throwText = () => Promise.reject(new Error(text));
    const rules = [
      { ...ONE, key: 'attr.a', revealKey: true },
      { ...ONE, id: 'broken', key: throwText, onLookupFailure: 'open' },
    ];
    const request = { method: text, url: `/${text.repeat(99)}`, headers: { host: text }, attributes: { a: text } };
    const { admitted, lines } = rig({ rules });
    await admitted(2, request);
    await rig({ rules, logger: pino }).admitted(2, request);
    expect([lines.length, records.length]).toEqual([2, 2]);
    for (const line of lines) expect(line).toMatch(/^warn headgate: [a-z, ]+( \w+=(\d+|"([^"\\]|\\.){0,1300}"))+$/);
    for (const written of [...lines, ...records.flatMap(Object.values)])
      expect(String(written)).not.toMatch(UNPRINTABLE);
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: 100 });
});

test('quota headers are structured fields, whatever the tenant’s name and the numbers', async () => {
  const tenants = nastyText.map((text) => text.replace(/[/\p{Cc}]/gu, '').slice(0, 100)).filter(Boolean);
  const limits = fc.oneof(fc.nat(3), fc.maxSafeNat());
  const property = fc.asyncProperty(tenants, limits, fc.integer({ min: 1, max: 2e9 }), async (tenant, limit, ms) => {
    const { limiter, check } = rig({ ...ONE, limit: 9 });
    limiter.setRules([{ ...ONE, limit, window: `${ms}ms` }], `tenant:${tenant}`);
    const decision = await check({ attributes: { tenant } });
    for (const name of ['ratelimit', 'ratelimit-policy']) {
      const items = parseList(decision.headers[name]);
      expect(items.map(([policy]) => typeof policy)).toEqual(limit > 0 ? ['string', 'string'] : ['string']);
      for (const [, parameters] of items) expect([...parameters.values()].every(Number.isInteger)).toBe(true);
    }
    expect(parseList(decision.headers['ratelimit-policy']).at(-1)[1].get('q')).toBe(Math.min(limit, 1e15 - 1));
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 2), numRuns: 200 });
});

test('no request text reaches the headers or the body of a refusal', async () => {
  const { check } = rig({ ...ONE, key: ['path', 'host', 'header.x-a'], revealKey: true });
  const request = { url: '/marker', headers: { host: 'marker', 'x-a': 'marker' } };
  await check(request);
  const refusal = await check(request);
  expect(refusal.allowed).toBe(false);
  expect(JSON.stringify([refusal.headers, problemOf(refusal)])).not.toContain('marker');
});

test('with 10,000 requests delayed, more are refused at no charge until there is room', async () => {
  const queue = { id: 'r', algorithm: 'leaky-bucket', limit: 1, window: '1h', burst: 1e6, blockFor: '1d' };
  const { limiter, events } = rig({ ...queue, logger: false });
  const mount = openGate(limiter, memoryStore).mount();
  const enter = (ip) => mount.enter({ ip }, undefined);
  const departures = [];
  const watch = (leave) => {
    departures.push(leave);
    return () => {};
  };
  enter(IP);
  const waits = Array.from({ length: 10_000 }, () => enter(IP).waitOut(watch));
  expect(enter(IP).decision).toMatchObject({ outcome: 'limited', retryAfterMs: expect.any(Number) });
  expect([enter('1.1.1.1'), enter('1.1.1.1')].map(({ decision }) => decision.outcome)).toEqual(['passed', 'limited']);
  expect(events.warning).toMatchObject([{ code: 'HEADGATE_TOO_MANY_DELAYED' }]);
  for (const leave of departures) leave();
  await Promise.all(waits);
  expect(enter(IP).decision.delayMs).toBe(10_001 * 3_600_000);
});

test('a threshold is still told while there is no room to delay', async () => {
  const queue = { id: 'r', match: { path: '/slow' }, algorithm: 'leaky-bucket', limit: 1, window: '1h', burst: 1e6 };
  const quota = { id: 'q', match: { path: '/' }, algorithm: 'fixed-window', limit: 1, window: '1h', notifyAt: 1 };
  const { limiter, check } = rig({ rules: [queue, quota], logger: false });
  const heard = [];
  limiter.on('threshold', ({ values }) => heard.push(values));
  const mount = openGate(limiter, memoryStore).mount();
  const enter = () => mount.enter({ ip: IP, url: '/slow' }, undefined);
  const departures = [];
  enter();
  const waits = Array.from({ length: 10_000 }, () => enter().waitOut((leave) => departures.push(leave) && (() => {})));
  await check({ url: '/' });
  for (const leave of departures) leave();
  await Promise.all(waits);
  expect(heard).toEqual([[IP]]);
});

test('one tenant’s rules delay 2,500 requests at most, and leave room for the others', async () => {
  const { limiter } = rig({ attributes: { tenant: (request) => request.tenant }, logger: false });
  const queue = { id: 'r', algorithm: 'leaky-bucket', limit: 1, window: '1h', burst: 1e6 };
  for (const tenant of ['a', 'b']) limiter.setRules([queue], `tenant:${tenant}`);
  const mount = openGate(limiter, memoryStore).mount();
  const enter = (tenant) => mount.enter({ ip: IP, tenant }, undefined);
  const departures = [];
  const watch = (leave) => departures.push(leave) && (() => {});
  for (const tenant of ['a', 'b']) enter(tenant);
  const waits = Array.from({ length: 2500 }, () => enter('a').waitOut(watch));
  expect([enter('a'), enter('b')].map(({ decision }) => decision.outcome)).toEqual(['limited', 'delayed']);
  for (const leave of departures) leave();
  await Promise.all(waits);
  expect(enter('a').decision.outcome).toBe('delayed');
});

test('sameAs reads its other side once, however many values are compared with it', async () => {
  const { check } = rig({ ...ONE, match: { query: { a: { sameAs: 'header.x', ignoreCase: true } } }, key: [] });
  let reads = 0;
  const headers = { get: (name) => (name === 'x' && ++reads ? 'B' : undefined) };
  const { results } = await check({ url: `/?${'a=1&'.repeat(500)}a=b`, headers });
  expect([results.length, reads]).toEqual([1, 1]);
});

test.each([
  ['a refusal', { ...ONE, blockFor: '1h' }],
  ['a slot that is being renewed', { id: 'r', algorithm: 'concurrency', limit: 9 }],
  ['a reservation', { ...ONE, limit: 9, countWhen: { status: 401 } }],
  ['a look-up that is late', { ...ONE, key: never, lookupTimeout: '1ms' }],
  ['a store that hangs', { ...ONE, store: { take: never, amend: never }, storeTimeout: '1ms' }],
  ['a store that throws', { ...ONE, store: { take: fail, amend: fail } }],
])('nothing holds on to the request after %s', async (_, options) => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const { limiter, events } = rig({ attributes: { user: (req) => req.user }, key: 'attr.user', ...options });
  const send = async () => {
    const request = { ip: IP, url: '/a', headers: {}, native: { user: 'a' } };
    await limiter.check(request);
    return [request, request.headers, request.native].map((part) => new WeakRef(part));
  };
  const references = [];
  for (let i = 0; i < 5; i++) references.push(...(await send()));
  for (const recorded of Object.values(events)) recorded.length = 0;
  await new Promise((resolve) => setImmediate(resolve));
  collectGarbage();
  expect(references.filter((reference) => reference.deref())).toEqual([]);
});
