import { expect, test } from 'vitest';
import { IP, PER_MINUTE, rig } from './rig.ts';

const RULE = { id: 'r', limit: 100, ...PER_MINUTE };
const twice = async (action) => [await action(), await action()];

async function codesAfter(options, action) {
  const made = rig({ ...RULE, ...options });
  await twice(() => action(made));
  return made.events.warning.map(({ code }) => code.replace('HEADGATE_', ''));
}

test.each([
  ['attr.user', undefined, {}, ['MISSING_KEY']],
  ['attr.user', undefined, { onMissingKey: 'shared' }, []],
  ['attr.user', { digest: 'abc' }, {}, []],
  [[], undefined, {}, []],
])('a rule keyed by %j, given %j with %j, warns of %j', async (key, given, fields, codes) => {
  for (const method of ['consume', 'peek', 'wait', 'reset']) {
    expect(await codesAfter({ key, ...fields }, ({ limiter }) => limiter[method]('r', given)), method).toEqual(codes);
  }
});

test.each([
  [{ match: { path: '/login' } }, { path: '/login' }, /`path`.* as `url`/],
  [{ skip: { path: '/login' } }, { originalUrl: '/login' }, /`originalUrl`.* as `url`/],
  [{ key: 'path', onMissingKey: 'skip' }, { pathname: '/login' }, /`pathname`.* as `url`/],
  [{ match: { host: 'a.test' } }, { host: 'a.test' }, /`host`.* as `headers.host`/],
  [{ match: { query: { a: 1 } } }, { url: '/', query: { a: 1 } }, /`query`.* part of `url`/],
  [{ key: 'query.a' }, { query: new URLSearchParams('a=1') }, /`query`.* part of `url`/],
  [{ match: { cookie: { a: 1 } } }, { cookies: { a: 1 } }, /`cookies`.* as `headers.cookie`/],
])('%j with the request %j is a TypeError that names the right field', async (fields, request, message) => {
  const { limiter } = rig({ ...RULE, ...fields });
  for (const method of ['check', 'checkSync', 'explain']) {
    const call = (async () => limiter[method](request))();
    await expect(call, method).rejects.toThrow(TypeError);
    await expect(call, method).rejects.toThrow(message);
  }
});

class Context {
  url = '/';
  headers = {};
  cookies = { secure: false };
  query = { page: 1 };
}

test.each([
  [{ match: { path: '/login' } }, { action: 'job' }],
  [{ match: { path: '/login' } }, { url: '/login', path: '/login' }],
  [{ match: { host: 'a.test' } }, { headers: { host: 'a.test' }, hostname: 'a.test' }],
  [{ match: { query: { a: 1 } } }, { url: '/', query: {} }],
  [{ match: { query: { a: 1 } } }, { url: '/?a=1', query: { a: 1 } }],
  [{ match: { method: 'PUT' } }, { method: 'POST', query: { a: 1 } }],
  [{ match: { any: [{ cookie: { a: 1 } }, { query: { a: 1 } }] } }, new Context()],
  [{ key: (req) => req.path }, { path: '/login', host: 'a.test' }],
])('%j takes the request %j', (fields, request) => {
  expect(rig({ ...RULE, ...fields }).limiter.checkSync(request).allowed).toBe(true);
});

const QUOTA = { limit: (req) => req.user?.quota ?? 100 };
const BY_PLAN = {
  attributes: { plan: (req) => req.plan },
  limit: { by: 'attr.plan', values: { pro: 7 }, default: 100 },
};

test.each([
  [QUOTA, undefined, 100, ['NO_REQUEST']],
  [QUOTA, { native: { user: { quota: 7 } } }, 7, []],
  [BY_PLAN, undefined, 100, ['NO_REQUEST']],
  [BY_PLAN, { native: { plan: 'pro' } }, 7, []],
  [BY_PLAN, { attributes: { plan: 'pro' } }, 7, []],
  [{ limit: () => 7 }, undefined, 7, []],
  [{ limit: (req) => req.attributes.quota }, { attributes: { quota: 7 } }, 7, []],
])('a keyed call on %j with %j has the limit %i, and warns of %j', async (fields, options, limit, codes) => {
  for (const method of ['consume', 'peek', 'wait']) {
    const call = async ({ limiter }) => expect((await limiter[method]('r', IP, options)).limit).toBe(limit);
    expect(await codesAfter(fields, call), method).toEqual(codes);
  }
});

test.each([
  ...['-1', '1e3', '1000001', 'many'].map((score) => [score, ['UNUSABLE_COST']]),
  ...['0', '7', '2.5', '1, 2', undefined].map((score) => [score, []]),
])('a cost header of %j warns of %j', async (score, codes) => {
  const send = async ({ check }) => (await check()).settle({ status: 200, headers: { 'x-score': score } });
  expect(await codesAfter({ cost: { responseHeader: 'x-score' } }, send)).toEqual(codes);
});

test.each([
  [{ ipHeader: 'cf-connecting-ip' }, IP, ['UNTRUSTED_PROXY']],
  [{ ipHeader: 'x-forwarded-for' }, '10.0.0.1', ['UNTRUSTED_PROXY']],
  [{ ipHeader: 'cf-connecting-ip', trustProxy: 1 }, IP, []],
  [{}, '100.64.0.1', ['UNTRUSTED_PROXY']],
  [{}, '::ffff:100.127.255.254', ['UNTRUSTED_PROXY']],
  [{}, '100.128.0.1', []],
])('%j with a forwarding header from %s warns of %j', async (options, ip, codes) => {
  const send = ({ check }) => check({ ip, headers: { 'x-forwarded-for': '192.0.2.1' } });
  expect(await codesAfter(options, send)).toEqual(codes);
});
