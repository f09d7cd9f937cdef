import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from '../control/browser.ts';
import { deploy } from './deployment.ts';

const RULE = '/documents/platform/rules/report-score';

test('a limit is changed and approved, a blocked customer is unblocked, and the change is rolled back', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { origins, stop } = await deploy({ OPERATORS: 'editor:editor-secret,reviewer:reviewer-secret' });
  onTestFinished(stop);
  const [first, second] = origins;
  const operate = (origin, user, method, path, body) => {
    const headers = { authorization: `Basic ${btoa(`${user}:${user}-secret`)}`, 'content-type': 'application/json' };
    return fetch(`${origin}/admin/limits${path}`, { method, headers, body: JSON.stringify(body) });
  };
  const signUp = async () => (await fetch(`${first}/signup`, { method: 'POST' })).json();
  const report = (origin, { apiKey }, rows) =>
    fetch(`${origin}/api/report?rows=${rows}`, { headers: { 'x-api-key': apiKey } });
  // From the headers that a customer gets, since a call to the control API would make a process catch up.
  const limitsInForce = async () => {
    const customer = await signUp();
    const policies = await Promise.all(
      origins.map(async (it) => (await report(it, customer, 1)).headers.get('ratelimit-policy')),
    );
    return policies.map((text) => Number(/"report-score";q=(\d+)/.exec(text)[1]));
  };

  expect((await operate(first, 'stranger', 'GET', RULE)).status).toBe(401);
  const rule = await (await operate(first, 'editor', 'GET', RULE)).json();
  const { proposal } = await (await operate(first, 'editor', 'PUT', RULE, { ...rule, limit: 100 })).json();
  const approval = `/proposals/${proposal.id}/approve`;
  expect((await operate(first, 'editor', 'POST', approval)).status).toBe(403);
  expect(await limitsInForce()).toEqual([400, 400]);
  expect((await operate(second, 'reviewer', 'POST', approval)).status).toBe(200);
  await sleep(1000);
  expect(await limitsInForce()).toEqual([100, 100]);

  const customer = await signUp();
  expect((await report(first, customer, 150)).status).toBe(200);
  const wait = async (origin) => Number((await report(origin, customer, 1)).headers.get('retry-after'));
  await expect.poll(() => wait(second), { interval: 250, timeout: 20_000 }).toBeGreaterThan(500);

  const httpCredentials = { username: 'editor', password: 'editor-secret' };
  const { faults, button, region, see } = await openPage(browser, `${first}/admin/limits`, { httpCredentials });
  await see('2', region('Store health').locator('dt:text("Processes") + dd'));
  await see(`${customer.id} blocked`, region('Most refused keys'));
  await button(`Unblock ${customer.id}`).click();
  await see(`Unblocked ${customer.id}`);

  await button('Roll back to revision 0').click();
  await button('Send for approval').click();
  await see('Needs a second person');
  const { proposals } = await (await operate(second, 'reviewer', 'GET', '/proposals')).json();
  await operate(first, 'reviewer', 'POST', `/proposals/${proposals[0].id}/approve`);
  await sleep(1000);
  expect(await limitsInForce()).toEqual([400, 400]);
  for (const origin of origins) expect((await report(origin, customer, 1)).status).toBe(200);
  await see('Rolled back to 0', region('History'));
  expect(faults).toEqual([]);
}, 120_000);
