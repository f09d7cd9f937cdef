import { Redis } from 'ioredis';
import { Valkey } from 'iovalkey';
import { describe, expect, onTestFinished, test } from 'vitest';
import { command, given } from '../faults/rig.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { eventually, rule, startProcess } from './rig.ts';

const RULES = '/documents/tenant:acme/rules';

async function startServer(...args) {
  const server = await startValkey(...args);
  onTestFinished(() => server.stop());
  return server;
}

async function startSentinel() {
  const primary = await startServer(['repl-diskless-sync-delay 0']);
  const replica = await startServer([`replicaof 127.0.0.1 ${primary.port}`, 'repl-diskless-sync-delay 0']);
  await eventually(() => command(replica.url, 'INFO')).toContain('master_link_status:up');
  const config = [`sentinel monitor main 127.0.0.1 ${primary.port} 1`, 'sentinel down-after-milliseconds main 1500'];
  const { url, port } = await startServer(config, ['--sentinel']);
  await eventually(async () => String(await command(url, 'SENTINEL', 'REPLICAS', 'main'))).toContain('link-status,ok');
  const options = { name: 'main', sentinels: [{ host: '127.0.0.1', port }] };
  return { primary, options, failOver: () => command(url, 'SENTINEL', 'FAILOVER', 'main') };
}

describe.each([
  ['ioredis', Redis],
  ['iovalkey', Valkey],
])('under Sentinel with %s', (_, Client) => {
  test.each([
    ['is killed', ({ primary }) => primary.kill()],
    ['freezes', ({ primary }) => primary.signal('SIGSTOP')],
    ['is replaced while it still takes writes', ({ failOver }) => failOver()],
  ])('no change is lost when the primary %s', async (_, harm) => {
    const servers = await startSentinel();
    const storage = { ...given(new Client(servers.options), onTestFinished), prefix: 'rl' };
    const start = () => startProcess({ storage });
    const [first, second] = await Promise.all([start(), start()]);
    const put = (process, id) =>
      eventually(async () => (await process.call(`PUT ${RULES}/${id}`, rule(id))).status).toBe(200);
    await put(first, 'a');
    await harm(servers);
    await put(second, 'b');
    await eventually(async () => {
      const { sentinels, name } = servers.options;
      const [, port] = await command(
        `redis://127.0.0.1:${sentinels[0].port}`,
        'SENTINEL',
        'GET-MASTER-ADDR-BY-NAME',
        name,
      );
      return Number(port);
    }).not.toBe(servers.primary.port);
    const late = await start();
    await put(late, 'c');
    await put(first, 'd');
    const all = Object.fromEntries([...'abcd'].map((id) => [`tenant:acme/${id}`, 5]));
    for (const { limits } of [first, second, late])
      await expect.poll(() => limits('acme'), { timeout: 45_000 }).toEqual(all);
  });
});
