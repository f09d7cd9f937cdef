import { afterEach, expect, test, vi } from 'vitest';
import { Follower } from './follower.js';
import { MemoryLedger } from './memory-ledger.js';
import { changesIn } from './storage.js';

afterEach(() => vi.useRealTimers());

/** Follows a ledger two rows at a time. `meanwhile` runs while a page is on its way. It writes nothing back. */
class Texts extends Follower<{ text: string }> {
  mends = [];

  constructor(readonly world) {
    super({ operations: { warn: (code) => world.codes.push(code) } }, 'overrides', async (cursor) => {
      const page = await changesIn(world.ledger, cursor, 2);
      await world.meanwhile?.(cursor);
      return page;
    });
  }

  async write(id, text) {
    await put(this.world, id, text);
    this.directCalls++;
    this.take(id, text);
  }

  ids() {
    return [...this.copies.keys()];
  }

  protected async syncOnce() {
    if (await this.pull()) await this.mend(async (losses) => void this.mends.push(losses));
  }

  protected take(id, text) {
    if (text > (this.copies.get(id)?.text ?? '')) this.hold(id, { text });
  }
}

const put = async ({ ledger }, id, text) => ledger.swap([{ id, expected: await ledger.get(id), text }]);

async function following(...ids) {
  const world = { ledger: new MemoryLedger(), codes: [], meanwhile: undefined };
  for (const id of ids) await put(world, id, 'v2');
  const texts = new Texts(world);
  expect(await texts.sync()).toBe(true);
  return { world, texts };
}

test('a row that has gone and one that is older are losses, on whichever page', async () => {
  const { world, texts } = await following('a', 'b', 'c', 'd', 'e');
  await put(world, 'a', 'v1');
  await put(world, 'e', undefined);
  await texts.sync();
  expect(texts.mends).toEqual([
    [
      { id: 'a', copy: { text: 'v2' }, stored: 'v1' },
      { id: 'e', copy: { text: 'v2' }, stored: undefined },
    ],
  ]);
});

test('a row that lies behind the cursor of a rewound storage is found', async () => {
  const { world, texts } = await following('a', 'b', 'c');
  world.ledger = new MemoryLedger();
  await put(world, 'ban', 'v1');
  await texts.sync();
  expect(texts.ids()).toContain('ban');
});

test('a write that overtakes a page starts no mending', async () => {
  const { world, texts } = await following('a');
  world.meanwhile = () => texts.write('b', 'v1');
  await texts.sync();
  expect([texts.ids(), texts.mends]).toEqual([['a', 'b'], []]);
});

test('a copy that is written while all is read again is no loss', async () => {
  const { world, texts } = await following('a', 'b');
  await put(world, 'b', undefined);
  world.meanwhile = (cursor) => cursor === 0 && texts.write('b', 'v3');
  await texts.sync();
  expect(texts.mends).toEqual([[]]);
});

test('a difference that stays is mended again after 30 seconds, or at once if it has gone in between', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const { world, texts } = await following('a');
  const mendsAfter = async (ms, text) => {
    vi.advanceTimersByTime(ms);
    await put(world, 'a', text);
    await texts.sync();
    return texts.mends.length;
  };
  expect([await mendsAfter(0), await mendsAfter(29_999), await mendsAfter(1)]).toEqual([1, 1, 2]);
  expect([await mendsAfter(0, 'v2'), await mendsAfter(0)]).toEqual([2, 3]);
});

test('a failed sync keeps the copies and warns, and the next one misses nothing', async () => {
  const { world, texts } = await following('a');
  await put(world, 'b', 'v1');
  world.meanwhile = () => Promise.reject(new Error('down'));
  expect([await texts.sync(), texts.error?.message, texts.ids()]).toEqual([false, 'down', ['a']]);
  world.meanwhile = undefined;
  expect([await texts.sync(), texts.error, texts.ids()]).toEqual([true, undefined, ['a', 'b']]);
  expect(world.codes).toEqual(['CONTROL_STORAGE_FAILED']);
});

test('a page that arrives after closing is dropped without a warning', async () => {
  const { world, texts } = await following('a');
  await put(world, 'b', 'v1');
  world.meanwhile = () => texts.close();
  expect([await texts.sync(), texts.ids(), world.codes]).toEqual([false, ['a'], []]);
});
