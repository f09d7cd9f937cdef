import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from './browser.ts';
import { listen } from './demo.ts';
import { eventually, fleet, rule } from './rig.ts';

const RULES = '/documents/platform/rules';
let browser: Awaited<ReturnType<typeof launchChromium>>;

beforeAll(async () => {
  browser = await launchChromium();
  return () => browser.close();
});

async function open(options = {}) {
  const running = await fleet()({ basePath: '/admin/limits', platform: [rule('api')], ...options });
  const { url } = await listen(running.control);
  const visit = async (user = 'editor') => {
    const tab = await openPage(browser, url, { extraHTTPHeaders: { 'x-user': user } });
    onTestFinished(async () => {
      await tab.page.close();
      expect(tab.faults).toEqual([]);
    });
    const field = (label) => tab.page.getByLabel(label, { exact: label === 'Limit' });
    const shoot = (name) =>
      process.env.SCREENSHOTS && tab.page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
    return { ...tab, field, shoot };
  };
  return { ...running, visit };
}

test('a draft outlasts Back, Escape and a reload, and its mistake is marked', async () => {
  const { visit, limits } = await open({ approvals: false });
  const { page, button, field, see, shoot } = await visit();
  await button('Edit api').click();
  await field('Rule as JSON').fill(`# ${'A long remark. '.repeat(9)}\nlimit: 7\nmatch:`);
  await page.keyboard.type('\npath: /**\nwindow: 1m');
  await button('Review change').click();
  await see('Check its indentation');
  expect(await page.locator('.marked').last().textContent()).toBe('  window: 1m');
  await shoot('mistake');
  await field('Rule as JSON').fill('limit: 7\nwindow: 1m');
  expect(await page.locator('.marked').count()).toBe(0);
  await button('Review change').click();
  await field('Comment').fill('For the launch');
  await button('Back').click();
  await page.keyboard.press('Escape');
  await page.reload();
  await button('Edit api').click();
  await see('your unsent draft');
  await button('Review change').click();
  expect(await field('Comment').inputValue()).toBe('For the launch');
  await button('Publish').click();
  await see('7 per 1m');
  await button('Edit api').click();
  expect([await field('Limit').inputValue(), await button('Discard draft').count()]).toEqual(['7', 0]);
  expect(await limits()).toEqual({ api: 7 });
});

test('Enter does not pass a warning, and a lost answer is not taken for a failure', async () => {
  const { visit, as, call } = await open({ approvals: false });
  const { page, button, field, see, shoot } = await visit();
  await button('Edit api').click();
  await field('Limit').fill('7');
  await button('Review change').click();
  await field('Comment').waitFor();
  await as('kim')(`PUT ${RULES}/api`, rule('api', 6, { blockFor: '1m' }));
  await field('Comment').press('Enter');
  await see('undoes what kim did to api.limit');
  await field('Comment').press('Enter');
  await shoot('warning');
  await field('I have read this').check();
  expect((await call(`GET ${RULES}/api`)).body.limit).toBe(6);
  await page.route(/comment=/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button('Publish').click();
  await see('may have been saved');
  await button('Publish').click();
  await see('Published revision 2');
  expect((await call(`GET ${RULES}/api`)).body).toEqual(rule('api', 7, { blockFor: '1m' }));
});

test('a double click decides one proposal, and a rejected one can be reopened', async () => {
  const { visit, call, clock, limits } = await open();
  for (const id of ['a', 'b', 'c']) {
    clock.now++;
    await call(`PUT ${RULES}/${id}`, rule(id, 3));
  }
  const { page, button, field, see, region } = await visit('kim');
  const { x, y } = await button('Approve').first().boundingBox();
  await page.mouse.click(x + 9, y + 9);
  await eventually(() => button('Approve').count()).toBe(2);
  await page.mouse.click(x + 9, y + 9, { clickCount: 2 });
  await button('Reject').first().dblclick();
  await field('Reason').fill('Too low');
  await button('Reject change').click();
  await see('is rejected');
  await eventually(() => region('Waiting for approval').locator('strong').allInnerTexts()).toEqual(['c']);
  expect(await limits()).toEqual({ api: 5, a: 3 });

  const author = await visit();
  await author.see('Too low', author.region('Your proposals'));
  await author.shoot('outcomes');
  await author.button('Reopen').click();
  await author.see('Edit b');
  expect(await author.field('Limit').inputValue()).toBe('3');
});

test('history turns both ways and compares, and a typed name finds its document', async () => {
  const { visit, call } = await open({ approvals: false });
  for (let limit = 11; limit < 18; limit++) await call(`PUT ${RULES}/api`, rule('api', limit));
  const { page, button, field, see, shoot } = await visit();
  await button('Older').click();
  await button('View revision 1').waitFor();
  await button('Newer').click();
  await button('View revision 6').click();
  await field('From revision').fill('2');
  await see('12 → 16', page.getByRole('dialog'));
  expect(JSON.parse(await field('All of revision 6').inputValue()).rules).toEqual([rule('api', 16)]);
  await shoot('revision');
  await button('Close').click();
  for (const [typed, name] of [
    ['Tenant: acme ', 'tenant:acme'],
    ['Platform', 'platform'],
  ]) {
    await field('Document').fill(typed);
    await button('Open').click();
    await page.getByRole('heading', { name, exact: true }).waitFor();
  }
});

test('a tried request gets one verdict, which goes when a field changes', async () => {
  const attributes = { account: ({ body }) => body?.email, plan: (req) => req.user?.plan };
  const window = { by: 'attr.plan', values: { pro: '1s' }, default: '1m' };
  const key = { first: ['attr.account', 'ip'] };
  const rules = [rule('login', 1, { match: { path: '/login' }, key: 'attr.account', blockFor: ['6d', '30d'] })];
  const platform = [rule('api', { from: 'attr.plan', default: 5 }, { match: { path: '/api/**' }, window, key })];
  const { visit, limiter } = await open({ platform, limiter: { attributes, rules } });
  await limiter.block('login', 'jane@example.com', '6d');
  const { page, button, field, see, shoot } = await visit();
  await see('/login · blocks for 6d, then 30d');
  await see('attr.plan (else 5) per (pro 1s, others 1m) · by attr.account, else ip');
  await button('Edit api').click();
  expect([await field('Default limit').inputValue(), await field('Window for pro').inputValue()]).toEqual(['5', '1s']);
  await button('Close').click();
  await button('Try a request').click();
  await field('URL').fill('example.com/login');
  await field('Body').fill('{ "email": "jane@example.com" }');
  await button('Explain').click();
  await see('Refused by login. The client is blocked. It may pass again in 6 d.');
  await see('it would refuse the blocked key for another 6 d');
  expect(await page.getByRole('dialog').innerText()).not.toContain(' ms');
  await shoot('verdict');
  await field('URL').fill('api/me');
  await see('Nothing is counted');
  await button('Explain').click();
  await see('Cannot tell. It depends on attr.plan.');
});
