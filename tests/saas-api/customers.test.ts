import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startValkey } from '../support/valkey-server.mjs';
import { deploy } from './deployment.ts';

const SERVER = fileURLToPath(new URL('../../examples/saas-api/dist/esm/server.js', import.meta.url));
const ACCOUNTS = { OPERATORS: 'staff:secret', VIEWERS: 'support:secret', TENANT_OPERATORS: 'acme:secret' };
const PATIENTLY = { timeout: 20_000 };
const DAY_MS = 86_400_000;

let valkeyUrl = '';
let origins = [];
let turn = 0;

beforeAll(async () => {
  const valkey = await startValkey();
  valkeyUrl = valkey.url;
  const app = await deploy({ ...ACCOUNTS, VALKEY_URL: valkey.url });
  origins = app.origins;
  return () => app.stop().finally(() => valkey.stop());
});

/** Requests go to the two processes in turn. */
async function send(method, path, headers, body) {
  const init = { method, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
  const response = await fetch(origins[turn++ % 2] + path, init);
  const text = await response.text();
  const wait = Number(response.headers.get('retry-after'));
  return { status: response.status, wait, body: text.startsWith('{') ? JSON.parse(text) : text };
}

const operate = (name, method, path, body) =>
  send(method, `/admin/limits${path}`, { authorization: `Basic ${btoa(`${name}:secret`)}` }, body);

async function signUp(query = '') {
  const { apiKey, since } = (await send('POST', `/signup${query}`)).body;
  return { since: new Date(since), call: (method, path) => send(method, path, { 'x-api-key': apiKey }) };
}

/** Makes so many requests that pass, however often the burst rule refuses. */
async function spend({ call }, requests) {
  for (let i = 0; i < requests; i++) {
    await expect.poll(async () => (await call('GET', '/api/me')).status, PATIENTLY).toBe(200);
  }
}

test('a period runs from the sign-up, with one notice at 80%, and can be topped up', async () => {
  const customer = await signUp();
  const usage = async () => (await customer.call('GET', '/usage')).body;
  await spend(customer, 15);
  const { resetsAt, ...before } = await usage();
  expect(before).toEqual({ used: 15, limit: 20, remaining: 5, notices: [] });
  expect([28, 29, 30, 31]).toContain(Math.round((Date.parse(resetsAt) - customer.since) / DAY_MS));
  expect(resetsAt.slice(11, 19)).toBe(customer.since.toISOString().slice(11, 19));

  await spend(customer, 5);
  expect((await customer.call('GET', '/api/me')).body['violated-policies']).toContain('monthly-quota');
  await expect
    .poll(usage, PATIENTLY)
    .toMatchObject({ remaining: 0, notices: ['You have used 16 of your 20 requests.'] });

  expect((await customer.call('POST', '/top-up')).body).toMatchObject({ used: 20, limit: 30, remaining: 10 });
  expect((await customer.call('POST', '/top-up')).body.limit).toBe(40);
  await spend(customer, 2);
  expect(await usage()).toMatchObject({ used: 22, limit: 40, remaining: 18, resetsAt });
  const { overrides } = (await operate('staff', 'GET', '/overrides')).body;
  expect(overrides).toMatchObject([{ limit: 40, until: resetsAt, author: 'billing' }]);

  await customer.call('POST', '/upgrade');
  await expect.poll(usage, PATIENTLY).toMatchObject({ used: 22, limit: 100_020 });
});

test('each block of an account is longer than the one before', async () => {
  const login = (password) => send('POST', '/login', {}, { email: 'a@example.com', password });
  const keys = (action) =>
    operate('staff', 'POST', `/documents/platform/rules/login-account/keys/${action}`, { key: 'a@example.com' });
  const minutesToWait = async () => Math.round((await login('guess')).wait / 60);
  for (let i = 0; i < 5; i++) await login('guess');
  await expect.poll(async () => (await minutesToWait()) && (await keys('lookup')).body.blocked, PATIENTLY).toBe(true);
  expect(await minutesToWait()).toBe(15);
  for (const minutes of [60, 1440]) {
    await keys('unblock');
    await expect.poll(minutesToWait, PATIENTLY).toBe(minutes);
  }
  await keys('reset');
  await expect.poll(async () => (await login('correct horse')).status, PATIENTLY).toBe(200);
});

test("a tenant's operator limits that tenant's customers, and nobody else", async () => {
  const rule = { match: { path: '/api/report' }, key: 'attr.customer', limit: 0, window: '1m' };
  expect((await operate('acme', 'PUT', '/documents/tenant:acme/rules/reports', rule)).status).toBeLessThan(300);
  for (const document of ['platform', 'tenant:acme2']) {
    expect((await operate('acme', 'PUT', `/documents/${document}/rules/reports`, rule)).status).toBe(403);
  }
  const [member, other] = [await signUp('?tenant=acme'), await signUp()];
  const refusers = async () => (await member.call('GET', '/api/report')).body['violated-policies'];
  await expect.poll(refusers, { ...PATIENTLY, interval: 250 }).toEqual([expect.stringContaining('reports')]);
  expect((await other.call('GET', '/api/report')).status).toBe(200);
});

test('a viewer reads, and changes nothing', async () => {
  const rule = '/documents/platform/rules/burst';
  const { status, body } = await operate('support', 'GET', rule);
  expect(status).toBe(200);
  expect((await operate('support', 'PUT', rule, { ...body, limit: 1 })).status).toBe(403);
  expect((await operate('support', 'POST', `${rule}/keys/reset`, { key: 'customer-1' })).status).toBe(403);
});

test('on SIGTERM a process leaves the health page, and exits', async () => {
  const child = spawn(process.execPath, [SERVER], { env: { ...process.env, PORT: '0', VALKEY_URL: valkeyUrl } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const processes = async () => (await operate('staff', 'GET', '/health')).body.processes;
  await expect.poll(processes, PATIENTLY).toHaveLength(3);
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await processes()).toHaveLength(2);
});
