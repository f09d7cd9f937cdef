import { toError } from '@headgate/core/internal';
import {
  CONTROL,
  Database,
  literal,
  nameOf,
  quoted,
  type Session,
  type Settings,
  Sweeper,
} from '@headgate/postgres/internal';
import { withDeadline } from '../timing.js';
import { type Access, PostgresList } from './postgres-list.js';
import { postgresTraffic } from './postgres-traffic.js';
import { type ListCommit, storageInLists } from './sql-format.js';
import { type Storage, StorageError, type Table } from './storage.js';

const TIMEOUT_MS = 4000;

export function postgresStorage(settings: Settings, warn: (code: string, message: string) => void): Storage {
  const table = nameOf(settings.table);
  const database = new Database(settings, CONTROL, warn);
  const access = accessTo(database, table);
  const sweeper = new Sweeper(database, quoted(`${table}_v1_traffic`), warn);
  return {
    kind: 'postgres',
    ...storageInLists(
      (name) => new PostgresList(access, name),
      (list) => postgresTable(access, list),
      (commit) => access.use((session) => commitIn(session, commit)),
    ),
    traffic: postgresTraffic(access, () => sweeper.wake()),
    async close() {
      sweeper.stop();
      database.lender.close();
    },
  };
}

/** Calls take turns, so that they need one of the app's connections. The wait for a turn counts towards the timeout. */
function accessTo(database: Database, table: string): Access {
  let lastTurn: Promise<unknown> = Promise.resolve();
  const use = async <Result>(work: (session: Session) => Promise<Result>): Promise<Result> => {
    const abandonment = new AbortController();
    const turn = lastTurn.then(() => database.use(abandonment.signal, work));
    lastTurn = turn.catch(() => {});
    try {
      return await withDeadline(TIMEOUT_MS, turn, () => new Error(`Postgres did not answer within ${TIMEOUT_MS} ms`));
    } catch (thrown) {
      abandonment.abort();
      throw new StorageError(toError(thrown).message);
    }
  };
  return { table, use, run: (sql) => use((session) => session.transact(sql)) };
}

async function commitIn(session: Session, commit: ListCommit<PostgresList>): Promise<boolean> {
  const { documents, proposals, history, swap, entries, keepRevisions, proposal } = commit;
  const [isAsExpected] = await documents.lockAndCompare(session, [swap]);
  if (!isAsExpected || (proposal !== undefined && (await session.run(deleting(proposals, proposal))).length === 0)) {
    await session.run('ROLLBACK');
    return false;
  }
  await session.run(`${documents.replacing([swap])} ${entries.map((entry) => history.putting([entry])).join(' ')}
    DELETE FROM ${history.rows} AND place <= (SELECT place FROM ${history.rows} ORDER BY place DESC OFFSET ${keepRevisions} LIMIT 1);
    COMMIT`);
  return true;
}

function postgresTable(access: Access, list: PostgresList): Table {
  return {
    get: (id) => list.get(id),
    all: async () => (await access.run(`SELECT body FROM ${list.rows};`)).flat(),
    set: async (id, text) => void (await access.run(list.putting([{ id, text, place: 0 }]))),
    delete: async (id) => (await access.run(deleting(list, id))).length > 0,
  };
}

const deleting = (list: PostgresList, id: string): string =>
  `DELETE FROM ${list.rows} AND id = ${literal(id)} RETURNING id;`;
