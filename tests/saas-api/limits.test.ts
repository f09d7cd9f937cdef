import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { deploy } from './deployment.ts';

let origins = [];
let turn = 0;

beforeAll(async () => {
  const app = await deploy();
  origins = app.origins;
  return app.stop;
});

/** Requests go to the two processes in turn. */
const open = (path, init) => fetch(origins[turn++ % 2] + path, init);

async function send(path, init) {
  const response = await open(path, init);
  return { status: response.status, headers: response.headers, body: await response.text() };
}

const atOnce = (count, request) => Promise.all(Array.from({ length: count }, (_, index) => request(index)));
const countOf = (responses, status) => responses.filter((response) => response.status === status).length;
const refusersOf = ({ status, body }) => (status === 429 ? JSON.parse(body)['violated-policies'] : []);
const remainingOf = ({ headers }, id) => Number(new RegExp(`"${id}";r=(\\d+)`).exec(headers.get('ratelimit'))?.[1]);

function login(email, password, address) {
  const headers = { 'content-type': 'application/json', 'x-forwarded-for': address };
  return send('/login', { method: 'POST', headers, body: JSON.stringify({ email, password }) });
}

async function signUp(plan) {
  const headers = { 'x-api-key': JSON.parse((await send('/signup', { method: 'POST' })).body).apiKey };
  if (plan === 'pro') await send('/upgrade', { method: 'POST', headers });
  return headers;
}

test('100 parallel wrong passwords reach the handler 5 times, and lock the account', async () => {
  const responses = await atOnce(100, (index) => login('a@example.com', 'guess', `198.51.100.${index}`));
  expect([countOf(responses, 401), countOf(responses, 429)]).toEqual([5, 95]);
  const retry = () => login(' A@example.com', 'correct horse', '203.0.113.1');
  await expect.poll(async () => Number((await retry()).headers.get('retry-after'))).toBeGreaterThanOrEqual(600);
});

test('20 parallel right passwords start no block', async () => {
  const request = () => login('b@example.com', 'correct horse', '203.0.113.2');
  expect(countOf(await atOnce(20, request), 200)).toBeGreaterThanOrEqual(5);
  await expect.poll(async () => (await request()).status).toBe(200);
});

test('one address cannot try many accounts', async () => {
  const responses = await atOnce(30, (index) => login(`user${index}@example.com`, 'guess', '203.0.113.3'));
  expect(countOf(responses, 401)).toBe(20);
  expect(new Set(responses.flatMap(refusersOf))).toEqual(new Set(['login-address']));
});

test('the free plan gives its whole quota despite refusals, and an upgrade takes effect at once', async () => {
  const headers = await signUp('free');
  const responses = await atOnce(60, () => send('/api/me', { headers }));
  while (!responses.flatMap(refusersOf).includes('monthly-quota')) {
    await sleep(50);
    responses.push(await send('/api/me', { headers }));
  }
  expect(responses.flatMap(refusersOf)).toContain('burst');
  expect(countOf(responses, 200)).toBe(20);
  await send('/upgrade', { method: 'POST', headers });
  expect(remainingOf(await send('/api/me', { headers }), 'monthly-quota')).toBe(100_000 - 21);
  expect((await send('/api/me', { headers })).status).toBe(200);
});

test('a report costs its score, which the client never sees', async () => {
  const headers = await signUp('pro');
  for (const rows of [100, 200, 150]) {
    const response = await send(`/api/report?rows=${rows}`, { headers });
    expect([response.status, response.headers.get('x-score')]).toEqual([200, null]);
  }
  const retryAfter = async () => Number((await send('/api/report', { headers })).headers.get('retry-after'));
  await expect.poll(retryAfter).toBeGreaterThan(500);
  expect((await send('/api/me', { headers })).status).toBe(200);
});

test('a streamed answer settles at its real cost, even if the client leaves', async () => {
  const headers = await signUp('pro');
  const chat = (tokens) => open(`/api/chat?tokens=${tokens}`, { method: 'POST', headers });
  // Each look is a chat of one token, and sees its own reserve of 200 too.
  let looks = 0;
  const spent = async () => {
    const response = await chat(1);
    await response.text();
    return 1_000_000 - remainingOf(response, 'daily-tokens') - 200 - looks++;
  };
  expect(await (await chat(30)).text()).toBe('token '.repeat(30));
  await expect.poll(spent, { timeout: 20_000 }).toBe(30);
  await (await chat(700)).body.cancel();
  await expect.poll(spent, { timeout: 20_000 }).toBe(730);
});

test('pages are smoothed for everyone but the office', async () => {
  const pageFor = (address) => send('/', { headers: { 'x-forwarded-for': address } });
  expect(countOf(await atOnce(60, () => pageFor('192.168.0.9')), 200)).toBe(60);
  const started = Date.now();
  const responses = await atOnce(60, () => pageFor('192.168.0.9, 203.0.113.4'));
  const passed = countOf(responses, 200);
  expect(passed).toBeGreaterThanOrEqual(13);
  // Nine pass at once, and then one each 200 ms.
  expect(Date.now() - started).toBeGreaterThanOrEqual((passed - 9) * 200 - 5);
  expect(new Set(responses.flatMap(refusersOf))).toEqual(new Set(['pages']));
});
