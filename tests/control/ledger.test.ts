import { randomUUID } from 'node:crypto';
import { SQLITE_FILE } from '@headgate/core/internal';
import * as postgres from '@headgate/postgres/internal';
import { readSettings } from '@headgate/valkey/internal';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { memoryStorage } from '../../packages/control/src/storage/memory.ts';
import { postgresStorage } from '../../packages/control/src/storage/postgres.ts';
import { sqliteStorage } from '../../packages/control/src/storage/sqlite.ts';
import { checksumOf } from '../../packages/control/src/storage/storage.ts';
import { valkeyStorage } from '../../packages/control/src/storage/valkey.ts';
import { freshTable } from '../postgres/rig.ts';
import { DRIVER } from '../sqlite/files.ts';
import { postgresUrl } from './rig.ts';

describe.each([
  ['memory', memoryStorage],
  ...(DRIVER ? [['SQLite', () => sqliteStorage(DRIVER.storeAt(':memory:')[SQLITE_FILE])]] : []),
  ['Valkey', () => valkeyStorage(readSettings({ url: inject('valkeyUrl'), prefix: randomUUID() }))],
  ['Postgres', async () => postgresStorage(postgres.readSettings({ url: await postgresUrl(), table: freshTable() }))],
])('a ledger in %s', (_, open) => {
  async function filled(...ids) {
    const storage = await open();
    onTestFinished(() => storage.close());
    const ledger = storage.ledger('overrides');
    await ledger.swap(ids.map((id) => ({ id, expected: undefined, text: `${id}é` })));
    return { storage, ledger };
  }
  const idsOf = (rows) => rows.map(({ id }) => id).join('');

  test('makes only the swaps whose rows are as expected, and keeps the total', async () => {
    const { storage, ledger } = await filled('a', 'b', 'c');
    const made = await ledger.swap([
      { id: 'a', expected: 'aé', text: 'new' },
      { id: 'b', expected: undefined, text: 'lost' },
      { id: 'c', expected: 'cé', text: undefined },
      { id: 'd', expected: 'dé', text: 'lost' },
      { id: 'e', expected: undefined, text: undefined },
    ]);
    expect(made).toEqual([true, false, true, false, true]);
    expect(await Promise.all([...'abcd'].map((id) => ledger.get(id)))).toEqual(['new', 'bé', undefined, undefined]);
    expect(await storage.ledger('overrides').after(0, 10)).toMatchObject({
      rows: [{ text: 'bé' }, { text: 'new' }],
      total: checksumOf('new') + checksumOf('bé'),
    });
    expect(await storage.ledger('other').after(0, 10)).toEqual({ rows: [], total: 0 });
  });

  test('pages both ways, in the order of writing', async () => {
    const { ledger } = await filled(...'edcba');
    for (let count = 0; count < 8; count++) await ledger.swap([{ id: 'd', expected: 'dé', text: 'dé' }]);
    const { rows } = await ledger.after(0, 3);
    const newest = await ledger.before(Number.MAX_SAFE_INTEGER, 2);
    expect([idsOf(rows), idsOf((await ledger.after(rows[2].place, 3)).rows)]).toEqual(['ecb', 'ad']);
    expect([idsOf(newest), idsOf(await ledger.before(newest[1].place, 9))]).toEqual(['da', 'bce']);
    expect((await ledger.after(newest[0].place, 3)).rows).toEqual([]);
  });

  test('lets one of many writers of a row win', async () => {
    const { ledger } = await filled('a');
    const made = await Promise.all([...'vwxyz'].map((text) => ledger.swap([{ id: 'a', expected: 'aé', text }])));
    expect(made.flat().filter(Boolean)).toHaveLength(1);
  });
});
