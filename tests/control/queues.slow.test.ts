import { Redis } from 'ioredis';
import { beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from './browser.ts';
import { listen } from './demo.ts';
import { fillModel, LOAD, MODEL, shed, work } from './overload.ts';
import { eventually, fleet, rule, startProcess } from './rig.ts';

let browser: Awaited<ReturnType<typeof launchChromium>>;

beforeAll(async () => {
  browser = await launchChromium();
  return () => browser.close();
});

const OPTIONS = { basePath: '/admin/limits', approvals: false };

async function visit({ control }) {
  const tab = await openPage(browser, (await listen(control)).url, { extraHTTPHeaders: { 'x-user': 'editor' } });
  onTestFinished(async () => {
    await tab.page.close();
    expect(tab.faults).toEqual([]);
  });
  return tab;
}

test('the page says where requests are shed and whose, and stops when that ends', async () => {
  const start = fleet();
  const attributes = { customer: () => undefined, rank: () => undefined };
  const options = { ...OPTIONS, limiter: { attributes, rules: [LOAD, MODEL, rule('api', 1000)] } };
  const [busy, idle] = await Promise.all([start(options), start(options)]);
  await fillModel(busy.limiter, 3);
  await shed(busy.limiter, [work('big', 0), work('big', 0), work('big', 0), work('<b>x</b>', 1)]);
  const { page, see, region, button } = await visit(idle);
  await see('Overloaded: load is shedding requests in 1 of 2 processes.');
  await see('In the last minute it shed 4 requests: 1 with priority 1, 3 with priority 0.');
  await see(/Shed most: big \(3\), .+ \(1\)/);
  const queues = region('Load and queues');
  await see(/is shedding: 0 in flight, 0 waiting, no limit set/, queues);
  await see('has 3 waiting', queues);
  await see(
    'finds its own limit, and sheds what the process cannot bear · /work · turns shared by attr.customer · priority from attr.rank (else 0)',
  );
  await see('1 at once · one counter for all · /model · requests wait up to 1h for a turn · turns shared by ip');
  await see('shed 3 times by load', region('Most refused keys'));
  expect([await button('big').count(), await page.locator('main b').count()]).toEqual([0, 0]);

  await button('Find a key').click();
  expect(await page.locator('dialog option').allInnerTexts()).toEqual(['model', 'api']);
  await page.keyboard.press('Escape');
  await button('Try a request').click();
  await page.getByLabel('URL').fill('/model');
  await button('Explain').click();
  await see('Waits for a turn.');
  await page.keyboard.press('Escape');

  for (const { clock } of [busy, idle]) clock.now += 5000;
  await eventually(async () => await queues.getByText(/has 0 in flight/).count()).toBe(2);
  expect(await page.getByText('Overloaded').count()).toBe(0);
});

test('another process’s dry run shows with its limit, and raises no alarm', async () => {
  const start = fleet();
  const process = await start({ ...OPTIONS, limiter: { rules: [{ ...LOAD, dryRun: true }] } });
  const [own] = (await process.call('GET /health')).body.processes;
  const load = { inFlight: 31, limit: 12, isShedding: true, shed: 9 };
  const queues = [{ ruleId: 'load', dryRun: true, waiting: 0, load, shedByPriority: [['0', 9]] }];
  const client = new Redis(inject('valkeyUrl'));
  onTestFinished(() => client.disconnect());
  await client.hset(`${start.prefix}:control:v1:processes`, 'web-2', JSON.stringify({ ...own, id: 'web-2', queues }));
  const { page, see } = await visit(process);
  await see('web-2 would be shedding: 31 in flight, 0 waiting, a limit of 12 at once.');
  await see('it would have shed 9 requests');
  expect(await page.getByText('Overloaded').count()).toBe(0);
});

test('the editor keeps a queue, and asks no limit of an adaptive rule', async () => {
  const process = await startProcess({ ...OPTIONS, platform: [LOAD, MODEL] });
  const { page, button, see } = await visit(process);
  const publish = async (revision) => {
    await button('Review change').click();
    await button('Publish').click();
    await see(`Revision ${revision} ·`);
  };
  await button('Edit model').click();
  await page.getByLabel('Limit', { exact: true }).fill('7');
  await publish(1);
  await button('Edit load').click();
  await page.getByLabel('Longest wait').fill('2s');
  expect(await page.getByLabel('Limit', { exact: true }).count()).toBe(0);
  await publish(2);
  expect((await process.call('GET /documents/platform')).body.rules).toEqual([
    { ...LOAD, queue: { ...LOAD.queue, timeout: '2s' } },
    { ...MODEL, limit: 7 },
  ]);
});
