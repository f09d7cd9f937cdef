import { once } from 'node:events';
import { rateLimit } from '@headgate/express';
import express from 'express';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from './browser.ts';
import { rule, startProcess } from './rig.ts';

const TEXT = '# secret plan\nlimit: 7\nwindow: 1m';
let browser: Awaited<ReturnType<typeof launchChromium>>;

beforeAll(async () => {
  browser = await launchChromium();
  return () => browser.close();
});

/** An app with a session cookie, whose every other page is blank. */
async function open({ options = {}, path = '/sign-in?as=kim', ...control } = {}) {
  const authenticate = ({ headers }) => /user=(\w+)/.exec(headers.get('cookie'))?.[1];
  const running = await startProcess({ authenticate, approvals: false, platform: [rule('api', 1000)], ...control });
  const server = express()
    .get('/sign-in', (req, res) => res.cookie('user', req.query.as).redirect('/admin/limits'))
    .get('/sign-out', (_req, res) => res.clearCookie('user').send('<p>Bye'))
    .use('/admin/limits', rateLimit(running.limiter), running.control.handle)
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const tab = await openPage(browser, origin + path, options);
  onTestFinished(async () => {
    await tab.page.context().close();
    server.close().closeAllConnections();
    expect(tab.faults).toEqual([]);
  });
  return { ...running, ...tab, origin };
}

async function editor(page) {
  await page.getByRole('button', { name: 'Edit api', exact: true }).click();
  return page.getByLabel('Rule as JSON');
}
const draftIn = async (page) => (await editor(page)).inputValue();
const readable = (page) => page.evaluate('JSON.stringify([localStorage, sessionStorage, document.cookie])');

test('after sign-out no page or other user reads a draft, and its author gets it back', async () => {
  const { page, origin } = await open();
  await (await editor(page)).fill(TEXT);
  await page.goto(`${origin}/sign-out`);
  expect(await readable(page)).not.toMatch(/secret|kim|platform|headgate-browser/);
  expect(await page.evaluate(`fetch('/admin/limits/me?drafts=true').then((it) => it.text())`)).not.toContain(
    'draftKey',
  );
  await page.goto(`${origin}/sign-in?as=lee`);
  expect(await draftIn(page)).not.toContain('secret');
  await page.getByLabel('Rule as JSON').fill('limit: 8');
  await page.goto(`${origin}/sign-in?as=kim`);
  expect(await draftIn(page)).toBe(TEXT);
});

test('two tabs keep their own drafts of one rule', async () => {
  const { page, origin } = await open();
  const other = await page.context().newPage();
  await other.goto(`${origin}/admin/limits`);
  await (await editor(page)).fill(TEXT);
  await (await editor(other)).fill('limit: 8');
  await Promise.all([page.reload(), other.reload()]);
  expect([await draftIn(page), await draftIn(other)]).toEqual([TEXT, 'limit: 8']);
});

test('drafts that were stored unencrypted are removed, and the user keeps their own', async () => {
  const { page, origin } = await open({ path: '/sign-out' });
  const store = (storage, user, name) => {
    const key = JSON.stringify(['headgate', `${origin}/admin/limits`, user, name]);
    const fields = JSON.stringify({ id: 'api', text: TEXT, comment: '', base: 0 });
    return page.evaluate(`${storage}.setItem(...${JSON.stringify([key, fields])})`);
  };
  await store('localStorage', 'kim', 'platform/api');
  await store('localStorage', 'lee', 'platform');
  await store('sessionStorage', 'lee', 'request to platform');
  await page.evaluate(`localStorage.setItem('theme', 'dark')`);
  await page.goto(`${origin}/sign-in?as=kim`);
  expect(await draftIn(page)).toBe(TEXT);
  expect(await page.evaluate('Object.keys(localStorage)')).toEqual(['theme']);
  expect(await readable(page)).not.toMatch(/secret|lee/);
  await page.reload();
  expect(await draftIn(page)).toBe(TEXT);
});

test('with HTTP Basic, a locked-out operator gets back in from a restarted browser, whatever a neighbour guesses', async () => {
  const challenge = () => new Response(null, { status: 401, headers: { 'www-authenticate': 'Basic realm="limits"' } });
  const authenticate = ({ headers }) =>
    headers.get('authorization') === `Basic ${btoa('kim:x')}` ? 'kim' : challenge();
  const options = { httpCredentials: { username: 'kim', password: 'x' } };
  const { page, origin, button, see } = await open({ authenticate, options, path: '/admin/limits' });
  await (await editor(page)).fill('limit: 0');
  await button('Review change').click();
  await page.getByRole('dialog').getByRole('checkbox').check();
  await button('Publish').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await see(/revision 1/i);
  const url = `${origin}/admin/limits`;
  await Promise.all(Array.from({ length: 10 }, () => fetch(url, { headers: { authorization: 'Basic d3Jvbmc=' } })));
  expect((await fetch(url)).status).toBe(429);
  const storageState = await page.context().storageState();
  await page.close();
  for (let restart = 0; restart < 7; restart++) {
    const again = await openPage(browser, url, { ...options, storageState });
    await again.button('Edit api').waitFor();
    await again.page.context().close();
  }
});
