import { describe, expect, test } from 'vitest';
import { eventually, fleet, policy, rule, STORAGES, startProcess } from './rig.ts';

const IP = '203.0.113.7';
const JANE = 'jane.doe@example.com';
const login = rule('login', 2, {
  key: 'attr.account',
  onMissingKey: 'skip',
  algorithm: 'sliding-log',
  blockFor: '10m',
});
const pages = rule('pages', 2, { match: { path: '/' }, skip: { ip: '192.168.0.0/24' }, blockFor: '1h' });

async function open(start, rules, options = {}) {
  const process = await start({ ...options, limiter: { rules, ...options.limiter } });
  const post = (verb, subject) => process.call(`POST /clients/${verb}`, subject);
  return {
    ...process,
    post,
    find: async (client, more) => (await post('lookup', { client, ...more })).body,
    list: async (path) => (await process.call(`GET ${path}`)).body,
    async send(request, times = 1) {
      for (let count = 1; count < times; count++) await process.limiter.check(request);
      return process.limiter.check(request);
    },
  };
}

describe.each(STORAGES)('in %s', (_, start) => {
  test('a locked-out account is found however it is typed, let in, and the actions are on record', async () => {
    const { find, post, send, list } = await open(start, [login, pages]);
    const request = { ip: IP, url: '/login', attributes: { account: JANE } };
    await send(request, 3);
    expect(await find(' Jane.Doe@Example.com ')).toMatchObject({
      verdict: 'refused',
      keys: [{ rule: 'login', spelling: JANE, status: 'blocked', used: 2, limit: 2, retryAfterMs: 600_000 }],
      otherRules: [{ rule: 'pages' }],
    });
    expect((await find('john@example.com')).verdict).toBe('unseen');
    expect((await list('/blocks?search=Jane.Doe@Example.com')).blocks).toMatchObject([{ rule: 'login' }]);

    expect((await post('let-through', { client: 'Jane.Doe@Example.com', note: 'called' })).status).toBe(200);
    expect((await send(request)).allowed).toBe(true);
    expect([(await find(JANE)).verdict, (await list('/blocks')).blocks]).toEqual(['fine', []]);
    expect((await list('/actions')).actions).toMatchObject(
      ['reset', 'unblock'].map((action) => ({ action, author: 'editor', rule: 'login', note: 'called' })),
    );
    expect(JSON.stringify(await list('/actions'))).not.toContain(JANE);
  });

  test('every block is listed, page by page, until it ends', async () => {
    const { post, send, list, limiter, clock, call } = await open(start, [pages]);
    for (let index = 0; index < 25; index++) await send({ ip: `10.0.0.${index}`, url: '/' }, 4);
    await limiter.block('pages', '10.1.0.1', '2h');
    await call('POST /documents/platform/rules/pages/keys/block', { key: '10.1.0.2', duration: '2h' });
    await post('block', { client: '10.1.0.3', rule: 'pages', duration: '3h', note: 'scraper' });
    await limiter.unblock('pages', '10.0.0.0');
    const first = await list('/blocks?limit=20');
    const second = await list(`/blocks?limit=20&after=${first.next}`);
    expect([new Set([...first.blocks, ...second.blocks].map(({ key }) => key)).size, second.next]).toEqual([
      27,
      undefined,
    ]);
    clock.now += 3_600_000;
    const until = (hours) => new Date(clock.now + hours * 3_600_000).toISOString();
    expect((await list('/blocks')).blocks).toMatchObject([
      { key: '10.1.0.3', author: 'editor', note: 'scraper', until: until(2) },
      { key: '10.1.0.2', author: 'editor', until: until(1) },
      { key: '10.1.0.1', author: 'app' },
    ]);
    expect((await list('/blocks?search=SCRAP')).blocks).toHaveLength(1);
  });
});

test('another process lists a block, and a request that meets it keeps its author', async () => {
  const start = fleet();
  const [first, second] = await Promise.all([open(start, [pages]), open(start, [pages])]);
  await first.post('block', { client: '10.0.0.1', rule: 'pages', duration: '1m' });
  for (const ip of ['10.0.0.1', '10.0.0.2']) await second.send({ ip, url: '/' }, 3);
  await eventually(async () => (await first.list('/blocks')).blocks.map(({ key, author }) => [key, author])).toEqual([
    ['10.0.0.2', undefined],
    ['10.0.0.1', 'editor'],
  ]);
});

test('a flood of blocks is bounded, says so, and pushes out no other', async () => {
  const flood = rule('flood', 1, { match: { path: '/flood' }, blockFor: '1h' });
  const { limiter, send, list, post } = await open(startProcess, [pages, flood]);
  await send({ ip: IP, url: '/' }, 3);
  await post('block', { client: IP, rule: 'flood', duration: '1h' });
  for (let index = 0; index < 28_000; index++) {
    limiter.checkSync({ ip: `10.0.${index >> 9}.${(index >> 1) & 255}`, url: '/flood' });
    if (index % 4000 === 0) await list('/blocks?limit=1');
  }
  let [count, after] = [0, ''];
  do {
    const { blocks, next } = await list(`/blocks?limit=1000${after}`);
    [count, after] = [count + blocks.length, next && `&after=${next}`];
  } while (after);
  // One row says that the list is incomplete.
  expect(count).toSatisfy((it) => it >= 9999 && it <= 12_000);
  expect(await list(`/blocks?search=${IP}`)).toMatchObject({
    blocks: [{ rule: 'flood' }, { rule: 'pages' }],
    incomplete: true,
  });
});

test.each([
  ['a range', '203.0.113.0/24', IP],
  ['an address', ` ${IP} `, IP],
  ['an address that a rule skips', '192.168.0.9', '192.168.0.9'],
  ['an IPv6 range', '2001:db8::/32', '2001:db8:1::1'],
])('blocking %s refuses it everywhere, for exactly that long', async (_, client, ip) => {
  const { post, send } = await open(startProcess, [pages, login]);
  for (const duration of ['1h', '1m']) expect((await post('block', { client, duration })).body.verdict).toBe('refused');
  for (const url of ['/', '/other'])
    expect(await send({ ip, url })).toMatchObject({ allowed: false, retryAfterMs: 60_000 });
  await post('let-through', { client });
  expect((await send({ ip, url: '/' })).allowed).toBe(true);
});

test.each([
  [{ client: '203.0.113.256' }, 422, 'is no address'],
  [{ client: '203.0.113' }, 422, 'is no address'],
  [{ client: '203.0.113.0/33' }, 422, 'is no address'],
  [{ client: ' ' }, 422, 'expected an address'],
  [{ rule: 'pages', key: '' }, 422, 'expected an address'],
  [{ rule: 'pages', key: '203.0.113.0/24' }, 422, 'is no address'],
  [{ rule: 'pages', client: '203.0.113.0/24' }, 409, 'no key of'],
  [{ rule: 'pages', client: '192.168.0.9' }, 409, 'exempts'],
  [{ rule: 'pages', client: '198.51.100.1' }, 409, 'exempts'],
  [{ rule: 'trial', client: IP }, 409, 'dry run'],
  [{ rule: 'none', client: IP }, 404, 'no rule'],
  [{ client: 'nobody@example.com' }, 409, 'no rule has seen'],
])('blocking %j would refuse nobody, and says so', async (subject, status, cause) => {
  const { post, list, limiter } = await open(startProcess, [pages, login, rule('trial', 1, { dryRun: true })]);
  limiter.setOverrides([{ ip: '198.51.100.0/24', limit: 'unlimited' }]);
  const answer = await post('block', { ...subject, duration: '1m' });
  expect([answer.status, answer.body.detail]).toEqual([status, expect.stringContaining(cause)]);
  expect([(await list('/blocks')).blocks, (await list('/actions')).actions]).toEqual([[], []]);
});

test('an API key is followed to its customer and plan, and blocked under each of its rules', async () => {
  const customer = ({ headers }) => (headers['x-api-key'] === 'sk_1' ? { id: 'cus_1', plan: 'pro' } : undefined);
  const attributes = { customer: (req) => customer(req)?.id, plan: (req) => customer(req)?.plan };
  const own = { key: 'attr.customer', revealKey: true, onMissingKey: 'skip' };
  const quota = rule('quota', { by: 'attr.plan', values: { pro: 5 }, default: 1 }, own);
  const rules = [quota, rule('export', 5, { ...own, match: { path: '/export' } }), login];
  const { find, post, send, list, codes } = await open(startProcess, rules, { limiter: { attributes } });
  const request = { ip: IP, url: '/', headers: { 'x-api-key': 'sk_1' } };
  await send(request, 2);
  expect((await find('sk_1')).keys[0]).toMatchObject({ key: 'cus_1', status: 'fine', used: 2, limit: 5 });
  expect(await find('cus_1')).toMatchObject({ verdict: 'unknown', keys: [{ used: 2, needs: ['plan'] }, {}, {}] });
  for (const duration of ['1h', '1m']) await post('block', { client: 'sk_1', duration });
  expect((await list('/blocks')).blocks.map((it) => it.rule).sort()).toEqual(['export', 'quota']);
  expect(await send(request)).toMatchObject({ outcome: 'blocked', retryAfterMs: 60_000 });
  // Without the plan, nothing says that the count is in the way.
  await post('let-through', { client: 'cus_1' });
  expect([(await send(request)).remaining, codes()]).toEqual([2, []]);
});

test('a block on a key of several values is found by one of them, and by a range', async () => {
  const { find, post, send } = await open(startProcess, [{ ...login, key: ['ip', 'attr.account'] }]);
  const request = { ip: IP, attributes: { account: JANE } };
  await send(request, 3);
  for (const client of [IP, JANE, '203.0.113.0/24'])
    expect((await find(client)).keys).toMatchObject([{ status: 'blocked' }]);
  expect((await find('198.51.100.0/24')).keys).toEqual([]);
  await post('let-through', { client: JANE });
  expect((await send(request)).allowed).toBe(true);
});

test('an address is found under a key that reads it from a header', async () => {
  const key = { first: ['header.x-real-ip', 'header.cf-connecting-ip'] };
  const { find, send } = await open(startProcess, [rule('edge', 1, { key, blockFor: '1h' })]);
  await send({ headers: { 'x-real-ip': IP } }, 2);
  expect((await find(IP)).keys).toMatchObject([{ status: 'blocked' }]);
});

test('a wider ban is shown, and letting one address through does not claim to lift it', async () => {
  const { post } = await open(startProcess, [pages]);
  await post('block', { client: '203.0.113.0/24', duration: '1h', note: 'abuse' });
  expect((await post('let-through', { client: IP })).body).toMatchObject({
    verdict: 'refused',
    overrides: [{ ip: '203.0.113.0/24', author: 'editor', note: 'abuse' }],
  });
});

test('a read-only operator sees no client, and a tenant only its own', async () => {
  const authorize = (user, permission, entry) =>
    user === 'editor' || (user === 'viewer' ? permission === 'read' : entry.split('/')[0] === `tenant:${user}`);
  const { as, call, send } = await open(startProcess, [pages], { authorize });
  for (const tenant of ['acme', 'other']) {
    await call(`PUT /documents/tenant:${tenant}`, policy(rule('api', 1, { blockFor: '1h' })));
    await send({ ip: IP, attributes: { tenant } }, 2);
  }
  await call('POST /clients/block', { client: IP, rule: 'pages', duration: '1h' });
  const client = { client: IP };
  const ban = ['POST /clients/block', { ...client, duration: '1m' }];
  for (const it of [
    ['POST /clients/lookup', client],
    ['POST /clients/let-through', client],
    ban,
    ['GET /blocks'],
    ['GET /actions'],
  ]) {
    expect((await as('viewer')(...it)).status, it[0]).toBe(403);
  }
  const acme = as('acme');
  expect((await acme(...ban)).status).toBe(403);
  expect((await acme('POST /clients/lookup', { ...client, rule: 'tenant:other/api' })).status).toBe(403);
  expect((await acme('GET /blocks')).body.blocks).toMatchObject([{ rule: 'tenant:acme/api' }]);
  expect((await acme('POST /clients/let-through', client)).body.keys).toMatchObject([{ rule: 'tenant:acme/api' }]);
  expect((await acme('GET /actions')).body.actions.map(({ author }) => author)).toEqual(['acme', 'acme']);
  expect((await call('GET /blocks')).body.blocks.map((it) => it.rule).sort()).toEqual(['pages', 'tenant:other/api']);
});
