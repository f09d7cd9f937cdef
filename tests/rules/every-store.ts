import { postgresStore } from '@headgate/postgres';
import { beforeAll, describe } from 'vitest';
import { freshTable, serverOnDemand } from '../postgres/rig.ts';
import { DRIVER, freshFile } from '../sqlite/files.ts';
import { STORES } from '../support/stores.ts';
import { rig } from './rig.ts';

const postgresUrl = serverOnDemand();

/** As `onEachStore`, with the stores that lock rows too. */
export function onEveryStore(tests) {
  let url = '';
  const stores = {
    ...STORES,
    postgres: () => postgresStore({ url, table: freshTable() }),
    ...(DRIVER && { sqlite: () => DRIVER.storeAt(freshFile()) }),
  };
  describe.each(Object.entries(stores))('%s', (name, emptyStore) => {
    beforeAll(async () => {
      if (name === 'postgres') url = await postgresUrl();
    });
    tests({ emptyStore, oneRule: (rule, options) => rig({ ...options, rules: [{ id: 'r', ...rule }] }, emptyStore) });
  });
}

/** The store behind a switch, `isDown`. `takes` counts those calls. */
export function failing(store) {
  const through =
    (method) =>
    async (...args) => {
      if (outer.isDown) throw new Error('store down');
      if (method === 'take') outer.takes++;
      return store[method](...args);
    };
  const outer = {
    isDown: false,
    takes: 0,
    take: through('take'),
    amend: through('amend'),
    open: (host) => store.open?.(host),
    close: () => store.close?.(),
  };
  return outer;
}
