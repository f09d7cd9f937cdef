import ioredis from 'ioredis';
import iovalkey from 'iovalkey';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../topologies/cluster-setup.ts';
import { eventually, fleet, rule } from './rig.ts';

let cluster = {};

beforeAll(async () => {
  cluster = await startCluster();
  return () => cluster.stop();
});

function fleetOn(Cluster) {
  const client = new Cluster(cluster.seeds, { keyPrefix: 'app:' }).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return fleet({ client });
}

test.each([
  ['ioredis', ioredis.Cluster],
  ['iovalkey', iovalkey.Cluster],
])('documents, approvals, history and figures work on Cluster with %s', async (_, Cluster) => {
  const start = fleetOn(Cluster);
  const [first, second] = await Promise.all([start(), start()]);
  const { proposal } = (await first.call('PUT /documents/platform/rules/api', rule('api'))).body;
  await second.as('reviewer')(`POST /proposals/${proposal.id}/approve`);
  for (const tenant of ['acme', '{}', '}x{']) {
    const path = `/documents/tenant:${encodeURIComponent(tenant)}`;
    await second.call(`PUT ${path}/rules/deny`, rule('deny', 0));
    await eventually(() => first.limits(tenant)).toEqual({ api: 5, [`tenant:${tenant}/deny`]: 0 });
    await first.limiter.check({ ip: '192.0.2.1', attributes: { tenant } });
    await eventually(async () => (await second.call(`GET ${path}/traffic`)).body.mostRefused).toHaveLength(1);
    expect((await first.call(`GET ${path}/revisions`)).body.revisions).toHaveLength(2);
  }
  await eventually(async () => (await first.call('GET /health')).body.processes).toHaveLength(2);
});

test('changes go on after the documents’ primary dies', async () => {
  const start = fleetOn(ioredis.Cluster);
  const [first, second] = await Promise.all([start(), start()]);
  await first.call('PUT /documents/tenant:acme/rules/a', rule('a'));
  await (await cluster.locate('{policy}')).owner.server.kill();
  await eventually(async () => (await second.call('PUT /documents/tenant:acme/rules/b', rule('b'))).status).toBe(200);
  await eventually(() => first.limits('acme')).toEqual({ 'tenant:acme/a': 5, 'tenant:acme/b': 5 });
});
