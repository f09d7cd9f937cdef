import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { configErrorOf, IP, PER_MINUTE, rig } from './rig.ts';

const ONE = { id: 'r', limit: 1, ...PER_MINUTE };

class ObjectId {
  constructor(hex) {
    this.hex = hex;
  }
  toString() {
    return this.hex;
  }
}
class UserId extends ObjectId {
  digest = 'not-this';
}
class Broken {
  toString() {
    throw new Error('no text');
  }
}

const id = (hex) => new ObjectId(hex);
const user = (value) => ({ attributes: { user: value }, native: { user: value } });
const readUser = (req) => req.user;
const KEYS = ['attr.user', { first: ['attr.user', 'ip'] }, readUser, async (req) => req.user, [readUser, 'ip']];

describe('an instance is its text', () => {
  test.each([
    [id('65a1'), '65a1'],
    [new UserId('65a1'), '65a1'],
    [new URL('https://a.test/x'), 'https://a.test/x'],
    [new Date(1), '1970-01-01T00:00:00.001Z'],
    [runInNewContext('new Date(1)'), '1970-01-01T00:00:00.001Z'],
    [Buffer.from([0xff, 1]), 'ff01'],
    [Uint8Array.of(0xfe, 1), 'fe01'],
  ])('in a key, and for a caller (%#)', async (value, text) => {
    for (const key of KEYS) {
      const { check, limiter } = rig({ ...ONE, key, revealKey: true });
      const { results } = await check(user(value));
      expect(results[0].key).toContain(text);
      expect(await check(user(text))).toMatchObject({ allowed: false });
      expect(await check(user(id('other')))).toMatchObject({ allowed: true });
      expect(await limiter.usage('r', Array.isArray(key) ? [value, IP] : value)).toMatchObject({ used: 1 });
    }
  });

  test('for block, setOverrides and a threshold', async () => {
    const { limiter, admitted } = rig({ ...ONE, key: 'attr.user', notifyAt: 1 });
    const heard = [];
    limiter.on('threshold', ({ values }) => heard.push(values));
    await limiter.consume('r', id('a'));
    expect(heard).toEqual([[id('a')]]);
    await limiter.block('r', id('b'), '1h');
    limiter.setOverrides([{ rule: 'r', key: new UserId('c'), limit: 3 }]);
    expect([await admitted(5, user('b')), await admitted(5, user('c'))]).toEqual([0, 3]);
  });

  test('for an address', async () => {
    const { limiter } = rig(ONE);
    limiter.setOverrides([{ ip: '2001:db8::1', limit: 0 }]);
    expect(await limiter.consume('r', id('2001:db8::1'))).toMatchObject({ allowed: false });
    const range = { rule: 'r', key: id('10.0.0.0/8'), limit: 5 };
    expect(configErrorOf(() => limiter.setOverrides([range])).message).toContain('has a range');
  });

  test.each(['tenant', 'app'])('as the %s', async (name) => {
    const { limiter, admitted } = rig({ attributes: { [name]: () => id('65a1') }, rules: [] });
    limiter.setRules([ONE], `${name}:65a1`);
    expect(await admitted(3)).toBe(1);
  });

  test.each([
    [{ match: { attr: { user: '65' } } }],
    [{ match: { attr: { user: { prefix: '6' } } } }],
    [{ match: { attr: { user: { min: 60 } } } }],
    [{ match: { attr: { team: '65' } } }],
    [{ match: { attr: { team: { sameAs: 'attr.user' } } } }],
    [{ limit: { by: 'attr.user', values: { 65: 1 }, default: 9 } }],
  ])('in %j', async (fields) => {
    const { admitted } = rig({ ...ONE, ...fields });
    expect(await admitted(3, { attributes: { user: id('65'), team: [id('1'), id('65')] } })).toBe(1);
  });

  test('but a RegExp in a rule is still an error', () => {
    for (const a of [/x/, { prefix: /x/ }]) configErrorOf(() => rig({ ...ONE, match: { header: { a } } }));
  });
});

describe.each([
  ['a list', ['victim', 1]],
  ['an empty list', []],
  ['a list from another realm', runInNewContext('["victim", 1]')],
  ['a plain object', { a: 1 }],
  ['a plain object from another realm', runInNewContext('({})')],
  ['a plain object with a toString', { toString: () => 'victim' }],
  ['JSON that names toString', JSON.parse('{ "toString": 1 }')],
  ['JSON with a digest among its fields', { digest: 'abc', $eq: 'victim' }],
  ['JSON that has become a prototype', Object.assign({}, JSON.parse('{ "__proto__": ["victim", 1] }'))],
  ['an object without a prototype', Object.create(null)],
  ['an instance without a toString', new (class {})()],
  ['a Map', new Map()],
  ['a function', () => 'victim'],
  ['a symbol', Symbol('victim')],
  ['an error', new Error('not found')],
  ['an invalid Date', new Date(Number.NaN)],
  ['a toString that throws', new Broken()],
  ['a toString that gives no text', id(undefined)],
  ['a toString that has lost bytes', id(Buffer.from([0xff]).toString())],
])('%s', (_, value) => {
  test.each(['shared', 'skip'])('from an attribute shares a counter (onMissingKey: %s)', async (onMissingKey) => {
    for (const key of ['attr.user', { first: ['attr.user'] }, { first: ['attr.user', 'ip'] }]) {
      const { admitted } = rig({ ...ONE, key, onMissingKey });
      expect([await admitted(2, user(value)), await admitted(2, user(['other']))]).toEqual([1, 0]);
    }
  });

  test.each(['shared', 'skip'])('from a function is a failed lookup (onMissingKey: %s)', async (onMissingKey) => {
    for (const key of KEYS.slice(2)) {
      await expect(rig({ ...ONE, key, onMissingKey }).check(user(value))).rejects.toThrow(/expected one value/);
      const { check, events } = rig({ ...ONE, key, onMissingKey, onLookupFailure: 'open' });
      expect(await check(user(value))).toMatchObject({ allowed: true, results: [] });
      expect([events.failure.length, events.warning]).toEqual([1, []]);
    }
  });

  test('is an error for a caller', async () => {
    const calls = [
      ...['ip', 'attr.user', readUser].map((key) => [key, value]),
      [{ first: ['attr.user', 'ip'] }, [value, IP]],
      [KEYS.at(-1), [value, IP]],
    ];
    for (const [key, given] of calls) {
      const { limiter } = rig({ ...ONE, key, onMissingKey: 'skip' });
      for (const method of ['consume', 'peek', 'wait', 'usage', 'reset']) {
        await expect(limiter[method]('r', given)).rejects.toThrow(TypeError);
      }
      configErrorOf(() => limiter.setOverrides([{ rule: 'r', key: given, limit: 5 }]));
    }
  });
});

test('a promise that was not awaited is no key', async () => {
  const { limiter } = rig({ ...ONE, key: 'attr.user' });
  await expect(limiter.consume('r', Promise.resolve('a'))).rejects.toThrow(TypeError);
});

test('a query parameter that the framework has made an object does not skip the rule', async () => {
  const { admitted } = rig({ ...ONE, key: 'query.user', onMissingKey: 'skip' });
  expect(await admitted(2, { url: '/?user[a]=1', reported: { query: () => ({ a: '1' }) } })).toBe(1);
});

describe('a key of several parts', () => {
  const parts = [(req) => req.a, async (req) => req.b];

  test('is what the error of a list advises', async () => {
    await expect(rig({ ...ONE, key: readUser }).check(user(['a', 'b']))).rejects.toThrow(
      `key: [(req) => req.user.id, 'ip']`,
    );
  });

  test.each([
    ['ada', 7, false, '#_e5DDUC9V97qwYbNl5ADPQ,#eQJpm-Qsio5G-7tFAXJlF-'],
    ['ada', 7, true, 'ada,7'],
    ['a,b', undefined, false, '#HrfFTVKDG7_olCrwscVrdA,(none)'],
    ['a,b', undefined, true, 'a%2Cb,(none)'],
    ['x'.repeat(200), true, false, '#qiDCPjIBg0BQZ54diJQbmm,#tb6kG2xiP3wJ8b8k3K5Y66'],
    ['x'.repeat(200), true, true, 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx#qiDCPjIBg0BQZ54diJQbmm,true'],
  ])('is stored as its values, joined (%#)', async (a, b, revealKey, text) => {
    const { check, limiter } = rig({ ...ONE, key: parts, revealKey });
    expect((await check({ native: { a, b } })).results[0].key).toBe(text);
    expect(await limiter.usage('r', [a, b])).toMatchObject({ used: 1 });
  });

  test('tells a threshold each value', async () => {
    const { check, limiter } = rig({ ...ONE, key: [...parts, 'ip'], notifyAt: 1 });
    const heard = [];
    limiter.on('threshold', ({ values }) => heard.push(values));
    await check({ native: { a: 1, b: 'x' } });
    await limiter.consume('r', [2, 'y', IP]);
    expect(heard).toEqual([
      [1, 'x', IP],
      [2, 'y', IP],
    ]);
  });

  test('follows a ban of its address', async () => {
    const { limiter } = rig({ ...ONE, key: [readUser, 'ip'] });
    limiter.setOverrides([{ ip: IP, limit: 0 }]);
    expect(await limiter.consume('r', ['ada', IP])).toMatchObject({ allowed: false });
  });

  test('holds no function in a tenant’s rule', () => {
    const { limiter } = rig({ attributes: { tenant: () => 'a' }, rules: [] });
    const { message } = configErrorOf(() => limiter.setRules([{ ...ONE, key: ['ip', readUser] }], 'tenant:a'));
    expect(message).toMatch(/key\[1\].*cannot hold functions/);
  });
});
