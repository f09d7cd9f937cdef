import { ConfigError } from '@headgate/core';
import { valkeyStore } from '@headgate/valkey';
import { valkeyStore as edgeStore } from '@headgate/valkey/send';
import { Redis } from '@upstash/redis';
import { afterAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { eventually, expectSharedOverrides, fleet, rule } from '../control/rig.ts';
import { rig } from '../faults/rig.ts';
import { freshPrefix } from '../support/stores.ts';
import { startBridge } from './bridge.ts';

const bridge = await startBridge(inject('valkeyUrl'));
afterAll(() => bridge.stop());
const ACME = '/documents/tenant:acme';

const clientOf = (settings) => new Redis({ url: bridge.url, token: 'unused', ...settings });
function sourceOf(settings) {
  const redis = clientOf(settings);
  return { send: (words) => redis.exec(words) };
}

describe.each([
  ['as it comes', {}],
  ['with no parsing and no retries', { automaticDeserialization: false, retry: false }],
])("Upstash's client %s", (_, settings) => {
  test('shares rules, history, proposals, counters and figures between processes', async () => {
    const start = fleet(sourceOf(settings));
    const first = await start();
    await first.call(`PUT ${ACME}/rules/a`, rule('a', 9));
    await first.call(`PUT ${ACME}/rules/a`, rule('a', 1));
    const { proposal } = (await first.call('PUT /documents/platform/rules/api', rule('api'))).body;

    const second = await start();
    expect([second.isReady, await second.limits('acme')]).toEqual([true, { 'tenant:acme/a': 1 }]);
    expect((await second.call('GET /proposals')).body.proposals).toMatchObject([{ id: proposal.id }]);
    expect((await second.as('reviewer')(`POST /proposals/${proposal.id}/approve`)).status).toBe(200);
    expect((await second.call(`GET ${ACME}/revisions`)).body.revisions.slice(0, 2)).toMatchObject([
      { revision: 2 },
      { revision: 1 },
    ]);

    const request = { ip: '192.0.2.1', attributes: { tenant: 'acme' } };
    const outcomes = [(await first.limiter.check(request)).outcome, (await second.limiter.check(request)).outcome];
    expect(outcomes).toEqual(['passed', 'limited']);
    expect((await second.call(`GET ${ACME}/traffic`)).body.mostRefused).toMatchObject([{ refusals: 1 }]);
    await eventually(async () => (await second.call('GET /health')).body.processes.length).toBe(2);
    await second.limiter.resetAll();
    expect([(await first.limiter.check(request)).outcome, first.codes(), second.codes()]).toEqual(['passed', [], []]);
  });

  test('shares overrides', () => expectSharedOverrides(sourceOf(settings)));
});

test('a call that its signal has ended is not taken for an empty storage', async () => {
  const { isReady } = await fleet(sourceOf({ signal: AbortSignal.abort() }))();
  expect(isReady).toBe(false);
});

test('with `retry: false`, a connection that breaks is one failure', async () => {
  const app = rig({ ...sourceOf({ retry: false }), prefix: freshPrefix() }, onTestFinished, { storeTimeout: '10s' });
  await app.counted();
  let calls = 0;
  bridge.fault = (response) => ++calls && response.destroy();
  onTestFinished(() => void Object.assign(bridge, { fault: undefined }));
  expect([(await app.ask('closed')).outcome, calls]).toEqual(['unavailable', 1]);
});

test.each([valkeyStore, edgeStore])('as `client` it is refused by name, with its settings', (make) => {
  expect(() => make({ client: clientOf() })).toThrow(ConfigError);
  expect(() => make({ client: clientOf() })).toThrow(/Upstash.*retry: false.*send/);
});
