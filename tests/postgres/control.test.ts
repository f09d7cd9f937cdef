import { setTimeout as sleep } from 'node:timers/promises';
import { memoryStore } from '@headgate/memory';
import { postgresStore } from '@headgate/postgres';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually, policy, rule, startProcess } from '../control/rig.ts';
import { freshTable, poolOn, serverForFile } from './rig.ts';

const { server, url, query } = await serverForFile();
const DOCUMENT = "/documents/tenant:o'%24%24%5Cé";
const TENANT = "o'$$\\é";

function fleet(source = { url }) {
  const table = freshTable();
  const start = () =>
    startProcess({ limiter: { store: postgresStore({ ...source, table }), attributes: { tenant: () => undefined } } });
  return Object.assign(start, { table });
}
const put = (process, limit, fields = { 'if-match': '*' }) =>
  process.call(`PUT ${DOCUMENT}`, policy(rule('api', limit)), fields);
const limitIn = async (process) => Object.values(await process.limits(TENANT));

test('processes that start together share documents, proposals, traffic and health, on a pool of one', async () => {
  const start = fleet({ pool: poolOn(url, { max: 1 }) });
  const [first, second] = await Promise.all([start(), start()]);
  expect([first.isReady, second.isReady]).toEqual([true, true]);
  await put(first, 7);
  await eventually(() => limitIn(second)).toEqual([7]);

  const proposed = await first.call('PUT /documents/platform', policy(rule('all', 1)), { 'if-match': '*' });
  expect((await second.as('approver')(`POST /proposals/${proposed.body.proposal.id}/approve`)).status).toBe(200);
  expect((await second.call('GET /proposals/%00')).status).toBe(404);
  await eventually(() => first.limits()).toEqual({ all: 1 });

  for (const { limiter } of [first, second, first]) await limiter.check({ ip: '192.0.2.1' });
  const refusals = async () => (await second.call('GET /documents/platform/traffic')).body.mostRefused[0]?.refusals;
  await eventually(refusals).toBe(2);
  await eventually(async () => (await first.call('GET /health')).body).toMatchObject({
    store: { kind: 'postgres' },
    storage: { kind: 'postgres', available: true },
    processes: { length: 2 },
  });
  expect([...first.codes(), ...second.codes()]).toEqual([]);
});

test('documents outlast a killed server, and lost tables are filled again by a running process', async () => {
  const start = fleet();
  const first = await start();
  await put(first, 7);
  await server.kill();
  const { status } = await put(first, 8);
  await eventually(() => server.start().then(() => true)).toBe(true);
  expect([status, await limitIn(await start())]).toEqual([503, [7]]);

  await query(`DROP TABLE ${start.table}_v1_entries, ${start.table}_v1_lists`);
  const third = await start();
  await eventually(() => limitIn(third)).toEqual([7]);
});

test('the stored format, version 1, has these rows', async () => {
  const start = fleet();
  const process = await start();
  await process.call('PUT /documents/tenant:acme', policy(rule('api', 1)), { 'if-match': '*' });
  for (let i = 0; i < 2; i++) await process.limiter.check({ ip: '192.0.2.1', attributes: { tenant: 'acme' } });
  await process.control.close();
  expect(await query(`SELECT list, id, left(body, 14) AS body FROM ${start.table}_v1_entries ORDER BY 1, 2`)).toEqual([
    { list: 'documents', id: 'tenant:acme', body: '{"revision":1,' },
    { list: 'history:tenant:acme', id: '0', body: '{"revision":0,' },
    { list: 'history:tenant:acme', id: '1', body: '{"revision":1,' },
  ]);
  const traffic = await query(`SELECT name, amounts FROM ${start.table}_v1_traffic ORDER BY 1`);
  await expect(traffic.map(({ name, amounts }) => `${name} ${amounts}\n`).join('')).toMatchFileSnapshot(
    'v1-traffic.txt',
  );
});

describe('beside a store that cannot hold its data', () => {
  function custom() {
    const inner = memoryStore();
    return { take: async (...args) => inner.take(...args), amend: async (...args) => inner.amend(...args) };
  }

  test.each([
    ["a third party's", custom],
    ["a third party's synchronous one", () => ({ ...custom(), synchronous: true })],
  ])('control needs `storage` to be said: %s', async (_, store) => {
    await expect(startProcess({ limiter: { store: store() } })).rejects.toMatchObject({
      name: 'ConfigError',
      message: expect.stringMatching(/storage.* is required, since this limiter's store cannot hold/),
    });
  });

  test.each([
    ['memory', memoryStore, undefined],
    ["a third party's, with memory chosen", custom, 'memory'],
    ["a third party's, with Postgres chosen", custom, { url, table: freshTable() }],
  ])('control starts without a warning: %s', async (_, store, storage) => {
    const { isReady, codes } = await startProcess({ limiter: { store: store() }, storage });
    expect([isReady, codes()]).toEqual([true, []]);
  });
});

describe('closing', () => {
  async function withBusyTenants(pool, table) {
    const it = await startProcess({ limiter: { attributes: { tenant: () => undefined } }, storage: { pool, table } });
    for (let i = 0; i < 1000; i++) it.limiter.setRules([rule('api')], `tenant:t${i}`);
    for (let i = 0; i < 1000; i++) it.limiter.checkSync({ ip: '192.0.2.1', attributes: { tenant: `t${i}` } });
    return it;
  }

  test("writes a thousand tenants' figures in a few transactions", async () => {
    const [pool, table] = [poolOn(url), freshTable()];
    const { control } = await withBusyTenants(pool, table);
    const queries = vi.spyOn(pg.Client.prototype, 'query');
    onTestFinished(() => queries.mockRestore());
    await control.close();
    expect(queries.mock.calls.length).toBeLessThan(100);
    const [{ count }] = await query(`SELECT count(*)::int FROM ${table}_v1_traffic WHERE amounts LIKE '%api passed%'`);
    expect(count).toBe(3000);
  });

  test('gives up on a server that is slow for ever, and then leaves it alone', async () => {
    const pool = poolOn(url);
    const { control } = await withBusyTenants(pool, freshTable());
    const send = pg.Client.prototype.query;
    const queries = vi.spyOn(pg.Client.prototype, 'query').mockImplementation(function (...args) {
      return sleep(400).then(() => send.apply(this, args));
    });
    onTestFinished(() => queries.mockRestore());
    await control.close();
    await eventually(() => pool.totalCount - pool.idleCount).toBe(0);
    expect(queries.mock.calls.length).toBeLessThan(12);
  });
});
