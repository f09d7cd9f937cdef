import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { freshPrefix } from '../support/stores.ts';
import { DEADLINE_MS, rig, SOURCES } from './rig.ts';

const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, DEADLINE_MS + 100);

describe.each(['url', 'ioredis'])('with %s, a stalled event loop is no store failure', (kind) => {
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
    stall();
    expect((await decision).outcome).toBe('passed');
    expect(await app.counted()).toEqual([0, 1, 0]);
    expect(app.failures).toEqual([]);
  });
});
