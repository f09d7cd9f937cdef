import { Refusals } from '@headgate/core/internal';
import type { Receipt, Store, StoreHost } from '@headgate/core/store';
import { BlockZones, NO_ZONES } from './counters/block-zones.js';
import { Lanes } from './counters/lanes.js';
import type { Job } from './counters/rows.js';
import { swap } from './counters/swap.js';
import { type StoreParts, Take } from './counters/take.js';
import { Database } from './database.js';
import { nameOf, quoted } from './names.js';
import type { Settings } from './options.js';
import { resetRules } from './reset-rules.js';
import { COUNTERS } from './schema.js';
import { Sweeper } from './sweeper.js';

/** A registered symbol, so that the CommonJS and ES module builds know each other's stores. */
export const SETTINGS = Symbol.for('headgate.postgres.settings');

/** What a store has from a limiter's opening of it until its closing. */
interface Opened extends StoreParts {
  readonly database: Database;
  readonly sweeper: Sweeper;
}

function open(settings: Settings, host: StoreHost): Opened {
  const warn = (code: string, message: string): void => host.warn(code, message);
  const database = new Database(settings, COUNTERS, warn);
  const sweeper = new Sweeper(database, quoted(nameOf(settings.table)), warn);
  const lanes = new Lanes({
    swap(question, abandoned) {
      if (question.asks[0]?.write) sweeper.wake();
      return database.use(abandoned, (session) => swap(session, settings.table, question));
    },
    mustConnect: () => database.lender.mustConnect(),
  });
  return { database, sweeper, lanes, blockZones: new BlockZones(), refusals: new Refusals() };
}

export function storeOn(settings: Settings): Store {
  let parts: Opened | undefined;
  let isWanted = false;
  const opened = (): Opened => {
    if (!parts) throw new Error('the Postgres store is closed');
    return parts;
  };
  const store: Store = {
    take(checks, mode, now, deadline) {
      const question = { checks, mode, now };
      const own = opened();
      return (
        own.refusals.recall(question) ??
        new Promise((resolve, reject) => new Take(question, deadline, own, resolve, reject).send())
      );
    },
    amend(amendments, now, deadline) {
      const asked = amendments.map(({ check }) => check);
      const apply: Job['apply'] = (counters) => counters.amend(amendments, now);
      const amend = () =>
        new Promise<Receipt[]>((resolve, reject) =>
          opened().lanes.call({ asked, emptyZones: NO_ZONES, apply, resolve, reject }, deadline),
        );
      return Refusals.during(amendments, now, amend);
    },
    async resetRules(names, deadline) {
      await resetRules(opened().database, settings.table, names, deadline).finally(Refusals.forgetAll);
    },
    now: () => parts?.lanes.now(),
    open(host) {
      isWanted = true;
      parts ??= open(settings, host);
    },
    async close() {
      isWanted = false;
      await parts?.lanes.idle();
      parts?.refusals.clear();
      // A limiter may have opened the store while the last calls were ending.
      if (isWanted) return;
      parts?.sweeper.stop();
      parts?.database.lender.close();
      parts = undefined;
    },
  };
  // Not enumerable, so that a logged store shows no password.
  return Object.defineProperty(store, SETTINGS, { value: settings });
}
