import { once } from 'node:events';
import http from 'node:http';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startValkey } from '../support/valkey-server.mjs';
import { launchChromium, openPage } from './browser.ts';
import { listen } from './demo.ts';
import { eventually, fleet, policy, rule, startProcess } from './rig.ts';

let browser: Awaited<ReturnType<typeof launchChromium>>;

beforeAll(async () => {
  browser = await launchChromium();
  return () => browser.close();
});

async function open(options = {}, start = startProcess) {
  const process = await start({ basePath: '/admin/limits', platform: [rule('api')], ...options });
  const server = await listen(process.control);
  const visit = async (user = 'editor', suffix = '') => {
    const tab = await openPage(browser, server.url + suffix, { extraHTTPHeaders: { 'x-user': user } });
    onTestFinished(async () => {
      await tab.page.close();
      expect(tab.faults).toEqual([]);
    });
    return tab;
  };
  return { ...process, server, visit };
}

test('a limit is edited, approved and rolled back with the keyboard alone', async () => {
  const { visit, limits } = await open();
  const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
  const press = async ({ page, button }, name) => {
    for (let presses = 0; presses < 40 && !(await hasFocus(button(name))); presses++) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
  };
  const [editor, reviewer] = [await visit('editor'), await visit('reviewer', '/')];
  const { keyboard } = editor.page;
  await press(editor, 'Edit api');
  await editor.see('Rule as JSON');
  await keyboard.press('Escape');
  await eventually(() => hasFocus(editor.button('Edit api'))).toBe(true);
  await editor.page.locator('dialog').waitFor({ state: 'detached' });
  await keyboard.press('Enter');
  await eventually(() => hasFocus(editor.page.getByLabel('Limit', { exact: true }))).toBe(true);
  await keyboard.press('ControlOrMeta+a');
  await keyboard.type('25\n');
  await eventually(() => hasFocus(editor.page.getByLabel('Comment'))).toBe(true);
  await keyboard.type('For the launch\n');
  await editor.see('Needs a second person');
  expect([await hasFocus(editor.button('Edit api')), await editor.button('Approve').count()]).toEqual([true, 0]);

  await reviewer.see('For the launch');
  expect(await reviewer.region('Waiting for approval').locator('dd').allInnerTexts()).toEqual(['5 → 25']);
  await press(reviewer, 'Approve');
  await reviewer.see('25 per 1m');
  expect(await limits()).toEqual({ api: 25 });

  await press(reviewer, 'Roll back to revision 0');
  await press(reviewer, 'Send for approval');
  await press(editor, 'Approve');
  await editor.see('Rolled back to 0');
  expect(await limits()).toEqual({ api: 5 });
});

test('a mistake keeps the text, and someone else’s edit is not overwritten unseen', async () => {
  const { visit, call, limits } = await open({ approvals: false });
  const { page, button, see } = await visit();
  await button('Edit all').click();
  const text = page.getByLabel('Policy as JSON or YAML');
  await text.fill('version: 1\nrules:\n  - { id: api, limit: 7, window: 60 }');
  await button('Review change').click();
  await see(/Line 3.*has no unit/);
  await text.fill((await text.inputValue()).replace('60', '1m'));
  await button('Review change').click();
  await button('Publish').waitFor();
  await call('PUT /documents/platform/rules/other', rule('other'));
  await button('Publish').click();
  await see('Not saved');
  await see('removed other', page.getByRole('dialog'));
  expect(await limits()).toEqual({ api: 5, other: 5 });
  await button('Back').click();
  await page.getByLabel('Merge').check();
  await button('Review change').click();
  await button('Publish').click();
  await see('Published revision 2');
  expect(await limits()).toEqual({ api: 7, other: 5 });
});

test('a tenant starts its document, adds and removes a rule, and sees nothing else', async () => {
  const { visit, limits } = await open({ authorize: (user, _, entry) => entry.split('/')[0] === `tenant:${user}` });
  const { page, button, region, see } = await visit('acme');
  await see('no document that you may read');
  await page.getByLabel('Document').fill('platform');
  await button('Open').click();
  await see('acme may not read platform');
  await page.getByLabel('Document').fill('acme');
  await button('Open').click();
  await button('Add rule').click();
  await page.getByLabel('Id', { exact: true }).fill('exports');
  await button('Review change').click();
  await button('Publish').click();
  await see('No requests in this period');
  expect([await limits('acme'), await region('Store health').count()]).toEqual([
    { api: 5, 'tenant:acme/exports': 100 },
    0,
  ]);

  const again = await visit('acme');
  await again.button('Edit exports').click();
  await again.button('Remove rule').click();
  await again.button('Publish').click();
  await again.see('limits nothing');
});

test('a key is found by its value, blocked, unblocked and reset', async () => {
  const { visit, limiter } = await open({ platform: [rule('api', 2, { key: ['header.x-api-key', 'method'] })] });
  const check = () => limiter.check({ method: 'GET', headers: { 'x-api-key': 'secret-key' } });
  for (let count = 0; count < 3; count++) await check();
  const { page, button, see } = await visit();
  await see('1 time by api');
  await page.getByRole('slider').press('End');
  expect(await page.getByRole('slider').getAttribute('aria-valuetext')).toBe('At 00:00:00: Passed 2, Refused 1');
  expect(await page.content()).not.toContain('secret-key');
  await button('Find a key').click();
  await page.getByLabel('header.x-api-key').fill('secret-key');
  await page.getByLabel('method').fill('get');
  await button('Look up').click();
  await see('2 of 2');
  await button('Block').click();
  await button('Unblock').waitFor();
  expect((await check()).outcome).toBe('blocked');
  await button('Unblock').click();
  await see('at its limit');
  await button('Reset counter').click();
  await see('0 of 2');
  expect((await check()).allowed).toBe(true);
});

test('a request is tried against the rules and against a draft', async () => {
  const { page, button, see } = await (await open()).visit();
  await button('Try a request').click();
  await button('Explain').click();
  await see('it would pass');
  await page.getByLabel('Against a draft').check();
  await page.getByLabel('Draft rules').fill('[{ "id": "deny", "limit": 0 }]');
  await button('Explain').click();
  await see('it would refuse');
  expect(await page.getByRole('dialog').getByRole('listitem').count()).toBe(1);
});

test('names, comments, keys and rule text stay text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const { visit, as, limiter } = await open();
  const name = `tenant:${markup}`;
  const odd = rule('odd', 0, { key: 'header.a', revealKey: true, skip: { header: { b: `${markup}\u202e` } } });
  for (const document of [name, 'app:shop']) {
    await as(markup)(
      `PUT /documents/${encodeURIComponent(document)}?comment=${encodeURIComponent(markup)}`,
      policy(odd),
    );
  }
  await limiter.check({ headers: { a: markup }, attributes: { tenant: markup } });
  const { page, region, see } = await visit(markup, `#${new URLSearchParams({ document: name })}`);
  await see(`${markup}\\u{202e}`, region('Waiting for approval'));
  await see(markup, region('History').locator('q'));
  await see('%3Cimg%20src=x', region('Most refused keys'));
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(name);
  expect(await page.locator('img[src="x"]').count()).toBe(0);
});

test('an outage of Valkey, and then of the server, is said in plain words', async () => {
  const valkey = await startValkey();
  onTestFinished(() => valkey.stop());
  const { visit, server } = await open({}, fleet({ url: valkey.url }));
  const { page, region, see } = await visit();
  await see('healthy');
  await valkey.kill();
  await see('Each process keeps its last rules');
  await see('unreachable', region('Store health'));
  await see('The charts are out of date');
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/outage.png` });
  server.stop();
  await see('The server did not answer. What you see is from the last answer.');
  expect(await region('Rules').innerText()).toContain('5 per 1m');
});

test('a form on another origin changes nothing', async () => {
  const { server, call, limits } = await open({ approvals: false, authenticate: () => 'signed-in' });
  await call('PUT /documents/platform/rules/api', rule('api', 1));
  const form = `<form method="post" action="${server.url}/documents/platform/revisions/0/rollback"><button>Go</button></form>`;
  const other = http.createServer((_, response) => response.setHeader('content-type', 'text/html').end(form));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void other.close().closeAllConnections());
  const { page, button } = await openPage(browser, `http://127.0.0.1:${other.address().port}/`);
  const [response] = await Promise.all([page.waitForResponse(/rollback/), button('Go').click()]);
  expect([response.status(), await limits()]).toEqual([403, { api: 1 }]);
});
