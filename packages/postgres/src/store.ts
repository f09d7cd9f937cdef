import { Refusals } from '@headgate/core/internal';
import type { Store, StoreHost, Verdict } from '@headgate/core/store';
import { BlockZones, NO_ZONES } from './counters/block-zones.js';
import { ZonesInUse } from './counters/exchange.js';
import { Lanes } from './counters/lanes.js';
import { swap } from './counters/swap.js';
import { Database } from './database.js';
import { nameOf, quoted } from './names.js';
import type { Settings } from './options.js';
import { resetRules } from './reset-rules.js';
import { COUNTERS } from './schema.js';
import { Sweeper } from './sweeper.js';

/** A registered symbol, so that the CommonJS and ES module builds know each other's stores. */
export const SETTINGS = Symbol.for('headgate.postgres.settings');

/** What a store has from a limiter's opening of it until its closing. */
interface Opened {
  readonly database: Database;
  readonly sweeper: Sweeper;
  readonly lanes: Lanes;
}

const isBlocked = ({ blockedUntil }: Verdict): boolean => blockedUntil !== undefined;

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
  return { database, sweeper, lanes };
}

export function storeOn(settings: Settings): Store {
  const refusals = new Refusals();
  const blockZones = new BlockZones();
  let parts: Opened | undefined;
  let isWanted = false;
  const opened = (): Opened => {
    if (!parts) throw new Error('the Postgres store is closed');
    return parts;
  };
  const store: Store = {
    take(checks, mode, now, deadline) {
      const question = { checks, mode, now };
      const remembered = refusals.recall(question);
      if (remembered) return remembered;
      const askedAt = performance.now();
      const ask = (): Promise<Verdict[]> => {
        const emptyZones = blockZones.emptyAmong(checks);
        const asked = checks.slice(0, checks.length - emptyZones.length);
        const onVerdicts = (verdicts: Verdict[]): Verdict[] => {
          // A block that an earlier release began is in its counter alone, until a request brings the companion.
          if (verdicts.some(isBlocked)) for (const zone of emptyZones) blockZones.markInUse(zone);
          refusals.note(question, verdicts, askedAt);
          return verdicts;
        };
        const onError = (error: unknown): Promise<Verdict[]> => {
          if (!(error instanceof ZonesInUse)) throw error;
          for (const zone of emptyZones) if (error.zones.includes(zone)) blockZones.markInUse(zone);
          return ask();
        };
        const { lanes } = opened();
        return lanes
          .call(asked, emptyZones, deadline, (counters) => counters.take(asked, mode, now))
          .then(onVerdicts, onError);
      };
      return ask();
    },
    amend(amendments, now, deadline) {
      const checks = amendments.map(({ check }) => check);
      const amend = () =>
        opened().lanes.call(checks, NO_ZONES, deadline, (counters) => counters.amend(amendments, now));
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
      refusals.clear();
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
