// v1.json is what users have in their Valkey. It is never regenerated: a change that fails here breaks their counters.
import { readFileSync } from 'node:fs';
import { createLimiter } from '@headgate/core';
import { valkeyStore } from '@headgate/valkey';
import { Redis } from 'ioredis';
import { afterAll, expect, inject, onTestFinished, test } from 'vitest';
import { freshPrefix } from '../support/stores.ts';
import { ASKED_AT, CHARGED_AT, COUNTERS, RULES, START, TENANT_RULES } from './history.ts';

const fixture = JSON.parse(readFileSync(new URL('v1.json', import.meta.url), 'utf8'));
/** An older process does not look for this key. It finds the same block in the counter. */
const BLOCK = {
  'v1:blocked:block:{203.0.113.7}':
    'f10000ec8670b779420000000000000000000000f60282c9410000bc6477b779420000bc6477b779420000000000000000',
};
const client = new Redis(inject('valkeyUrl'));
afterAll(() => client.disconnect());

function setUp() {
  const prefix = freshPrefix();
  const clock = { at: 0 };
  const store = valkeyStore({ client, prefix });
  const options = { rules: RULES, clock: () => START + clock.at, onStoreFailure: 'closed', storeTimeout: '10s' };
  const limiter = createLimiter({ ...options, store, logger: false });
  limiter.setRules(TENANT_RULES, 'tenant:acme');
  onTestFinished(() => limiter.close());
  return { prefix, clock, limiter };
}

/** Tickets are random: the generation, and the first number of each hold. */
function withoutTickets(hex) {
  const bytes = Buffer.from(hex, 'hex');
  if (bytes.length >= 49) bytes.fill(0, 41, 49);
  for (let at = 49; at < bytes.length; at += 32) bytes.fill(0, at, at + 8);
  return bytes.toString('hex');
}

const comparable = (keys) =>
  Object.fromEntries(
    Object.entries(keys).map(([name, it]) => [name, Array.isArray(it) ? it.map(withoutTickets) : withoutTickets(it)]),
  );

test('counters that were stored as v1 give the same decisions', async () => {
  const { prefix, clock, limiter } = setUp();
  for (const [name, value] of Object.entries(fixture.keys)) {
    const items = [value].flat().map((hex) => Buffer.from(hex, 'hex'));
    await client.call(Array.isArray(value) ? 'RPUSH' : 'SET', `${prefix}:${name}`, ...items);
  }
  clock.at = ASKED_AT;
  const decisions = {};
  for (const [id, key] of COUNTERS) {
    const { outcome, remaining, resetAfterMs, delayMs } = await limiter.consume(id, key);
    decisions[id] = { outcome, remaining, resetAfterMs, delayMs };
  }
  expect(decisions).toEqual(fixture.decisions);
});

test('counters are written as v1, so an older process can read them', async () => {
  const { prefix, clock, limiter } = setUp();
  for (clock.at of CHARGED_AT) {
    for (const [id, key] of COUNTERS) await limiter.consume(id, key, { cost: id === 'blocked' ? 2 : 1 });
  }
  const keys = {};
  for (const name of (await client.keys(`${prefix}:*`)).sort()) {
    const isList = (await client.type(name)) === 'list';
    const hex = (bytes) => bytes.toString('hex');
    keys[name.slice(prefix.length + 1)] = isList
      ? (await client.lrangeBuffer(name, 0, -1)).map(hex)
      : hex(await client.getBuffer(name));
  }
  expect(comparable(keys)).toEqual(comparable({ ...fixture.keys, ...BLOCK }));
});
