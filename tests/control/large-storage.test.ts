import { readSettings } from '@headgate/valkey/internal';
import { Redis } from 'ioredis';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { checksumOf } from '../../packages/control/src/storage/storage.ts';
import { valkeyStorage } from '../../packages/control/src/storage/valkey.ts';
import { freshPrefix } from '../support/stores.ts';
import { startValkey } from '../support/valkey-server.mjs';

// A server of its own, so that its statistics are this file's.
const server = await startValkey();
const admin = new Redis(server.url);
afterAll(() => Promise.all([admin.disconnect(), server.stop()]));

const ROWS = 5000;
const commandCount = async () => Number(/total_commands_processed:(\d+)/.exec(await admin.info('stats'))[1]);
const range = (length, make) => Array.from({ length }, (_, i) => make(i));

/** `most` has the most commands and reply bytes of any one script. `afterCall` is awaited after each. */
function open(client = admin) {
  const prefix = freshPrefix();
  const watch = { most: { commands: 0, bytes: 0 }, calls: 0, afterCall: async () => {} };
  async function send(words) {
    const before = await commandCount();
    const reply = await client.call(...words);
    watch.most.commands = Math.max(watch.most.commands, (await commandCount()) - before);
    watch.most.bytes = Math.max(watch.most.bytes, JSON.stringify(reply).length);
    watch.calls++;
    await watch.afterCall();
    return reply;
  }
  return { storage: valkeyStorage(readSettings({ send, prefix })), root: `${prefix}:control:v1`, watch };
}

async function filledLedger(client) {
  const { storage, root, watch } = open(client);
  const ledger = storage.ledger('overrides');
  await ledger.swap(range(ROWS, (i) => ({ id: `id${i}`, expected: undefined, text: `text${i}` })));
  const [rows, order] = [`${root}:{overrides}:rows`, `${root}:{overrides}:order`];
  async function expectWhole() {
    const { total } = await ledger.after(0, 1);
    const { total: _, ...stored } = await admin.hgetall(rows);
    expect(total).toBe(Object.values(stored).reduce((sum, text) => sum + checksumOf(text), 0));
    const places = await admin.zrange(order, 0, -1, 'WITHSCORES');
    expect(places.filter((_, i) => i % 2 === 0).sort()).toEqual(Object.keys(stored).sort());
    expect(new Set(places).size).toBe(places.length);
    expect(await admin.exists(`${order}:rebuilding`)).toBe(0);
  }
  return { ledger, rows, order, watch, expectWhole };
}

test.each([
  ['the index is lost', ({ order }) => admin.del(order)],
  ['the rows are lost', ({ rows }) => admin.del(rows)],
  ['a row is deleted by hand', ({ rows }) => admin.hdel(rows, 'id7')],
  ['as many rows are deleted as one step clears', ({ rows }) => admin.hdel(rows, ...range(100, (i) => `id${i + 999}`))],
])('when %s, the index is rebuilt in small steps', async (_, harm) => {
  const it = await filledLedger();
  await harm(it);
  await it.expectWhole();
  expect(it.watch.most.commands).toBeLessThan(1000);
});

test('an index that is lost again half way is rebuilt from the start', async () => {
  const { order, watch, expectWhole } = await filledLedger();
  await admin.del(order);
  watch.calls = 0;
  watch.afterCall = async () => watch.calls === 10 && admin.del(order);
  await expectWhole();
});

test('writers and readers share a rebuild, also on a full server', async () => {
  const { ledger, order, expectWhole } = await filledLedger();
  await admin.del(order);
  const swap = (i) => ledger.swap([{ id: `id${i}`, expected: `text${i}`, text: i % 2 ? undefined : 'new' }]);
  expect((await Promise.all(range(4, swap))).flat()).toEqual([true, true, true, true]);
  await expectWhole();
  await admin.del(order);
  onTestFinished(() => admin.config('SET', 'maxmemory', '0'));
  await admin.config('SET', 'maxmemory', '1');
  await expectWhole();
});

test('a user without HSCAN still rebuilds the index', async () => {
  await admin.acl('SETUSER', 'earlier', 'on', '>secret', '~*', '+@all', '-hscan');
  const client = new Redis(server.url, { username: 'earlier', password: 'secret' });
  onTestFinished(() => client.disconnect());
  const { order, expectWhole } = await filledLedger(client);
  await admin.del(order);
  await expectWhole();
});

test('large documents, their history and proposals come in pages', async () => {
  const { storage, watch } = open();
  const { documents, proposals } = storage;
  const revisions = range(60, (i) => `{"revision":${i},"rules":"${'x'.repeat(100_000)}"}`);
  await documents.commit({ document: 'long', expected: undefined, revisions, keepRevisions: 100 });
  for (const [i, text] of revisions.entries())
    await documents.commit({ document: `d${i}`, expected: undefined, revisions: [text], keepRevisions: 2 });
  for (let i = 0; i < 600; i++) await proposals.set(`p${i}`, String(i).padEnd(10_000));

  expect(await documents.history('long', 57, 100)).toEqual(revisions.slice(0, 58).reverse());
  expect(await documents.history('long', Number.MAX_SAFE_INTEGER, 20)).toEqual(revisions.slice(40).reverse());
  const names = [];
  for (let page = { cursor: 0, hasMore: true }; page.hasMore; ) {
    page = await documents.changesSince(page.cursor);
    names.push(...page.texts.map(([name]) => name));
  }
  expect(names).toEqual(['long', ...range(60, (i) => `d${i}`)]);
  expect((await proposals.all()).map(Number).sort((a, b) => a - b)).toEqual(range(600, (i) => i));
  expect(watch.most.bytes).toBeLessThan(1_000_000);
});

test('the figures of many rules are written and read in parts', async () => {
  const { storage, watch } = open();
  const bucket = { counts: new Map(range(ROWS, (i) => [`r${i} passed`, i])), refusals: new Map([['r1 ada', 3]]) };
  const empty = { counts: new Map(), refusals: new Map() };
  const buckets = [...'abd'].map((name) => ({ name, lifeMs: 60_000 }));
  await storage.traffic.add('platform', buckets, bucket);
  expect(await storage.traffic.read('platform', [...'abcde'])).toEqual([bucket, bucket, empty, bucket, empty]);
  expect(watch.most.commands).toBeLessThan(2000);
  expect(watch.most.bytes).toBeLessThan(100_000);
});
