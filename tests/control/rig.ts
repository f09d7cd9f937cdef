import { createControl } from '@headgate/control';
import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { postgresStore } from '@headgate/postgres';
import { valkeyStore } from '@headgate/valkey';
import { expect, inject, onTestFinished } from 'vitest';
import { freshTable, serverOnDemand } from '../postgres/rig.ts';
import { DRIVER, freshFile } from '../sqlite/files.ts';
import { EPOCH, freshPrefix } from '../support/stores.ts';
import { expectDescribed } from './contract.ts';

export const ORIGIN = 'http://127.0.0.1';
export const rule = (id, limit = 5, more = {}) => ({ id, limit, window: '1m', ...more });
export const policy = (...rules) => ({ version: 1, rules });
export const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

/** A limiter with its control, as one process has them. `as(name)` calls the API, and checks each answer's shape. */
export async function startProcess({ limiter: limiterOptions = {}, platform, ...options } = {}) {
  const clock = { now: EPOCH };
  const warnings = [];
  const limiter = createLimiter({
    store: memoryStore(),
    clock: () => clock.now,
    storeTimeout: '20s',
    logger: false,
    ...limiterOptions,
  });
  limiter.on('warning', (warning) => warnings.push(warning));
  if (platform) limiter.setRules(platform);
  const control = createControl({
    limiter,
    authenticate: (request) => request.headers.get('x-user'),
    authorize: () => true,
    ...options,
  });
  onTestFinished(async () => {
    await control.close();
    await limiter.close();
  });
  const isReady = await control.ready;

  const as = (user) => async (line, data, fields) => {
    const [method, path] = line.split(' ');
    const type = data === undefined ? {} : { 'content-type': 'application/json' };
    const body = typeof data === 'string' || data instanceof Uint8Array ? data : JSON.stringify(data);
    const init = { method, body, headers: { ...(user && { 'x-user': user }), ...type, ...fields } };
    const response = await control.fetch(new Request(ORIGIN + path, init));
    const { status, headers } = response;
    const answer = {
      status,
      headers,
      body: await (/json/.test(headers.get('content-type')) ? response.json() : response.text()),
    };
    expectDescribed(method, path, answer);
    return answer;
  };
  /** The limits that a request meets, by rule. */
  const limits = async (tenant) => {
    const explanations = await limiter.explain({ ip: '192.0.2.1', url: '/', attributes: { tenant } });
    return Object.fromEntries(explanations.map(({ ruleId, limit }) => [ruleId, limit]));
  };
  const codes = () => warnings.map(({ code }) => code);
  return { limiter, control, clock, warnings, codes, isReady, as, call: as('editor'), limits };
}

/** Each call of the result starts another process on the same Valkey. */
export function fleet(source = { url: inject('valkeyUrl') }, prefix = freshPrefix()) {
  const start = ({ limiter, ...options } = {}) =>
    startProcess({ ...options, limiter: { store: valkeyStore({ ...source, prefix }), ...limiter } });
  return Object.assign(start, { prefix });
}

/** What one process sets or deletes reaches one that runs, and one that starts later. */
export async function expectSharedOverrides(source) {
  const start = fleet(source);
  const [first, second] = [await start(), await start()];
  const ip = '203.0.113.7';
  const outcomeIn = async ({ limiter }) => (await limiter.check({ ip })).outcome;
  const { id } = await first.control.overrides.set({ ip, limit: 0 });
  await eventually(() => outcomeIn(second)).toBe('blocked');
  expect(await outcomeIn(await start())).toBe('blocked');
  await second.control.overrides.delete(id);
  await eventually(() => outcomeIn(first)).toBe('passed');
}

/** Each call of the result starts another process on the same file. */
export function sqliteFleet(storeAt = DRIVER.storeAt) {
  const file = freshFile();
  const start = ({ limiter, ...options } = {}) =>
    startProcess({ ...options, limiter: { store: storeAt(file), ...limiter } });
  return Object.assign(start, { file });
}

export const postgresUrl = serverOnDemand();

export const STORAGES = [
  ['memory', startProcess],
  ['Valkey', (options) => fleet()(options)],
  ...(DRIVER ? [['SQLite', (options) => sqliteFleet()(options)]] : []),
  [
    'Postgres',
    async ({ limiter, ...options } = {}) => {
      const store = postgresStore({ url: await postgresUrl(), table: freshTable() });
      return startProcess({ ...options, limiter: { store, ...limiter } });
    },
  ],
];
