import { valkeyStore } from '@headgate/valkey';
import { Redis } from 'ioredis';
import { afterAll, expect, test } from 'vitest';
import { freshPrefix } from '../support/stores.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { expectToAgreeWithMemory } from './differential.ts';

// A server of its own, so that listing the keys is quick.
const server = await startValkey();
const inspector = new Redis(server.url);
afterAll(async () => {
  inspector.disconnect();
  await server.stop();
});

async function expectSoundKeys(prefix) {
  for (const key of await inspector.keys(`${prefix}:*`)) {
    const isLog = (await inspector.type(key)) === 'list';
    const counter = await (isLog ? inspector.lindexBuffer(key, 0) : inspector.getBuffer(key));
    const isBalance = key.includes(':fw-never:') && counter.readDoubleLE(25) > 0;
    expect(Math.sign(await inspector.pttl(key)), key).toBe(isBalance ? -1 : 1);
    const [used, carry] = [counter.readDoubleLE(9), counter.readDoubleLE(17)];
    expect(Math.min(used, carry), key).toBeGreaterThanOrEqual(0);
    if (!isLog) continue;
    const units = (await inspector.lrangeBuffer(key, 1, -1)).map((entry) => entry.readDoubleLE(8));
    expect({ entries: units.length, used: units.reduce((sum, it) => sum + it, 0) }, key).toEqual({
      entries: carry,
      used,
    });
  }
}

test('memory and Valkey agree on every operation, and leave sound keys', { timeout: 0 }, async () => {
  let prefix = '';
  const emptyStore = () => {
    prefix = freshPrefix();
    return valkeyStore({ url: server.url, prefix });
  };
  await expectToAgreeWithMemory(emptyStore, { runs: 200, inspect: () => expectSoundKeys(prefix) });
});
