import { once } from 'node:events';
import http from 'node:http';
import { expect, test } from 'vitest';
import { serveApp } from './app.ts';
import { eventually, fleet, rule, startProcess } from './rig.ts';

const API = '/admin/limits';
const [MINE, OTHER] = ['203.0.113.7', '203.0.113.8'];
const guard = rule('guard', 20, { match: { path: '/admin/**' } });

async function open(start = startProcess, { rules = [], ...options } = {}) {
  const process = await start({ approvals: false, limiter: { trustProxy: ['loopback'], rules }, ...options });
  return { ...process, ...(await serveApp(process)) };
}

test('a ban of the caller’s own address needs confirming, and can be undone from there in any process', async () => {
  const start = fleet();
  const [first, second] = await Promise.all([open(start), open(start)]);
  const ban = { client: '203.0.113.0/24', duration: '1h' };
  expect((await first.from(MINE)(`POST ${API}/clients/block`, ban)).status).toBe(428);
  expect((await first.from(MINE)('GET /')).status).toBe(200);
  await first.from(MINE)(`POST ${API}/clients/block`, { ...ban, evenIfMine: true });
  const statuses = async () =>
    Promise.all(
      [
        [MINE, '/'],
        [OTHER, `${API}/me`],
        [MINE, `${API}/me`],
      ].map(async ([ip, path]) => (await second.from(ip)(`GET ${path}`)).status),
    );
  await eventually(statuses).toEqual([429, 429, 200]);
  for (const path of [`${API}/../../x`, `${API}/%2e%2e/%2e%2e/x`, `${API}x`, `/x?${API}/`]) {
    const request = http.get({ host: '127.0.0.1', port: second.port, path, headers: { 'x-forwarded-for': MINE } });
    expect((await once(request, 'response'))[0].resume().statusCode, path).toBe(429);
  }
  await second.from(MINE)(`POST ${API}/clients/let-through`, { client: ban.client });
  expect(await statuses()).toEqual([200, 200, 200]);
});

test('a rule that refuses the dashboard leaves its author a way in for a day, under the rules of the code', async () => {
  const { from, clock } = await open(startProcess, { rules: [guard] });
  await from(MINE)(`PUT ${API}/documents/platform/rules/all`, rule('all', 0));
  const status = async (ip) => (await from(ip)(`GET ${API}/me`)).status;
  const seen = [];
  for (let count = 0; count < 20; count++) seen.push(await status(MINE));
  expect([seen, await status(OTHER)]).toEqual([[...Array(19).fill(200), 429], 429]);
  clock.now += 23 * 3_600_000;
  expect(await status(MINE)).toBe(200);
  clock.now += 3_600_000;
  expect(await status(MINE)).toBe(429);
});

test('a tenant, and an operator who has only looked, get no way past a ban', async () => {
  const authorize = (user, _, entry) => user === 'editor' || entry.split('/')[0] === `tenant:${user}`;
  const { from, control } = await open(startProcess, { authorize });
  expect((await from(MINE, 'acme')(`PUT ${API}/documents/tenant:acme/rules/a`, rule('a'))).status).toBe(200);
  expect((await from(MINE)(`POST ${API}/clients/lookup`, { client: MINE })).body.isCaller).toBe(true);
  await control.overrides.set({ ip: MINE, limit: 0 });
  expect((await from(MINE)(`GET ${API}/me`)).status).toBe(429);
});

test('the caller’s own key under a rule of the code cannot be blocked or banned', async () => {
  const me = (await open(startProcess, { rules: [guard] })).from(MINE);
  const block = await me(`POST ${API}/clients/block`, {
    rule: 'guard',
    client: MINE,
    duration: '1h',
    evenIfMine: true,
  });
  const ban = await me(`POST ${API}/overrides`, { rule: 'guard', key: MINE, limit: 0 });
  expect([block.status, ban.status, (await me(`GET ${API}/me`)).status]).toEqual([409, 409, 200]);
});

test('the review of a rule warns if it would count the dashboard’s own requests', async () => {
  const { from } = await open();
  const kinds = async (fields) => {
    const { body } = await from(MINE)(`PUT ${API}/documents/platform/rules/all?preview`, rule('all', 100, fields));
    return body.warnings?.map(({ kind }) => kind);
  };
  expect(await kinds({ match: { path: '/**' } })).toEqual(['lockout']);
  expect([await kinds({ dryRun: true }), await kinds({ skip: { path: `${API}/**` } })]).toEqual([undefined, undefined]);
});

test.each([
  [{ match: { path: '/**' } }, true],
  [{ match: { path: '/admin/**', ip: '203.0.113.0/24' } }, true],
  [{ match: { path: '/api/**' } }, false],
  [{ skip: { path: '/admin/limits/**' } }, false],
  [{ dryRun: true }, false],
  [{ countWhen: { status: 401 } }, false],
])('a preview of a rule with %j warns of a lock-out: %s', async (fields, warns) => {
  const me = (await open()).from(MINE);
  const { body } = await me(`PUT ${API}/documents/platform/rules/new?preview=true`, rule('new', 100, fields));
  expect([body.status, body.warnings?.[0].kind]).toEqual(['preview', warns ? 'lockout' : undefined]);
});

test('no spelling of a change widens the way in beyond the control API', async () => {
  const { port, from } = await open();
  const headers = { 'x-user': 'editor', 'x-forwarded-for': MINE, 'content-type': 'application/json' };
  const request = http.request({ host: '127.0.0.1', port, method: 'POST', path: `${API}/clients\\block`, headers });
  request.end(JSON.stringify({ client: MINE, duration: '1h', evenIfMine: true }));
  expect((await once(request, 'response'))[0].resume().statusCode).toBe(200);
  const status = async (path) => (await from(MINE)(`GET ${path}`)).status;
  expect([await status(`${API}/me`), await status('/admin/users')]).toEqual([200, 429]);
});

test('the review of an adaptive rule warns that it could shed the dashboard', async () => {
  const { from } = await open();
  const warningsOf = async (more) =>
    (await from(MINE)(`PUT ${API}/documents/platform/rules/load?preview=true`, { algorithm: 'adaptive', ...more })).body
      .warnings;
  expect(await warningsOf({})).toEqual([{ kind: 'lockout', message: expect.stringContaining('load would also shed') }]);
  expect(await warningsOf({ skip: { path: `${API}/**` } })).toBeUndefined();
});
