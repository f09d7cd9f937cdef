// Checks the full dashboard in each colour scheme and width. With SCREENSHOTS set to a folder it saves pictures there:
// desktop-light.png is docs/images/dashboard.png.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from './browser.ts';
import { DEMO_CODE_RULES, DEMO_RULES, DEMO_TRIAL, demoRequests, listen } from './demo.ts';
import { eventually, fleet } from './rig.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const VIEWS = {
  'desktop-light': { viewport: { width: 1280, height: 900 }, deviceScaleFactor: 1.5 },
  'desktop-dark': { viewport: { width: 1280, height: 900 }, colorScheme: 'dark' },
  phone: { viewport: { width: 320, height: 700 } },
};

async function busyPlatform() {
  const clock = { now: Date.UTC(2026, 0, 15, 9, 30) };
  const options = {
    basePath: '/admin/limits',
    platform: DEMO_RULES,
    limiter: { rules: DEMO_CODE_RULES, clock: () => clock.now },
  };
  const start = fleet();
  const processes = await Promise.all([start(options), start(options)]);
  const [{ call, as, control }] = processes;
  const trial = await call('PUT /documents/platform/rules/exports?comment=Measure+before+enforcing', DEMO_TRIAL);
  await as('reviewer')(`POST /proposals/${trial.body.proposal.id}/approve`);
  for (let step = 0; step < 60; step++) {
    clock.now += 10_000;
    for (const [index, request] of demoRequests(step).entries()) await processes[index % 2].limiter.check(request);
    for (const process of processes) await process.call('GET /documents/platform/traffic');
  }
  const [api] = DEMO_RULES;
  await call('PUT /documents/platform/rules/api?comment=Room+for+nightly+imports', {
    ...api,
    limit: { ...api.limit, default: 120 },
  });
  await eventually(async () =>
    (await call('GET /health')).body.processes.filter((it) => Date.parse(it.seenAt) === clock.now),
  ).toHaveLength(2);
  return listen(control);
}

test('every view is accessible and fits its screen', { timeout: 240_000 }, async () => {
  const { url } = await busyPlatform();
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  for (const [view, options] of Object.entries(VIEWS)) {
    const { page, faults, button, see } = await openPage(browser, url, {
      ...options,
      extraHTTPHeaders: { 'x-user': 'reviewer' },
    });
    await page.evaluate(AXE);
    const inspect = async (name, fullPage = false) => {
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), fullPage });
      const { violations } = await page.evaluate('axe.run({ preload: false })');
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        name,
      ).toEqual([]);
      const overflowing = await page.$$eval(
        'html, dialog',
        (all) => all.filter((it) => it.scrollWidth > it.clientWidth).length,
      );
      expect(overflowing, name).toBe(0);
    };
    for (const text of ['Room for nightly imports', 'customer-1042', 'healthy', 'Measure before enforcing'])
      await see(text);
    await inspect(view, true);

    await button('Edit api').click();
    await page.getByLabel('Limit for pro').fill('900');
    await inspect(`${view}-editor`);
    await button('Review change').click();
    await see('limit.values.pro');
    await inspect(`${view}-review`);
    await button('Close').click();

    await button('203.0.113.77').click();
    await see('Passes again in');
    await inspect(`${view}-key`);
    await button('Close').click();

    await button('Try a request').click();
    await button('Explain').click();
    await see('does not apply');
    await inspect(`${view}-explain`);

    await page.goto(`${url}#document=tenant:new`);
    for (const text of ['limits nothing', 'Nobody was refused', 'Nothing has been changed']) await see(text);
    await inspect(`${view}-empty`, true);
    expect(faults).toEqual([]);
    await page.close();
  }
});
