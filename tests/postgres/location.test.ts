import { readFileSync } from 'node:fs';
import { postgresSchema, postgresStore } from '@headgate/postgres';
import { describe, expect, test } from 'vitest';
import { startProcess } from '../control/rig.ts';
import { connect, freshTable, limiterOn, poolOn, serverForFile } from './rig.ts';

const { freshDatabase } = await serverForFile();
/** The tables of version 1, with no procedure. */
const TABLES = readFileSync(new URL('v1.sql', import.meta.url), 'utf8');

async function database(sql = '') {
  const url = await freshDatabase();
  const admin = await connect(url);
  await admin.query(sql);
  const names = async (query) => (await admin.query(query)).rows.map(({ name }) => name);
  return {
    url,
    run: (text) => admin.query(text),
    tables: () =>
      names(
        `SELECT schemaname || '.' || tablename AS name FROM pg_tables WHERE schemaname !~ '^(pg_|information)' ORDER BY 1`,
      ),
    /** The URL of a new role, which has been granted these. */
    async as(...grants) {
      const role = freshTable();
      await admin.query(`CREATE ROLE ${role} LOGIN; ${grants.map((it) => `GRANT ${it} TO ${role};`).join('')}`);
      return url.replace('postgres@', `${role}@`);
    },
  };
}

/** A pool of one connection, on which the app has set a path. */
async function poolWithPath(url, path) {
  const pool = poolOn(url, { max: 1 });
  await pool.query(`SET search_path = ${path}`);
  return pool;
}

const left = async (source) => (await limiterOn(source).ask()).remaining;

describe('a new table', () => {
  test("is in a schema of its own by default, with the control API's", async () => {
    const { url, tables } = await database();
    const starts = [1, 2, 3].map(() => startProcess({ limiter: { store: postgresStore({ url }) } }));
    expect(await Promise.all([1, 2, 3, 4].map(() => left({ url })))).toEqual(expect.arrayContaining([1, 2, 3, 4]));
    expect((await Promise.all(starts)).map(({ isReady }) => isReady)).toEqual([true, true, true]);
    expect(await tables()).toEqual(
      ['', '_v1_entries', '_v1_lists', '_v1_traffic'].map((it) => `headgate.headgate${it}`),
    );
  });

  test('gets the schema that `table` names, also from postgresSchema', async () => {
    const { url, tables } = await database(postgresSchema({ table: 'By-Hand.shop' }));
    expect([await left({ url, table: 'limits.shop' }), await left({ url, table: 'By-Hand.shop' })]).toEqual([4, 4]);
    expect(await tables()).toEqual(['By-Hand.shop', 'limits.shop']);
  });

  test('is in the usual schema for a role that may create no other', async () => {
    const { as, tables } = await database();
    expect([await left({ url: await as('CREATE ON SCHEMA public') }), await tables()]).toEqual([
      4,
      ['public.headgate'],
    ]);
  });

  test('is apart for apps whose connections start with different paths', async () => {
    const { url, tables } = await database('CREATE SCHEMA "a.b"; CREATE SCHEMA "c""d"');
    const on = (path) => ({ url: `${url}?options=${encodeURIComponent(`-c search_path=${path}`)}` });
    expect([await left(on('"a.b"')), await left(on('"c""d"')), await left(on('"a.b"'))]).toEqual([4, 4, 3]);
    expect(await tables()).toEqual(['a.b.headgate', 'c"d.headgate']);
  });

  test('is not made where it would halt the subscribers of a publication', async () => {
    const { url, run, tables } = await database('CREATE PUBLICATION everything FOR ALL TABLES');
    const { ask, failures } = limiterOn({ url });
    expect([(await ask()).outcome, await tables()]).toEqual(['unavailable', []]);
    expect(failures[0]).toMatch(/publication everything.*table: 'headgate.headgate'/);
    await run(postgresSchema({ table: 'headgate.headgate' }));
    expect((await ask()).remaining).toBe(4);
  });
});

describe.each([undefined, 'shop'])('an app with a schema for each tenant, and the table %s', (table) => {
  const SCHEMAS = 'CREATE SCHEMA t1; CREATE SCHEMA t2;';
  const inEach = `SET search_path = t1; ${postgresSchema({ table })} SET search_path = t2; ${postgresSchema({ table })}`;

  test.each([
    ['none yet', SCHEMAS],
    ['one in each tenant', SCHEMAS + inEach],
  ])('counts in one place: %s', async (_, sql) => {
    const { url } = await database(sql);
    const pools = [await poolWithPath(url, 't1'), await poolWithPath(url, 't2, public')];
    const [first, second] = pools.map((pool) => limiterOn({ pool, table }));
    const remaining = [(await first.ask()).remaining, (await second.ask()).remaining];
    await pools[0].query('SET search_path = t2');
    remaining.push((await first.ask()).remaining, await left({ url, table }));
    expect(remaining).toEqual([4, 3, 2, 1]);
    expect((await pools[0].query('SHOW search_path')).rows).toEqual([{ search_path: 't2' }]);
  });
});

describe('a table that is there', () => {
  test('is used in `public`, and found again when it is moved', async () => {
    const { url, as, run, tables } = await database(postgresSchema());
    const appUrl = await as('SELECT, INSERT, UPDATE, DELETE ON headgate');
    const { ask, failures } = limiterOn({ url: appUrl });
    await ask();
    expect((await tables()).filter((name) => !name.startsWith('public.'))).toEqual([]);
    await run(readFileSync(new URL('../../docs/postgres.md', import.meta.url), 'utf8').match(/```sql([^`]+)/)[1]);
    await run(`GRANT USAGE ON SCHEMA headgate TO ${new URL(appUrl).username}`);
    expect([(await ask()).remaining, await left({ url }), failures]).toEqual([3, 2, []]);
  });

  test('is used in the schema that the app sets on every connection', async () => {
    const { url, tables } = await database(`CREATE SCHEMA app; SET search_path = app; ${TABLES}`);
    expect(await left({ pool: await poolWithPath(url, 'app') })).toBe(4);
    expect((await tables()).filter((name) => !name.startsWith('app.'))).toEqual([]);
  });

  test("is used by all, if it is the only one and is in one tenant's schema", async () => {
    const { url } = await database(`CREATE SCHEMA t1; CREATE SCHEMA t2; SET search_path = t1; ${TABLES}`);
    const on = async (path) => left({ pool: await poolWithPath(url, path) });
    expect([await on('t2'), await on('t1')]).toEqual([4, 3]);
  });

  test('may be partitioned', async () => {
    const part = (n) => `CREATE TABLE part${n} PARTITION OF headgate FOR VALUES WITH (MODULUS 2, REMAINDER ${n});`;
    const { url } = await database(
      TABLES.replace('WITH (fillfactor = 70)', 'PARTITION BY HASH (name)') + part(0) + part(1),
    );
    const { ask } = limiterOn({ url });
    await Promise.all([...'abcdefgh'].map(ask));
    for (const key of 'abcdefgh') expect((await ask(key)).remaining).toBe(3);
  });

  test('keeps its counts when a second appears, with a warning', async () => {
    const { url, run } = await database();
    await left({ url });
    await run(postgresSchema());
    const { limiter, ask } = limiterOn({ url });
    const warnings = [];
    limiter.on('warning', ({ code }) => warnings.push(code));
    expect([(await ask()).remaining, warnings]).toEqual([3, ['HEADGATE_POSTGRES_SEVERAL_TABLES']]);
  });

  test('lacks the procedure: a role that may not add it is told what to run, and needs no new grant', async () => {
    const { as, run } = await database(TABLES);
    const { ask, failures } = limiterOn({ url: await as('SELECT, INSERT, UPDATE, DELETE ON headgate') });
    expect((await ask()).outcome).toBe('unavailable');
    expect(failures[0]).toMatch(/procedure is missing.*postgresSchema\(\), with { table: 'public.headgate' }/);
    await run(postgresSchema());
    expect((await ask()).remaining).toBe(4);
  });
});
