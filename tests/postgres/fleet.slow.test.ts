import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { distant } from '../faults/distant.ts';
import { startFleet } from '../support/fleet.mjs';
import { freshTable, serverForFile } from './rig.ts';

const { url } = await serverForFile();
const rule = (id, key, limit) => ({ id, key, limit, algorithm: 'fixed-window', window: '10000d' });
const STREAMS = [{ perSecond: 50 }, { perSecond: 200, client: 'busy' }];

async function eightProcesses(rules) {
  const source = { url: await distant(url, 15), table: freshTable() };
  // Other tests share the machine, and can keep the server from answering for longer than the default.
  const fleet = await startFleet({ processes: 8, kind: 'postgres', source, options: { rules, storeTimeout: '1s' } });
  onTestFinished(fleet.stop);
  return fleet;
}

test('a busy client gets exactly its limit from eight distant processes, and the others all pass', async () => {
  const fleet = await eightProcesses([rule('api', 'header.client', 100)]);
  const { streams, failures } = await fleet.run(STREAMS, 2000);
  expect([streams[0].passed, streams[1].passed, failures]).toEqual([streams[0].sent, 100, []]);
});

test('one limit for everybody is exact there too', async () => {
  const fleet = await eightProcesses([rule('api', 'header.client', 1e6), rule('all', [], 300)]);
  const { streams, failures } = await fleet.run(STREAMS, 2000);
  expect([streams[0].passed + streams[1].passed, failures]).toEqual([300, []]);
});

test('processes that are stopped at any moment make no call fail', async () => {
  const fleet = await eightProcesses([rule('api', 'header.client', 600)]);
  const run = fleet.run(STREAMS, 4000);
  for (const member of fleet.members.slice(0, 2)) {
    await sleep(400);
    member.kill('SIGSTOP');
    await sleep(1500);
    member.kill('SIGCONT');
  }
  const { streams, failures } = await run;
  expect([streams[0].passed, streams[1].passed, failures]).toEqual([streams[0].sent, 600, []]);
});
