import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { startPostgres } from '../tests/support/postgres-server.mjs';
import { startValkey } from '../tests/support/valkey-server.mjs';
import { race } from './race.mjs';
import { table, times } from './report.mjs';

const SIZES = {
  usual: { clients: 10_000, inFlight: 128, hosts: 1000 },
  large: { clients: 100_000, inFlight: 1280, hosts: 10_000 },
};
const WAYS = ['check', 'consume', 'wait', 'Hono'];

const [postgres, valkey] = [await startPostgres({ fsync: 'on' }), await startValkey()];
const folder = mkdtempSync(path.join(tmpdir(), 'headgate-'));
const SOURCES = {
  Memory: () => undefined,
  ...(process.getBuiltinModule?.('node:sqlite') && { SQLite: (name) => path.join(folder, name) }),
  Postgres: (name) => ({ url: postgres.url, table: name }),
  Valkey: (name) => ({ url: valkey.url, prefix: name }),
};

try {
  const rows = [];
  for (const [store, sourceOf] of Object.entries(SOURCES)) {
    const settingsOf = (size) => ({ kind: store.toLowerCase(), source: sourceOf(size), ...SIZES[size] });
    const contenders = { usual: settingsOf('usual'), large: settingsOf('large') };
    const { usual, large } = await race('sizes.mjs', contenders, { heats: 1, rounds: 7, warmUps: 2 });
    const cell = (way) => `${usual[way].toFixed(1)} µs, ${times(large.against('usual', way))}`;
    rows.push([store, ...WAYS.map(cell)]);
  }
  table('A decision at the usual size, and its multiple at ten times that', ['', ...WAYS], rows);
} finally {
  await Promise.all([postgres.stop(), valkey.stop()]);
  rmSync(folder, { recursive: true });
}
