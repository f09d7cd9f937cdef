import { once } from 'node:events';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { atOnce, clientOf, OPERATORS, PATIENTLY, refusersOf } from './client.ts';
import { deploy } from './deployment.ts';

const CUSTOMERS = 'saas-api:customers';

async function start(variables, valkeyConfig) {
  const app = await deploy({ OPERATORS, LOOKUP_TIMEOUT: undefined, ...variables }, valkeyConfig);
  const database = new Redis(app.valkey.url).on('error', () => {});
  onTestFinished(() => app.stop().finally(() => database.disconnect()));
  return { ...app, ...clientOf(app), database };
}

const statusesOf = (responses) => responses.map(({ status }) => status);

test.each([
  ['with its data', ['appendonly yes', 'appendfsync always']],
  ['empty', []],
])('both processes limit through a killed Valkey, and count together once it is back %s', async (_, config) => {
  const { valkey, children, send, signUp } = await start({ STORE_TIMEOUT: undefined }, config);
  const [free, pro, suspended] = await atOnce(3, signUp);
  await pro.call('POST', '/upgrade');
  await pro.expectOnBoth({ limit: 100_000 });
  await suspended.override({ limit: 0 });
  await valkey.kill();

  // Each process allows the whole limit.
  expect(await free.spendAll()).toBe(2 * 20);
  const login = (email, password) => send('POST', '/login', {}, { email, password });
  const guesses = statusesOf(await atOnce(30, () => login('a@example.com', 'guess')));
  expect(guesses.sort()).toEqual([...Array(2 * 5).fill(401), ...Array(20).fill(429)]);
  expect((await login('b@example.com', 'correct horse')).status).toBe(200);
  expect(statusesOf(await atOnce(50, () => pro.call('GET', '/api/me')))).toEqual(Array(50).fill(200));
  expect(statusesOf(await atOnce(2, () => suspended.call('GET', '/api/me')))).toEqual([429, 429]);
  const needValkey = [free.topUp(), send('POST', '/signup'), send('GET', '/api/me', { 'x-api-key': 'unknown' })];
  expect(statusesOf(await Promise.all(needValkey))).toEqual([503, 503, 503]);

  await valkey.start();
  await free.expectOnBoth({ used: 0, notices: [] });
  // A busy machine may miss the default deadline now and then, so this counts until both processes have agreed.
  const countedOfTwo = async () => {
    const { used } = await pro.usage();
    await atOnce(2, () => pro.call('GET', '/api/me'));
    return (await pro.usage()).used - used;
  };
  await expect.poll(countedOfTwo, PATIENTLY).toBe(2);
  expect(children.map(({ exitCode, signalCode }) => exitCode ?? signalCode)).toEqual([null, null]);
});

const faults = {
  failing: ({ database }) => database.acl('SETUSER', 'default', '-zscore'),
  slow: ({ children }) =>
    Promise.all(
      children.map(async (child) => {
        child.kill('SIGUSR2');
        while (!String(await once(child.stdout, 'data')).includes('Lookups are slow'));
      }),
    ),
};

test.each(Object.keys(faults))('a %s plan lookup refuses nobody within the quota, and frees nobody', async (fault) => {
  const app = await start({ NODE_OPTIONS: `--import ${new URL('slow-lookups.mjs', import.meta.url)}` });
  const { database, send, signUp } = app;
  const [pro, spent, suspended] = await atOnce(3, signUp);
  await pro.call('POST', '/upgrade');
  await suspended.override({ limit: 0 });
  expect(await spent.spendAll()).toBe(20);
  await pro.expectOnBoth({ limit: 100_000 });
  // No process has a copy of this one.
  await database.hset(CUSTOMERS, 'unseen', JSON.stringify({ id: 'unseen', plan: 'pro', since: new Date() }));
  await faults[fault](app);

  const unseen = () => send('GET', '/api/me', { 'x-api-key': 'unseen' });
  expect(statusesOf(await atOnce(30, unseen))).toEqual(Array(30).fill(503));
  expect(statusesOf(await atOnce(30, () => pro.call('GET', '/api/me')))).toEqual(Array(30).fill(200));
  const { notices, blockedUntil, used } = await pro.usage();
  expect([notices, blockedUntil, used]).toEqual([[], undefined, 30]);
  for (const customer of [spent, spent, suspended, suspended]) {
    expect(refusersOf(await customer.call('GET', '/api/me'))).toContain('monthly-quota');
  }

  await database.acl('SETUSER', 'default', '+zscore');
  await expect.poll(async () => (await unseen()).status, PATIENTLY).toBe(200);
  expect(await database.exists(`${CUSTOMERS}:notices:unseen`)).toBe(0);
});
