import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { startDistant } from '../tests/support/distant.mjs';
import { startFleet } from '../tests/support/fleet.mjs';
import { startPostgres } from '../tests/support/postgres-server.mjs';
import { startValkey } from '../tests/support/valkey-server.mjs';
import { table, times, whole } from './report.mjs';

const PROCESSES = 16;
const TRIP_MS = 20;
const OTHERS = { perSecond: 100 };
const BUSY = { perSecond: 400, client: 'busy' };
const RUN_MS = 4000;

const rule = (id, key, limit) => ({ id, key, limit, algorithm: 'fixed-window', window: '10000d' });
const SET_UPS = {
  'a limit of 100': [rule('few', 'header.client', 100)],
  'a limit that it does not reach': [rule('many', 'header.client', 1e9)],
};

async function measure(name, kind, source) {
  const rows = [];
  for (const [title, rules] of Object.entries(SET_UPS)) {
    const fleet = await startFleet({ processes: PROCESSES, kind, source, options: { rules } });
    try {
      await fleet.run([OTHERS], RUN_MS / 2);
      const [quiet] = (await fleet.run([OTHERS], RUN_MS)).streams;
      const { streams, failures } = await fleet.run([OTHERS, BUSY], RUN_MS);
      const [others, busy] = streams;
      rows.push([
        `${name}, ${title}`,
        `${quiet.medianMs.toFixed(1)} ms`,
        `${others.medianMs.toFixed(1)} ms (${times(others.medianMs / quiet.medianMs)})`,
        `${busy.medianMs.toFixed(1)} ms`,
        `${whole(busy.passed)} of ${whole(busy.sent)}`,
        whole(failures.length),
      ]);
    } finally {
      fleet.stop();
    }
  }
  return rows;
}

async function onServer(name, kind, server) {
  const relay = await startDistant(server.url, TRIP_MS);
  try {
    return await measure(name, kind, { url: relay.url });
  } finally {
    relay.stop();
    await server.stop();
  }
}

async function onSqlite() {
  const folder = mkdtempSync(path.join(tmpdir(), 'headgate-'));
  return measure('SQLite', 'sqlite', path.join(folder, 'limits.db')).finally(() => rmSync(folder, { recursive: true }));
}

table(
  `One client with ${BUSY.perSecond} requests a second, over ${PROCESSES} processes`,
  ['Median time', 'Other clients, without it', 'With it', 'That client', 'Its requests that passed', 'Failures'],
  [
    ...(await onServer('Postgres', 'postgres', await startPostgres({ fsync: 'on' }))),
    ...(await onServer('Valkey', 'valkey', await startValkey())),
    ...(process.getBuiltinModule?.('node:sqlite') ? await onSqlite() : []),
  ],
);
