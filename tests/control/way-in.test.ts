import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { rateLimit } from '@headgate/express';
import { postgresStore } from '@headgate/postgres';
import { readSettings } from '@headgate/valkey/internal';
import express from 'express';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { valkeyStorage } from '../../packages/control/src/storage/valkey.ts';
import { freshTable } from '../postgres/rig.ts';
import { DRIVER } from '../sqlite/files.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { eventually, fleet, postgresUrl, rule, STORAGES, sqliteFleet, startProcess } from './rig.ts';

const API = '/admin/limits';
const IP = '203.0.113.7';
const TRIES = 5;
const logins = rule('logins', 3, { match: { path: '/admin/**' }, window: '1h', countWhen: { status: 401 } });
const basic = (pair) => ({ authorization: `Basic ${btoa(pair)}` });
const [KIM, LEE, GUESS] = ['kim:right', 'lee:right', 'kim:wrong'].map(basic);
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const count = (statuses, status) => statuses.filter((it) => it === status).length;

async function authenticate({ headers }) {
  await sleep(5);
  const [name, password] = atob(headers.get('authorization')?.slice(6) ?? '').split(':');
  return password === 'right' ? name : new Response(null, { status: 401, headers: { 'www-authenticate': 'Basic' } });
}

/** The limiter is mounted twice, and all requests come from one address. */
async function open(start = startProcess, { guard = (_req, _res, next) => next(), ...options } = {}) {
  const process = await start({ approvals: false, authenticate, limiter: { trustProxy: ['loopback'], ...options } });
  const app = express().use(rateLimit(process.limiter));
  const server = app.use(API, rateLimit(process.limiter), guard, process.control.handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const send = async (who, line = 'GET /me', data = undefined) => {
    const [method, path] = line.split(' ');
    const headers = { ...who, 'x-forwarded-for': IP, 'content-type': 'application/json' };
    const url = `http://127.0.0.1:${server.address().port}${API}${path}`;
    const response = await fetch(url, { method, headers, body: JSON.stringify(data) });
    await response.arrayBuffer();
    return response;
  };
  const status = async (...args) => (await send(...args)).status;
  const inTurn = async (length, who) => {
    const statuses = [];
    while (statuses.length < length) statuses.push(await status(who));
    return statuses;
  };
  const publish = (it, who = KIM) => status(who, `PUT /documents/platform/rules/${it.id}`, it);
  const ban = (who = KIM) => status(who, 'POST /clients/block', { client: IP, duration: '1h', evenIfMine: true });
  const newBrowser = async () => ({
    cookie: (await send(KIM, 'GET /me?drafts=true')).headers.get('set-cookie').split(';')[0],
  });
  return { ...process, status, inTurn, publish, ban, newBrowser };
}

describe.each(STORAGES)('in %s', (_, start) => {
  test('after a change, guesses get the rule’s limit and a few more, and then the right password is refused', async () => {
    const { publish, inTurn, status } = await open(start);
    await publish(logins);
    expect([count(await inTurn(50, GUESS), 401), await status(KIM)]).toEqual([3 + TRIES, 429]);
  });

  test('many requests at once get in for the caller, and not for guesses', async () => {
    const { ban, status } = await open(start);
    await ban();
    expect(count(await times(20, () => status(KIM)), 200)).toBe(20);
    expect(count(await times(50, () => status(GUESS)), 401)).toBe(TRIES);
  });
});

async function postgresFleet() {
  const source = { url: await postgresUrl(), table: freshTable() };
  return ({ limiter, ...rest }) => startProcess({ ...rest, limiter: { store: postgresStore(source), ...limiter } });
}

test.each([['Valkey', fleet], ['Postgres', postgresFleet], ...(DRIVER ? [['SQLite', sqliteFleet]] : [])])(
  'processes on %s share the tries',
  async (_, newFleet) => {
    const start = await newFleet();
    const all = [await open(start), await open(start), await open(start)];
    await all[0].ban();
    for (const { status } of all)
      await eventually(async () => [await status(LEE), await status(KIM)]).toEqual([429, 200]);
    expect(count(await times(60, (index) => all[index % 3].status(GUESS)), 401)).toBe(TRIES);
  },
);

test('guesses count when a guard before the handler answers them', async () => {
  const guard = (req, res, next) => (req.get('authorization') === KIM.authorization ? next() : res.sendStatus(401));
  const { ban, status } = await open(startProcess, { guard });
  await ban();
  expect(count(await times(50, () => status(GUESS)), 401)).toBe(TRIES);
});

test('a colleague at the address meets the rules, and spends no try', async () => {
  const { publish, inTurn, status } = await open();
  await publish(rule('all', 2));
  expect([await inTurn(10, LEE), await status(KIM)]).toEqual([[200, 200, ...Array(8).fill(429)], 200]);
});

test('neither signing in nor making changes between guesses brings more of them', async () => {
  const { ban, status, publish, newBrowser } = await open();
  const browser = await newBrowser();
  await ban({ ...KIM, ...browser });
  const statuses = [];
  for (let turn = 0; turn < 20; turn++) {
    statuses.push(await status({ ...GUESS, ...browser }));
    await publish(rule('other', 100 + turn), { ...KIM, ...browser });
  }
  expect(count(statuses, 401)).toBe(2 * TRIES);
});

test('401s while nobody is locked out spend nothing, and a later lock-out has new tries', async () => {
  const { publish, ban, inTurn, status, clock } = await open();
  await publish(rule('other', 100));
  expect(count(await inTurn(20, GUESS), 401)).toBe(20);
  for (let turn = 0; turn < 2; turn++) {
    await ban();
    expect([await status(KIM), count(await inTurn(7, GUESS), 401), await status(KIM)]).toEqual([200, TRIES, 429]);
    clock.now += 3_600_000;
  }
});

test('a neighbour cannot spend the tries of the browser, and nor do its own Basic challenges', async () => {
  const { ban, inTurn, status, newBrowser } = await open();
  const [browser, stranger] = [await newBrowser(), await newBrowser()];
  await ban({ ...KIM, ...browser });
  expect(count(await inTurn(20, { ...GUESS, ...stranger }), 401)).toBe(TRIES);
  for (let turn = 0; turn < 10; turn++) {
    expect([await status(browser), await status({ ...KIM, ...browser })]).toEqual([401, 200]);
  }
});

test.each([
  ['delays for an hour', { algorithm: 'leaky-bucket', window: '1h', burst: 50, delayAfter: 0 }],
  ['fails closed', { key: 'attr.broken', onLookupFailure: 'closed' }],
])('the author gets past a rule that %s', async (_, fields) => {
  const broken = () => Promise.reject(new Error('down'));
  const { publish, inTurn } = await open(startProcess, { attributes: { broken } });
  expect([await publish(rule('all', 1, fields)), await inTurn(3, KIM)]).toEqual([200, [200, 200, 200]]);
});

test.each(['all', 'in-order'])('with combine: %s, the way in is no failed login to the code', async (combine) => {
  const { publish, inTurn } = await open(startProcess, { rules: [logins], ...(combine !== 'all' && { combine }) });
  await publish(rule('all', 1));
  expect(count(await inTurn(10, KIM), 200)).toBe(10);
});

test('a stored pass that names no caller lets an operator in, with the same few tries', async () => {
  const start = fleet();
  const storage = valkeyStorage(readSettings({ url: inject('valkeyUrl'), prefix: start.prefix }));
  onTestFinished(() => storage.close());
  const { control, clock, status, inTurn } = await open(start);
  await control.overrides.set({ ip: IP, limit: 0 });
  const text = JSON.stringify({ format: 1, ip: IP, path: API, until: new Date(clock.now + 60_000).toISOString() });
  await storage.ledger('passes').swap([{ id: 'a'.repeat(32), expected: undefined, text }]);
  await eventually(() => status(LEE)).toBe(200);
  expect(count(await inTurn(10, GUESS), 401)).toBe(TRIES);
});

test('while the storage is down, the caller gets in and guesses still end it', async () => {
  const valkey = await startValkey();
  onTestFinished(() => valkey.stop());
  const { ban, status, inTurn } = await open((it) => startProcess({ ...it, storage: { url: valkey.url } }));
  await ban();
  await valkey.kill();
  expect([await status(KIM), count(await inTurn(10, GUESS), 401)]).toEqual([200, TRIES]);
});
