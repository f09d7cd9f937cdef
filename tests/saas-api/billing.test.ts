import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { atOnce, clientOf, OPERATORS, PATIENTLY, secondsAgo } from './client.ts';
import { deploy } from './deployment.ts';

const TEN_DAYS = 10 * 86_400;

let client: ReturnType<typeof clientOf>;

async function changeRule(id, fields) {
  const path = `/documents/platform/rules/${id}`;
  const { body: rule } = await client.operate('GET', path);
  const { proposal } = (await client.operate('PUT', path, { ...rule, ...fields })).body;
  expect((await client.operate('POST', `/proposals/${proposal.id}/approve`, undefined, 'reviewer')).status).toBe(200);
}

const block = (rule, { id }) =>
  client.operate('POST', `/documents/platform/rules/${rule}/keys/block`, { key: id, duration: '1h' });

beforeAll(async () => {
  const app = await deploy({ OPERATORS });
  client = clientOf(app);
  // So that the tests need not wait for tokens.
  await changeRule('burst', { limit: 500 });
  return app.stop;
});

test('parallel top-ups on both processes all count, also before the first request', async () => {
  const customer = await client.signUp();
  await atOnce(4, customer.topUp);
  await customer.expectOnBoth({ used: 0, limit: 60, remaining: 60 });
  expect(await customer.spendAll()).toBe(60);
  await customer.topUp();
  await customer.expectOnBoth({ limit: 70 });
  expect(await customer.spendAll()).toBe(10);
  expect(await customer.usage()).toMatchObject({ used: 70, limit: 70, remaining: 0 });
});

test.each([
  ['a standing override', {}],
  ['one that lapses', { until: new Date(Date.now() + 86_400_000).toISOString() }],
  ['one with a window', { window: 'calendar-year' }],
])('a top-up adds to %s, and outlasts it', async (_, fields) => {
  const customer = await client.signUp();
  const override = await customer.override({ limit: 25, ...fields });
  expect((await customer.topUp()).body.limit).toBe(35);
  await customer.expectOnBoth({ limit: 35 });
  expect(await customer.spendAll()).toBe(35);
  expect((await customer.topUp()).body.limit).toBe(45);
  await client.operate('DELETE', `/overrides/${override.id}`);
  await customer.expectOnBoth({ limit: 40 });
  expect(await customer.spendAll()).toBe(fields.window ? 40 : 5);
});

test.each([
  ['unlimited', 200],
  [0, 429],
])('a limit of %s stays, and the top-up is kept for afterwards', async (limit, status) => {
  const customer = await client.signUp();
  const override = await customer.override({ limit });
  expect((await customer.topUp()).body.limit).toBe(limit);
  expect((await customer.call('GET', '/api/me')).status).toBe(status);
  await client.operate('DELETE', `/overrides/${override.id}`);
  await customer.expectOnBoth({ limit: 30, remaining: 30 });
});

test('a top-up adds to an override that is set after it', async () => {
  const customer = await client.signUp();
  await customer.topUp();
  await client.operate('POST', '/overrides', { rule: 'monthly-quota', key: customer.id, limit: 100 });
  await customer.expectOnBoth({ limit: 110 });
});

test('a top-up lifts no block', async () => {
  const customer = await client.signUp();
  await customer.topUp();
  await block('monthly-quota', customer);
  expect(await customer.spendAll()).toBe(0);
});

test('a renewal restarts the quota once, ends the top-ups, and keeps an override', async () => {
  const customer = await client.signUp();
  const [previous, current] = [secondsAgo(TEN_DAYS), secondsAgo(0)];
  await customer.renew(previous);
  await customer.override({ limit: 25 });
  expect(await customer.spendAll()).toBe(25);
  await customer.topUp();

  await atOnce(2, () => customer.renew(current));
  await customer.expectOnBoth({ limit: 25 });
  const { resetsAt, ...usage } = await customer.usage();
  expect(usage).toMatchObject({ used: 0, limit: 25 });
  expect(resetsAt.slice(11)).toBe(new Date(current * 1000).toISOString().slice(11));
  expect(await customer.spendAll()).toBe(25);

  for (const start of [current, previous, current + 1]) {
    expect((await customer.renew(start)).status).toBe(204);
    expect(await customer.spendAll()).toBe(0);
  }
  await expect.poll(async () => (await customer.usage()).notices, PATIENTLY).toHaveLength(2);
  await customer.topUp();
  await customer.expectOnBoth({ limit: 35 });
  expect(await customer.spendAll()).toBe(10);
});

test('an upgrade at the moment of a top-up keeps both', async () => {
  const customers = await atOnce(10, client.signUp);
  for (const customer of customers) await Promise.all([customer.call('POST', '/upgrade'), customer.topUp()]);
  for (const customer of customers) await customer.expectOnBoth({ limit: 100_010 });
});

test('a renewal during a round over the buyers ends the top-ups, and keeps an override', async ({ onTestFinished }) => {
  const app = await deploy({ OPERATORS, NODE_OPTIONS: `--import ${new URL('slow-purchases.mjs', import.meta.url)}` });
  onTestFinished(app.stop);
  const customers = await atOnce(12, clientOf(app).signUp);
  const eachAtOnce = (step) => Promise.all(customers.map(step));
  await eachAtOnce(({ renew }) => renew(secondsAgo(TEN_DAYS)));
  await eachAtOnce(({ override }) => override({ limit: 25 }));
  await eachAtOnce(({ topUp }) => topUp());
  // A round starts every second, and the wrong limit would come from one that began before the renewal.
  await sleep(1000);
  await eachAtOnce(({ renew }) => renew(secondsAgo(0)));
  await sleep(1500);
  await eachAtOnce(({ expectOnBoth }) => expectOnBoth({ limit: 25 }));
});

test.each([Date.now(), '1700000000', -1, 1.5])('a renewal at %j is refused', async (start) => {
  expect((await (await client.signUp()).renew(start)).status).toBe(400);
});

test('a top-up adds to a plan that is raised before it or after it', async () => {
  const [early, late] = await atOnce(2, client.signUp);
  await early.topUp();
  await changeRule('monthly-quota', { limit: 50 });
  await late.expectOnBoth({ limit: 50 });
  await late.topUp();
  for (const customer of [early, late]) {
    await customer.expectOnBoth({ limit: 60 });
    expect(await customer.spendAll()).toBe(60);
  }
});
