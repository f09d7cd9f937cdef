import { startPostgres } from '../tests/support/postgres-server.mjs';
import * as choice from './choice.mjs';
import { each, race } from './race.mjs';
import { table, times, whole } from './report.mjs';
import { SET_UPS } from './set-ups.mjs';

const PEER = 'rate-limiter-flexible';
// Commits wait for the disk, as they do on a server with default settings.
const server = await startPostgres({ fsync: 'on' });

const runs = choice.only?.map((setUp) => [setUp, choice.inFlight, choice.processes]) ?? [
  ['simplest', 128],
  ['three-rules', 128],
  ['simplest', 1],
  ['simplest', 32, 4],
];

try {
  const rows = [];
  for (const [setUp, inFlight, processes] of runs) {
    const settings = { url: server.url, setUp, inFlight, processes, clients: choice.clients };
    const { Headgate: ours, [PEER]: theirs } = await race('postgres.mjs', each(['Headgate', PEER], settings));
    rows.push([
      `${SET_UPS[setUp].title}, ${processes > 1 ? `${processes} processes with ` : ''}${inFlight} in flight`,
      `${whole(ours.perSecond)} (${times(ours.against(PEER, 'perSecond'))})`,
      whole(theirs.perSecond),
    ]);
  }
  table(`On Postgres, ${whole(choice.clients)} clients`, ['Decisions a second', 'Awaited `check`', PEER], rows);
} finally {
  await server.stop();
}
