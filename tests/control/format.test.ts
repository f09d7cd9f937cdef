// fixtures/format-1.json is what the first release stored for the story below. Never edit it: every release must read
// it. A new format gets a fixture of its own.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Redis } from 'ioredis';
import { expect, inject, onTestFinished, test } from 'vitest';
import { fleet, policy, rule } from './rig.ts';

const FIXTURE = JSON.parse(readFileSync(new URL('fixtures/format-1.json', import.meta.url), 'utf8'));

async function story({ as, call, limiter }) {
  const { proposal } = (await call('PUT /documents/platform/rules/api?comment=More', rule('api', 9))).body;
  await as('reviewer')(`POST /proposals/${proposal.id}/approve`);
  await call('PUT /documents/tenant:acme', policy(rule('a', 0), rule('b', 2)));
  await call('PUT /documents/tenant:acme', policy(rule('b', 2), rule('a', 0)));
  await call('POST /documents/tenant:acme/revisions/1/rollback');
  await call('PUT /documents/platform?mode=merge', policy(rule('new', 3)));
  await limiter.check({ ip: '192.0.2.1', attributes: { tenant: 'acme' } });
}

function connect() {
  const client = new Redis(inject('valkeyUrl'));
  onTestFinished(() => client.disconnect());
  return client;
}

/** By key, less the prefix: a hash as `{ field: value }`, a sorted set as `[score, member, ...]`. */
async function dump(client, prefix) {
  const entries = (await client.keys(`${prefix}:control:*`)).sort().map(async (key) => {
    const isHash = (await client.type(key)) === 'hash';
    const content = isHash
      ? await client.hgetall(key)
      : (await client.zrevrange(key, 0, -1, 'WITHSCORES')).flat().reverse();
    return [key.slice(prefix.length + 1), content];
  });
  return Object.fromEntries(await Promise.all(entries));
}

test('format 1 is enforced, shown, approved and rolled back', async () => {
  const [client, start] = [connect(), fleet()];
  for (const [name, content] of Object.entries(FIXTURE)) {
    const key = `${start.prefix}:${name}`;
    await (Array.isArray(content) ? client.zadd(key, ...content) : client.hset(key, content));
  }
  const { as, call, limits, codes } = await start();
  expect(await limits('acme')).toEqual({ api: 9, 'tenant:acme/a': 0, 'tenant:acme/b': 2 });
  expect((await call('GET /documents/platform/revisions')).body.revisions).toMatchObject([
    { revision: 1, author: 'editor', approver: 'reviewer', comment: 'More', changes: [{ before: rule('api', 5) }] },
    { revision: 0, action: 'initial' },
  ]);
  expect((await call('GET /documents/tenant:acme/traffic')).body.mostRefused).toMatchObject([
    { rule: 'a', refusals: 1 },
  ]);
  const [proposal] = (await call('GET /proposals')).body.proposals;
  await as('reviewer')(`POST /proposals/${proposal.id}/approve`);
  expect((await call('POST /documents/tenant:acme/revisions/2/rollback')).body.revision).toBe(4);
  expect(Object.keys(await limits('acme'))).toEqual(['api', 'new', 'tenant:acme/b', 'tenant:acme/a']);
  expect(codes()).toEqual([]);
});

test('this release writes format 1, and only figures expire', async () => {
  const [client, start] = [connect(), fleet()];
  const process = await start({ platform: [rule('api')] });
  await story(process);
  await process.control.close();
  const stored = await dump(client, start.prefix);
  const withoutChance = (data) =>
    JSON.stringify(data, (_, it) => (it?.total ? Object.entries({ ...it, total: '*' }).sort() : it)).replace(
      /([\dT:.-]+Z )?[\da-f]{8}-[\da-f-]{27}|"\d{13}"|"[\da-f]{12}\\"/g,
      '*',
    );
  expect(withoutChance(stored)).toBe(withoutChance(FIXTURE));
  const { total, ...documents } = stored['control:v1:{policy}:documents'];
  const checksums = Object.values(documents).map((text) => createHash('sha1').update(text).digest().readUInt32BE());
  expect(Number(total)).toBe(checksums.reduce((sum, it) => sum + it));
  for (const name of Object.keys(stored)) {
    expect((await client.pttl(`${start.prefix}:${name}`)) > 0, name).toBe(!name.includes('{policy}'));
  }
});
