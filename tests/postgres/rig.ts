import { createLimiter } from '@headgate/core';
import { postgresStore } from '@headgate/postgres';
import pg from 'pg';
import { afterAll, onTestFinished } from 'vitest';
import { startPostgres } from '../support/postgres-server.mjs';

export const freshTable = () => `t_${crypto.randomUUID().replaceAll('-', '')}`;

/** A server that lasts as long as the file's tests. `query` runs SQL on a connection of its own, and gives the rows. */
export async function serverForFile(settings = {}) {
  const server = await startPostgres(settings);
  afterAll(() => server.stop());
  async function query(sql, values) {
    const client = new pg.Client(server.url);
    await client.connect();
    return (await client.query(sql, values).finally(() => client.end())).rows;
  }
  /** Gives the URL of an empty database. */
  async function freshDatabase() {
    const name = freshTable();
    await query(`CREATE DATABASE ${name}`);
    return server.url.replace(/postgres$/, name);
  }
  return { server, url: server.url, query, freshDatabase };
}

/** The result gives the URL of a server, which starts when a test of the file first asks. */
export function serverOnDemand() {
  let starting: ReturnType<typeof startPostgres> | undefined;
  afterAll(async () => (await starting)?.stop());
  return async () => {
    starting ??= startPostgres();
    return (await starting).url;
  };
}

/** A pool as users make it: with no listener for errors. */
export function poolOn(url, options = {}) {
  const pool = new pg.Pool({ connectionString: url, ...options });
  onTestFinished(() => void pool.end());
  return pool;
}

export function limiterOn(source, options = {}) {
  const limiter = createLimiter({
    store: postgresStore(source),
    rules: [{ id: 'api', algorithm: 'sliding-log', limit: 5, window: '1h' }],
    storeTimeout: '20s',
    onStoreFailure: 'closed',
    logger: false,
    ...options,
  });
  onTestFinished(() => limiter.close());
  const failures = [];
  limiter.on('failure', ({ error }) => failures.push(error.message));
  return { limiter, failures, ask: (key = 'a') => limiter.consume('api', key) };
}

/** A connection of its own, until the test ends. */
export async function connect(url) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

/** A pool whose exchanges of counters go through `send(proceed, { text, values, writes })`. */
export function poolThatSendsBy(url, send, options = {}) {
  return poolOn(url, options).on('connect', (client) => {
    const query = client.query.bind(client);
    client.query = (sql, ...rest) => {
      if (!sql.text?.startsWith('CALL')) return query(sql, ...rest);
      return send(() => query(sql), { ...sql, writes: sql.values.some((it) => Buffer.isBuffer(it) && it.length > 0) });
    };
  });
}
