import { createHash } from 'node:crypto';
import { memoryStore } from '@headgate/memory';
import { expect, test } from 'vitest';
import { onEachStore, PER_MINUTE, rig } from './rig.ts';

const ONE = { limit: 1, ...PER_MINUTE };
const LONG = 'x'.repeat(16_000);
const values = (a, b) => ({ attributes: { a, b } });

onEachStore(({ rig, oneRule }) => {
  test.each([false, true])('different values never share a counter (revealKey: %s)', async (revealKey) => {
    const { check } = oneRule({ ...ONE, key: ['attr.a', 'attr.b'], revealKey });
    const singles = [undefined, '(none)', '(all)', '\ud800', '\ufffd', '?', '%uD800', '%', '%25', 'é', 'e\u0301', '\0'];
    const pairs = [
      ...[...singles, 'A', 'a', 'a ', '{a}', `${LONG}1`, `${LONG}2`].map((value) => [value, 'b']),
      ...[...':,|#\0 '].flatMap((mark) => [
        [`a${mark}b`, 'c'],
        ['a', `b${mark}c`],
      ]),
      ['b', undefined],
    ];
    for (const allowed of [true, false]) {
      for (const pair of pairs) {
        const { results } = await check(values(...pair));
        expect(results[0], JSON.stringify(pair).slice(0, 40)).toMatchObject({ allowed });
        expect(results[0].key).toMatch(/^[!-z~]{1,256}$/);
      }
    }
  });

  test.each([
    ['attr.a', [1, '1', 1n].map((it) => values(it))],
    ['attr.a', [false, 'false'].map((it) => values(it))],
    ['attr.a', [undefined, null, ''].map((it) => values(it))],
    ['method', [{ method: 'post' }, { method: 'POST' }]],
    ['path', ['/a/b', '/A/%62/', '/a//x/../b;c?d'].map((url) => ({ url }))],
    ['host', ['a.example', 'A.example.:80'].map((host) => ({ headers: { host } }))],
    ['action', [{ action: 'a' }, { attributes: { action: 'a' } }]],
    ['header.X-Key', [{ headers: { 'x-key': 'k' } }, { headers: { 'x-key': ['k'] } }]],
    ['query.k', ['/?k=a', '/x?k=%61&k=b'].map((url) => ({ url }))],
    ['cookie.s', ['s=a', 'x=1; s="%61"; s=b', ['x=1', 's=a']].map((cookie) => ({ headers: { cookie } }))],
    [
      [async (req) => req.id, () => 'x'],
      [{ native: { id: 1 } }, { native: { id: '1' } }],
    ],
  ])('%s gives one counter to the spellings of a value (%#)', async (key, requests) => {
    const { check } = oneRule({ ...ONE, key });
    const decisions = [];
    for (const [index, request] of requests.entries())
      decisions.push(await check({ ...request, ip: `1.1.1.${index}` }));
    expect(decisions.map(({ allowed }) => allowed)).toEqual(requests.map((_, index) => index === 0));
  });

  test('onMissingKey: skip lets a request pass if any part is missing, but 0 is a value', async () => {
    const { check, admitted } = oneRule({ ...ONE, key: ['attr.a', 'attr.b'], onMissingKey: 'skip' });
    expect(await check(values('a', ''))).toMatchObject({ allowed: true, results: [] });
    expect(await admitted(2, values(0, false))).toBe(1);
  });

  test('a new limit keeps what was used; a new window or algorithm starts afresh', async () => {
    const { limiter, admitted } = rig({});
    const admittedBy = (fields) => {
      limiter.setRules([{ id: 'r', limit: 3, ...PER_MINUTE, ...fields }]);
      return admitted(9);
    };
    expect(await admittedBy({})).toBe(3);
    expect(await admittedBy({ limit: 5, window: '60s' })).toBe(2);
    expect(await admittedBy({ limit: 2 })).toBe(0);
    expect(await admittedBy({ window: '2m' })).toBe(3);
    expect(await admittedBy({ algorithm: 'token-bucket' })).toBe(3);
    expect(await admittedBy({ algorithm: 'leaky-bucket', burst: 2 })).toBe(3);
    expect(await admittedBy({ id: 'other' })).toBe(3);
  });
});

test('limiters on one store share the counters of an id', async () => {
  const options = { store: memoryStore(), id: 'r', ...ONE };
  expect([await rig(options).admitted(1), await rig(options).admitted(1)]).toEqual([1, 0]);
});

test('a secret shows only as the start of its SHA-256, unless revealKey is set', async () => {
  const rule = { id: 'r', ...ONE, key: ['ip', 'header.x-api-key'] };
  const request = { headers: { 'x-api-key': 'sk_secret' } };
  const { check, limiter, lines, events, admitted } = rig(rule);
  await admitted(2, request);
  const digest = createHash('sha256').update('sk_secret').digest('base64url').slice(0, 22);
  expect((await check(request)).results[0].key).toBe(`203.0.113.7,#${digest}`);
  expect(JSON.stringify([lines, events, await limiter.explain(request)])).not.toContain('sk_secret');
  expect((await rig({ ...rule, revealKey: true }).check(request)).results[0].key).toBe('203.0.113.7,sk_secret');
});

test('a key is bounded however many long values it has', async () => {
  const { check } = rig({ id: 'r', ...ONE, key: [...Array(50).fill(() => LONG), (req) => req.last], revealKey: true });
  const keyOf = async (last) => (await check({ native: { last } })).results[0].key;
  expect((await keyOf('a')).length).toBeLessThanOrEqual(256);
  expect(await keyOf('a')).not.toBe(await keyOf('b'));
});
