import { rmSync } from 'node:fs';
import { sqliteStore } from '@headgate/sqlite';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { eventually, policy, rule, sqliteFleet, startProcess } from '../control/rig.ts';
import { DRIVERS } from './drivers.mjs';
import { DRIVER, freshFile } from './files.ts';

const ip = '203.0.113.7';
const ANY = { 'if-match': '*' };
const outcomeIn = async ({ limiter }) => (await limiter.check({ ip })).outcome;
const put = (process, limit) => process.call('PUT /documents/tenant:acme', policy(rule('api', limit)), ANY);
const limitIn = async (process) => Object.values(await process.limits('acme'));
async function stop({ control, limiter }) {
  await control.close();
  await limiter.close();
}

afterEach(() => void vi.useRealTimers());

describe.each(Object.keys(DRIVERS))('the control API on %s', (driver) => {
  const { open, storeAt } = DRIVERS[driver];

  test('a ban and an approved rule reach every process, and outlast them all', async () => {
    const start = sqliteFleet(storeAt);
    const [first, second] = await Promise.all([start(), start()]);
    const proposed = await first.call('PUT /documents/platform', policy(rule('all', 1)), ANY);
    expect((await second.as('approver')(`POST /proposals/${proposed.body.proposal.id}/approve`)).status).toBe(200);
    expect((await second.call('GET /proposals/%00')).status).toBe(404);
    await first.control.overrides.set({ ip, limit: 0 });
    await eventually(() => first.limits()).toEqual({ all: 1 });
    await eventually(() => outcomeIn(second)).toBe('blocked');
    for (const { limiter } of [first, second, first]) await limiter.check({ ip: '192.0.2.1' });
    await eventually(async () => (await first.call('GET /health')).body).toMatchObject({
      store: { kind: 'sqlite' },
      storage: { kind: 'sqlite', available: true },
      processes: { length: 2 },
    });
    await Promise.all([first, second].map(stop));
    expect([...first.codes(), ...second.codes()]).toEqual([]);

    const third = await start();
    expect([third.isReady, await third.limits(), await outcomeIn(third)]).toEqual([true, { all: 1 }, 'blocked']);
    const { mostRefused } = (await third.call('GET /documents/platform/traffic')).body;
    expect(mostRefused.find(({ key }) => key === '192.0.2.1').refusals).toBe(2);
    expect(JSON.stringify((await third.call('GET /documents/platform/revisions')).body)).toContain('approver');
  });

  test.each([
    ['another connection', (_, file) => open(file)],
    ['the app, on the same connection', (database) => database],
  ])('a change waits for a transaction of %s, and leaves the event loop free', async (_, connectionOf) => {
    const file = freshFile();
    const database = open(file);
    const process = await startProcess({ limiter: { store: sqliteStore({ database }) } });
    const other = connectionOf(database, file);
    other.exec('BEGIN IMMEDIATE');
    setTimeout(() => other.exec('ROLLBACK'), 200);
    expect((await put(process, 7)).status).toBe(200);
    expect(await limitIn(await startProcess({ limiter: { store: storeAt(file) } }))).toEqual([7]);
  });

  test('a full file answers 503, and keeps no part of the change', async () => {
    const database = open(freshFile());
    const process = await startProcess({ limiter: { store: sqliteStore({ database }) } });
    await put(process, 7);
    const large = policy(...Array.from({ length: 500 }, (_, i) => rule(`r${i}`)));
    database.exec('PRAGMA max_page_count = 1');
    expect((await process.call('PUT /documents/app:shop', large, ANY)).status).toBe(503);
    database.exec('PRAGMA max_page_count = 10000');
    expect((await process.call('GET /proposals')).body.proposals).toEqual([]);
    expect((await put(process, 8)).status).toBe(200);
  });

  test('its last figures are kept though the limiter closes first', async () => {
    const start = sqliteFleet(storeAt);
    const first = await start({ platform: [rule('all', 1)] });
    for (let i = 0; i < 2; i++) await outcomeIn(first);
    await first.limiter.close();
    await first.control.close();
    expect((await (await start()).call('GET /documents/platform/traffic')).body.mostRefused[0].refusals).toBe(1);
  });
});

test.runIf(DRIVERS['node:sqlite'])('a running process fills a deleted file again', async () => {
  const start = sqliteFleet();
  const first = await start();
  await put(first, 7);
  await first.control.overrides.set({ ip, limit: 0 });
  for (const ending of ['', '-wal', '-shm']) rmSync(start.file + ending);
  const second = await start();
  await eventually(async () => [await limitIn(second), await outcomeIn(second)]).toEqual([[7], 'blocked']);
});

describe.runIf(DRIVER)('the control API’s tables', () => {
  async function visit(process) {
    for (let i = 0; i < 2; i++) await process.limiter.check({ ip: '192.0.2.1', attributes: { tenant: 'acme' } });
    await process.control.close();
  }

  test('version 1 has these rows', async () => {
    const start = sqliteFleet();
    const process = await start();
    await put(process, 1);
    await visit(process);
    const query = (sql) => DRIVER.open(start.file).prepare(sql).all();
    expect(query('SELECT list, id, substr(body, 1, 14) AS body FROM headgate_entries_v1 ORDER BY 1, 2')).toEqual([
      { list: 'documents', id: 'tenant:acme', body: '{"revision":1,' },
      { list: 'history:tenant:acme', id: '0', body: '{"revision":0,' },
      { list: 'history:tenant:acme', id: '1', body: '{"revision":1,' },
    ]);
    expect(query('SELECT * FROM headgate_lists_v1')).toEqual([
      { list: 'documents', last_place: expect.any(Number), total: expect.any(Number) },
    ]);
    const traffic = query('SELECT name, amounts FROM headgate_traffic_v1 ORDER BY 1');
    await expect(traffic.map(({ name, amounts }) => `${name} ${amounts}\n`).join('')).toMatchFileSnapshot(
      '../postgres/v1-traffic.txt',
    );
  });

  test('expired traffic goes as new traffic comes', async () => {
    const start = sqliteFleet();
    const rows = () => DRIVER.open(start.file).prepare('SELECT count(*) AS n FROM headgate_traffic_v1').get().n;
    await visit(await start({ platform: [rule('all')] }));
    const before = rows();
    vi.useFakeTimers({ now: Date.now() + 400 * 86_400_000, toFake: ['Date'] });
    const later = await start({ platform: [rule('all')] });
    later.clock.now += 400 * 86_400_000;
    await visit(later);
    expect([before > 0, rows()]).toEqual([true, before]);
  });
});
