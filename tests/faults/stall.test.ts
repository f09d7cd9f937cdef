import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { freshPrefix } from '../support/stores.ts';
import { stall } from './busy.ts';
import { DEADLINE_MS, LIMIT, rig, SOURCES } from './rig.ts';

describe.each(['url', 'ioredis', 'node-redis'])('with %s, a stalled event loop is no store failure', (kind) => {
  const start = () =>
    rig({ ...SOURCES[kind](inject('valkeyUrl'), onTestFinished), prefix: freshPrefix() }, onTestFinished);

  test.each([
    ['before the connection is made', { warm: false, sent: false }],
    ['before the request is sent', { warm: true, sent: false }],
    ['while the reply is on its way', { warm: true, sent: true }],
  ])('%s', async (_, { warm, sent }) => {
    const app = start();
    if (warm) await app.counted();
    const decision = app.ask('closed');
    if (sent) await nextTurn();
    stall(DEADLINE_MS + 100);
    expect((await decision).outcome).toBe('passed');
    expect(await app.counted()).toEqual([0, 1, 0]);
    expect(app.failures).toEqual([]);
  });

  test('that ends just before the connection is due', async () => {
    const app = start();
    const decision = app.ask('closed');
    stall(1500);
    expect((await decision).outcome).toBe('passed');
  });

  test.each(['cold', 'warm'])('while it sends a burst on a %s connection', async (state) => {
    const app = start();
    if (state === 'warm') await app.counted();
    const decisions = [];
    for (const ms of [DEADLINE_MS + 50, 550, 0]) {
      for (let i = 0; i < 1000; i++) decisions.push(app.ask('open'));
      stall(ms);
    }
    expect((await Promise.all(decisions)).filter(({ allowed }) => allowed)).toHaveLength(LIMIT);
    expect(app.failures).toEqual([]);
  });
});
