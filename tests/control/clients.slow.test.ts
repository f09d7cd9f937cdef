// With SCREENSHOTS set to a folder, it saves clients.png there, which is docs/images/clients.png.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startValkey } from '../support/valkey-server.mjs';
import { serveApp } from './app.ts';
import { launchChromium, openPage } from './browser.ts';
import { eventually, fleet, policy, rule } from './rig.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const FIELD = 'Address, range, e-mail or API key';
const MINE = '198.51.100.1';
const login = { match: { path: '/login' }, algorithm: 'sliding-log', blockFor: '10m', onStoreFailure: 'closed' };
const rules = [
  rule('login-account', 2, { ...login, key: 'query.email', onMissingKey: 'skip' }),
  rule('login-address', 4, login),
  rule('api', 100, { match: { path: '/api' } }),
];

let browser: Awaited<ReturnType<typeof launchChromium>>;

beforeAll(async () => {
  browser = await launchChromium();
  return () => browser.close();
});

/** The dashboard is served by one process, and the clients by another. */
async function open(hash = '#clients', start = fleet(), limiter = {}) {
  const options = { approvals: false, limiter: { rules, trustProxy: ['loopback'], ...limiter } };
  const processes = await Promise.all([start(options), start(options)]);
  const [dashboard, app] = await Promise.all(processes.map(serveApp));
  const tab = await openPage(browser, `${dashboard.url}/admin/limits${hash}`, {
    extraHTTPHeaders: { 'x-user': 'kim', 'x-forwarded-for': MINE },
    viewport: { width: 1280, height: 900 },
  });
  onTestFinished(async () => {
    await tab.page.close();
    expect(tab.faults).toEqual([]);
  });
  const lookUp = async (client) => {
    await tab.page.getByLabel(FIELD).fill(client);
    await tab.page.getByLabel(FIELD).press('Enter');
  };
  const status = async (ip, path = '/api') => (await app.from(ip)(`GET ${path}`)).status;
  return { ...tab, ...processes[0], lookUp, status };
}

test('the main button lets a locked-out customer in, and the page is accessible', async () => {
  const { page, button, region, see, lookUp, status, call } = await open();
  const signIn = (ip = '203.0.113.7') => status(ip, '/login?email=jane.doe@example.com');
  expect([await signIn(), await signIn(), await signIn()]).toEqual([200, 200, 429]);
  for (let count = 0; count < 5; count++) await status('203.0.113.77', '/login');
  await status('203.0.113.77');
  await call('POST /clients/block', { client: '192.0.2.0/24', duration: '1d', note: 'Scraping the price list' });
  await lookUp('Jane.Doe@Example.com');
  await see('Refused by login-account');
  await see('made of “jane.doe@example.com”');
  await button('Let through').click();
  await see('Not seen lately');
  await eventually(signIn).toBe(200);
  await see('kim unblocked', region('Operators’ actions'));

  await lookUp('203.0.113.77');
  await see('Refused by login-address');
  await see('for going over the limit', region('Blocks'));
  await page.locator('.notice p').waitFor({ state: 'detached' });
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/clients.png`, fullPage: true });
  await button('Override').last().click();
  await page.getByLabel('New limit').fill('500');
  await page.evaluate(AXE);
  expect((await page.evaluate('axe.run({ preload: false })')).violations).toEqual([]);
  await page.setViewportSize({ width: 320, height: 700 });
  expect(await page.$eval('html', (it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await button('Save override').click();
  await see('1 of 500');
  await page.getByLabel('Filter the lists').fill('scraping');
  await see('Nothing matches', region('Blocks'));
  await button('End the override of 192.0.2.0/24').click();
  await eventually(() => status('192.0.2.9')).toBe(200);
});

test('after a slow look-up, Block acts on what the field says', async () => {
  const { page, button, see, lookUp, status } = await open();
  let release: () => void;
  const slow = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/clients/lookup', async (route) => {
    if (route.request().postData().includes('.70')) await slow;
    await route.continue();
  });
  await lookUp('203.0.113.70');
  await see('Looking…');
  await lookUp('203.0.113.71');
  await see('Not seen lately');
  release();
  await page.waitForResponse((it) => it.request().postData()?.includes('.70'));
  await button('Block').click();
  await see('203.0.113.71 is banned');
  await eventually(async () => [await status('203.0.113.70'), await status('203.0.113.71')]).toEqual([200, 429]);
});

test('the operator’s own address takes a second click, and the dashboard stays open', async () => {
  const { page, button, see, lookUp, status } = await open();
  await lookUp(MINE);
  await button('Block').click();
  await see('That is your own address');
  expect(await status(MINE)).toBe(200);
  await button('Block my own address').click();
  await eventually(() => status(MINE)).toBe(429);
  await page.reload();
  await lookUp(MINE);
  await button('Let through').click();
  await eventually(() => status(MINE)).toBe(200);
});

test('the time range outlasts a reload, and the banners say what requests get', async () => {
  const valkey = await startValkey();
  onTestFinished(() => valkey.stop());
  const { page, button, see, call } = await open('#document=tenant:acme', fleet({ url: valkey.url }));
  await call('PUT /documents/tenant:acme', policy(rule('export')));
  await button('24 hours').click();
  await page.reload();
  await see('No request can meet these rules');
  await see('HEADGATE_UNREACHABLE_DOCUMENTS');
  expect(await button('24 hours').getAttribute('aria-pressed')).toBe('true');
  await page.evaluate(`location.hash = 'document=platform'`);
  await see('3 rules in force');
  await valkey.kill();
  await see('refuse every request with a 503: login-account, login-address');
  await see('count in the fallback store: api');
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/outage.png` });
});

test('the review warns of a rule that would limit the dashboard, which then stays open to its author', async () => {
  const { page, button, see, status } = await open('');
  await button('Add rule').click();
  await page.getByLabel('Id', { exact: true }).fill('everything');
  await page.getByLabel('Limit', { exact: true }).fill('1');
  await page.getByRole('checkbox', { name: /dry run/i }).uncheck();
  await button('Review change').click();
  await see('That can lock operators out');
  await page.getByRole('checkbox').check();
  await button('Publish').click();
  await eventually(() => status(MINE)).toBe(429);
  await page.reload();
  await button('Edit everything').waitFor();
});
