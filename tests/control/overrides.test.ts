import { memoryStore } from '@headgate/memory';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { command } from '../faults/rig.ts';
import { EPOCH, freshPrefix } from '../support/stores.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { eventually, fleet, rule, STORAGES, startProcess } from './rig.ts';

const DAY = 86_400_000;
const QUOTA = rule('quota', 1, { key: 'attr.customer' });
const limiter = { rules: [QUOTA] };
const topUp = (key = 'cus_42', limit = 3) => ({ rule: 'quota', key, limit });
const ban = (ip) => ({ ip, limit: 0 });
const limitOf = async (process, key = 'cus_42') => (await process.limiter.peek('quota', key)).limit;
const isBanned = async (process, ip) => (await process.limiter.check({ ip })).outcome === 'blocked';

describe.each(STORAGES)('on %s', (_, start) => {
  test('an override is set, replaced, listed and deleted, with who and when', async () => {
    const process = await start({ limiter });
    const { overrides } = process.control;
    await process.limiter.consume('quota', 'cus_42');
    const refused = await process.limiter.consume('quota', 'cus_42');
    const first = await overrides.set({ ...topUp(), note: 'paid', until: new Date(EPOCH + DAY) });
    expect(first).toEqual({
      id: first.id,
      rule: 'quota',
      key: refused.results[0].key,
      limit: 3,
      note: 'paid',
      author: 'app',
      at: new Date(EPOCH).toISOString(),
      until: new Date(EPOCH + DAY).toISOString(),
    });
    expect([refused.allowed, (await process.limiter.consume('quota', 'cus_42')).remaining]).toEqual([false, 1]);
    const second = await overrides.set(topUp({ digest: first.key }, 9), { author: 'billing' });
    expect([second.id, second.author, await limitOf(process)]).toEqual([first.id, 'billing', 9]);
    expect(await overrides.list()).toEqual([second]);
    expect([await overrides.delete(first.id), await overrides.delete(first.id)]).toEqual([true, false]);
    expect([await overrides.list(), await limitOf(process), await overrides.delete('total')]).toEqual([[], 1, false]);
  });

  test('the routes page, search, and leave out what has lapsed', async () => {
    const { call, clock } = await start({ limiter });
    const made = [];
    for (let i = 0; i < 5; i++) made.push((await call('POST /overrides', ban(`203.0.113.${i}`))).body);
    await call('POST /overrides', { ...topUp(), note: 'Brief', until: EPOCH + 1 });
    expect((await call('GET /overrides?search=bRIEF')).body.overrides).toMatchObject([{ author: 'editor' }]);
    clock.now++;
    const first = (await call('GET /overrides?limit=3')).body;
    const second = (await call(`GET /overrides?limit=2&after=${first.next}`)).body;
    expect([...first.overrides, ...second.overrides]).toEqual(made.toSorted((a, b) => (a.id < b.id ? -1 : 1)));
    expect(second.next).toBeUndefined();
    expect((await call('GET /overrides?document=tenant:acme')).body.overrides).toEqual([]);
    expect((await call(`DELETE /overrides/${made[0].id}`)).body).toEqual(made[0]);
    expect((await call(`DELETE /overrides/${made[0].id}`)).status).toBe(404);
  });
});

test.each([
  [ban('203.0.113.256'), 'ip'],
  [topUp(''), 'key'],
  [{ ...topUp(), rule: 'quotas' }, 'rule'],
  [{ ...topUp(), rule: 7 }, 'rule'],
  [{ ...topUp(), until: EPOCH }, 'until'],
  [{ ...topUp(), author: 'another' }, 'author'],
  [[], ''],
])('%j is refused', async (entry, path) => {
  const { call, control } = await startProcess({ limiter });
  expect(await call('POST /overrides', entry)).toMatchObject({ status: 422, body: { problems: [{ path }] } });
  await expect(control.overrides.set(entry)).rejects.toMatchObject({ name: 'ConfigError' });
  expect(await control.overrides.list()).toEqual([]);
});

test('a tenant sees and changes only the overrides of its own rules', async () => {
  const authorize = (user, _, entry) => user === 'editor' || entry.split('/')[0] === user;
  const { as, call } = await startProcess({ limiter, authorize });
  const acme = as('tenant:acme');
  for (const name of ['acme', 'acme2']) await call(`PUT /documents/tenant:${name}/rules/a`, rule('a'));
  const ofTenant = (name) => ({ rule: `tenant:${name}/a`, key: '192.0.2.1', limit: 7 });
  const others = [topUp(), { ...ban('192.0.2.0/24'), note: 'secret' }, ofTenant('acme2')];
  for (const entry of [...others, { ip: '192.0.2.1', limit: 'unlimited' }]) {
    expect((await acme('POST /overrides', entry)).status).toBe(403);
  }
  expect((await acme('POST /overrides', { ...ofTenant('acme'), ip: '192.0.2.1', limit: 0 })).status).toBe(422);
  expect((await acme('GET /overrides')).body.overrides).toEqual([]);
  expect((await acme('GET /overrides?document=platform')).status).toBe(403);
  const ids = [];
  for (const entry of others) ids.push((await call('POST /overrides', entry)).body.id);
  const own = (await acme('POST /overrides', ofTenant('acme'))).body;
  expect((await acme('GET /overrides')).body.overrides).toEqual([own]);
  const request = { ip: '192.0.2.1', attributes: { tenant: 'acme' } };
  expect(JSON.stringify((await acme('POST /explain', request)).body)).not.toMatch(/secret|\/24/);
  expect((await call('POST /explain', request)).body.rules[0].override.note).toBe('secret');
  for (const id of ids) {
    const statuses = [];
    for (const who of [acme, call, acme]) statuses.push((await who(`DELETE /overrides/${id}`)).status);
    expect(statuses).toEqual([403, 200, 403]);
  }
});

test('stored overrides and those of setOverrides leave each other alone', async () => {
  const process = await startProcess({ limiter });
  process.limiter.setOverrides([topUp('cus_42', 2), ban('203.0.113.7')]);
  const { id } = await process.control.overrides.set(topUp());
  await process.control.overrides.set({ ip: '203.0.113.0/24', limit: 'unlimited' });
  expect([await limitOf(process), await isBanned(process, '203.0.113.7')]).toEqual([3, true]);
  process.limiter.setOverrides([topUp('cus_42', 4)]);
  expect(await limitOf(process)).toBe(3);
  await process.control.overrides.delete(id);
  expect(await limitOf(process)).toBe(4);
});

test('an override whose rule has gone says so, and holds again when it returns', async () => {
  const process = await startProcess({ platform: [QUOTA] });
  await process.control.overrides.set(topUp());
  process.limiter.setRules([]);
  expect((await process.call('GET /overrides')).body.overrides[0].problem).toMatch(/no rule .quota/);
  process.limiter.setRules([QUOTA]);
  expect(await limitOf(process)).toBe(3);
});

test('changes on several processes reach all, also one that starts later, and no key is stored', async () => {
  const start = fleet();
  const processes = await Promise.all([start({ limiter }), start({ limiter })]);
  const set = (index, entry) => processes[index % 2].control.overrides.set(entry);
  await Promise.all(Array.from({ length: 600 }, (_, i) => set(i, topUp(`cus_${i}`, i + 2))));
  await Promise.all(Array.from({ length: 10 }, (_, i) => set(i, topUp('cus_42', 1000 + i))));
  await processes[1].control.overrides.delete((await set(0, topUp('cus_7'))).id);
  const late = await start({ limiter });
  const expected = [await limitOf(late), 601, 1];
  expect(expected[0]).toBeGreaterThanOrEqual(1000);
  for (const it of [late, ...processes]) {
    await eventually(() => Promise.all(['cus_42', 'cus_599', 'cus_7'].map((key) => limitOf(it, key)))).toEqual(
      expected,
    );
    expect(it.codes()).toEqual([]);
  }
  const rows = await command(inject('valkeyUrl'), 'HGETALL', `${start.prefix}:control:v1:{overrides}:rows`);
  expect(JSON.stringify(rows)).toMatch(/quota/);
  expect(JSON.stringify(rows)).not.toMatch(/"cus_/);
});

describe('when the storage fails', () => {
  function on(url) {
    const prefix = freshPrefix();
    const start = (options) =>
      startProcess({ storage: { url, prefix }, limiter: { ...limiter, store: memoryStore(), ...options } });
    const key = `${prefix}:control:v1:{overrides}:rows`;
    return { start, rows: (name, ...args) => command(url, name, key, ...args) };
  }

  test('bans outlast an outage, and are written back when Valkey returns empty', async () => {
    const server = await startValkey();
    onTestFinished(() => server.stop());
    const { start, rows } = on(server.url);
    const [first, second] = await Promise.all([start(), start()]);
    await first.control.overrides.set(ban('203.0.113.7'));
    await eventually(() => isBanned(second, '203.0.113.7')).toBe(true);
    await server.kill();
    expect((await first.call('POST /overrides', ban('203.0.113.8'))).status).toBe(503);
    expect((await second.call('GET /overrides')).body).toMatchObject({ overrides: [{ limit: 0 }], stale: true });
    expect(await isBanned(second, '203.0.113.7')).toBe(true);
    await server.start();
    await eventually(() => rows('HLEN')).toBe(2);
    expect(await isBanned(await start(), '203.0.113.7')).toBe(true);
  }, 60_000);

  test('an old snapshot brings back no deleted override, and undoes no change', async () => {
    const { start, rows } = on(inject('valkeyUrl'));
    const process = await start();
    const { overrides } = process.control;
    const { id } = await overrides.set(ban('203.0.113.7'));
    await overrides.set(topUp());
    const names = await rows('HKEYS');
    const snapshot = (await rows('HMGET', ...names)).flatMap((text, index) => [names[index], text]);
    await overrides.delete(id);
    await overrides.set(topUp('cus_42', 9));
    await rows('HSET', ...snapshot);
    expect(await overrides.list()).toMatchObject([{ limit: 9 }]);
    expect(await (await start()).control.overrides.list()).toMatchObject([{ limit: 9 }]);
    expect(process.codes()).toEqual(['HEADGATE_CONTROL_RESTORED']);
  });

  test('a row that cannot be read leaves the last good override in force, until it is deleted', async () => {
    const { start, rows } = on(inject('valkeyUrl'));
    const process = await start();
    const { id } = await process.control.overrides.set(ban('203.0.113.7'));
    await rows('HSET', id, '{"format":2}', 'junk', '{');
    await eventually(process.codes).toEqual(['HEADGATE_CONTROL_OVERRIDE_REJECTED']);
    expect([await isBanned(process, '203.0.113.7'), await rows('HGET', id)]).toEqual([true, '{"format":2}']);
    await process.control.overrides.delete(id);
    expect(await isBanned(process, '203.0.113.7')).toBe(false);
  });

  test('the rows of overrides that ended a week ago go, and no process takes that for a loss', async () => {
    const { start, rows } = on(inject('valkeyUrl'));
    const process = await start();
    const { overrides } = process.control;
    await overrides.delete((await overrides.set(ban('203.0.113.7'))).id);
    await overrides.set({ ...ban('203.0.113.8'), until: EPOCH + 1 });
    await overrides.set(topUp());
    process.clock.now += 8 * DAY;
    await start({ clock: () => process.clock.now });
    expect([(await overrides.list()).length, await rows('HLEN'), process.codes()]).toEqual([1, 2, []]);
  });
});
