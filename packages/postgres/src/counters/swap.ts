import { Buffer } from 'node:buffer';
import { nameOf, quoted } from '../names.js';
import { NOW, type Session } from '../session.js';
import type { Ask } from './rows.js';

// The one statement that counts. Processes of several releases share the procedure, so a change needs a new name.

/** The ticket of a row that is wanted with no place in line. It sorts after every other. */
export const NO_TICKET = '~';

/** What a reply's counters may come to, beside those that the process knows to be long and has made room for. */
const SPARE_BYTES = 64 * 1024;
const SHORT_BYTES = 256;
const PARAMETERS = Array.from({ length: 16 }, (_, i) => `$${i + 1}`).join();
const REPLY_HEAD_BYTES = 16;
const REPORT_HEAD_BYTES = 24;

export interface Swap {
  /** Those with a `write` first, and then the others with a `ticket`. */
  readonly asks: readonly Ask[];
  /** No guess is written if one of these has a row. */
  readonly emptyZones: readonly string[];
  readonly spentTurns: readonly string[];
  /** How long a place in line is kept. */
  readonly turnMs: number;
  /** Nothing changes unless the server's time is within these. */
  readonly earliest: number;
  readonly latest: number;
}

/** Of a row that was not as expected, or could not be had. */
export interface Report {
  readonly ask: Ask;
  readonly version: number;
  readonly expiresAt: number;
  readonly size: number;
  readonly ahead: number;
  readonly isLocked: boolean;
  /** Undefined if the version is the expected one, or there is no counter, or no room for it. */
  readonly bytes: Uint8Array | undefined;
}

export interface Reply {
  readonly serverTime: number;
  /** Whether the time was out of bounds. */
  readonly isLate: boolean;
  /** The version of the rows that were written: those of every group with no report. */
  readonly version: number;
  /** Those of the `emptyZones` that have a row. */
  readonly usedZones: readonly string[];
  readonly reports: readonly Report[];
}

export const turnName = (row: string, ticket: string): string => `${row} ${ticket}`;

const procedureName = (table: string): string => `${table}_v1_swap`;

/**
 * A procedure, because it keeps its plans through PgBouncer, and can leave an isolation level that the app has set. It
 * waits for no row: one that is locked is skipped and reported, so that it holds up no other.
 */
export function swapProcedure(table: string): string {
  const counters = quoted(nameOf(table));
  return `CREATE OR REPLACE PROCEDURE ${quoted(procedureName(table))}(
  path text, room int, names text[], counters bytea,
  versions xid[], groups int[], tickets text[], starts int[], sizes int[], expiries bigint[], long int[],
  empty_zones text[], spent_turns text[], turn_ms int, earliest bigint, latest bigint, INOUT reply text
) LANGUAGE plpgsql AS $$
DECLARE
  writes int := cardinality(starts);
  moment bigint := ${NOW};
  upto int;
  places tid[];
  failed int[];
  reports bytea;
  written bigint;
  used_zones int[];
BEGIN
  IF current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  -- Each lasts for this transaction. A plan that is made while the table is small must still use the index.
  reply := set_config('search_path', path, true) || set_config('lock_timeout', '500', true)
    || set_config('plan_cache_mode', 'force_generic_plan', true) || set_config('enable_seqscan', 'off', true)
    || set_config('enable_bitmapscan', 'off', true);

  -- Only a row that exists can be locked. If another transaction is slow to insert one, the rest go one by one.
  IF '0' = ANY (versions[:writes]) THEN
    reply := set_config('lock_timeout', '5', true);
    FOR alone IN 0..writes LOOP
      CONTINUE WHEN alone > 0 AND versions[alone] <> '0';
      upto := coalesce(nullif(alone, 0), writes);
      BEGIN
        INSERT INTO ${counters} (name, counter, expires_at)
        SELECT asked.name, '', asked.expiry
        FROM unnest(names[alone:upto], versions[alone:upto], expiries[alone:upto]) AS asked (name, version, expiry)
        WHERE asked.version = '0' AND (SELECT true FROM ${counters} stored WHERE stored.name = asked.name) IS NULL
        ORDER BY asked.name COLLATE "C" ON CONFLICT DO NOTHING;
        EXIT WHEN alone = 0;
      EXCEPTION WHEN lock_not_available THEN NULL;
      END;
      EXIT WHEN alone > 0 AND ${NOW} > moment + 30;
    END LOOP;
    reply := set_config('lock_timeout', '500', true);
  END IF;

  IF cardinality(spent_turns) > 0 THEN
    DELETE FROM ${counters} WHERE name = ANY (spent_turns);
  END IF;

  -- "ahead" is how many processes are before this one in line, or -1 if the row is locked.
  SELECT array_agg(place) FILTER (WHERE n <= writes),
    coalesce(array_agg(grp) FILTER (WHERE present <> expected OR ahead <> 0), '{}'),
    string_agg(
      int4send(n::int - 1) || xidsend(present) || int4send(ahead::int) || int4send(length(counter))
      || int8send(coalesce(expires_at, 0))
      || CASE WHEN present <> expected AND (length(counter) <= room OR n - 1 = ANY (long)) THEN counter ELSE '' END,
      '') FILTER (WHERE present <> expected OR ahead <> 0),
    ARRAY(SELECT n FROM unnest(empty_zones) WITH ORDINALITY AS zone (name, n) WHERE (
      SELECT true FROM ${counters} WHERE name > zone.name || ' ' AND name < zone.name || '!' LIMIT 1
    ))
  INTO places, failed, reports, used_zones
  FROM (
    SELECT asked.n, asked.grp, asked.expected, stored.place, stored.expires_at, coalesce(stored.version, '0') AS present,
      CASE WHEN stored.version <> '0' THEN stored.counter ELSE '' END AS counter,
      CASE WHEN asked.ticket IS NULL OR asked.ticket = '${NO_TICKET}' AND stored.version <> asked.expected THEN 0 ELSE coalesce(
        nullif((
          SELECT count(*) FILTER (WHERE turn.expires_at > moment) FROM ${counters} turn
          WHERE turn.name > asked.name || ' ' AND turn.name < asked.name || ' ' || asked.ticket
        ), 0),
        CASE WHEN coalesce(stored.version, '0') <> asked.expected OR stored.place IS NULL AND asked.n > writes THEN 0 END,
        (SELECT 0 FROM ${counters} WHERE ctid = stored.place AND xmin = stored.writer AND name || '' = asked.name
          FOR NO KEY UPDATE SKIP LOCKED),
        -1
      ) END AS ahead
    FROM unnest(names, versions, groups, tickets) WITH ORDINALITY AS asked (name, expected, grp, ticket, n)
    LEFT JOIN LATERAL (
      SELECT ctid AS place, xmin AS writer, counter, expires_at,
        CASE WHEN counter <> '' AND expires_at > moment THEN xmin ELSE '0' END AS version
      FROM ${counters} WHERE name = asked.name OFFSET 0
    ) stored ON true
    OFFSET 0
  ) seen;

  IF cardinality(used_zones) > 0 THEN
    failed := failed || ARRAY(SELECT grp FROM unnest(groups) grp WHERE grp < 0);
  END IF;

  -- A ctid is unique only within a partition. The names are compared in a way that no index serves, to keep the plan.
  IF writes > 0 THEN
    UPDATE ${counters} stored SET counter = substr(counters, asked.start, asked.size), expires_at = asked.expiry
    FROM unnest(places, names[:writes], groups[:writes], starts, sizes, expiries) AS asked (place, name, grp, start, size, expiry)
    WHERE stored.ctid = asked.place AND stored.name || '' = asked.name AND asked.grp <> ALL (failed);
    IF FOUND THEN written := txid_current() % 4294967296; END IF;
  END IF;
  IF written IS NULL THEN reply := set_config('synchronous_commit', 'off', true); END IF;

  -- What is wanted and was not written keeps the process's place in line, as an empty row beside the counter's.
  IF '${NO_TICKET}' <> ANY (tickets) THEN
    INSERT INTO ${counters} (name, counter, expires_at)
    SELECT asked.name || ' ' || asked.ticket, '', moment + turn_ms
    FROM unnest(names, groups, tickets) AS asked (name, grp, ticket)
    WHERE asked.ticket <> '${NO_TICKET}' AND (asked.grp = 0 OR asked.grp = ANY (failed)) ON CONFLICT DO NOTHING;
  END IF;

  moment := ${NOW};
  IF moment < earliest OR moment >= latest THEN ROLLBACK; END IF;
  reply := encode(int8send(moment) || int8send(coalesce(written, 0)) || coalesce(reports, ''), 'hex')
    || ' ' || array_to_string(used_zones, ' ');
END $$;
`;
}

/** For printable ASCII, which JSON and an array constant quote alike. */
const textsOf = (texts: readonly string[]): string => `{${JSON.stringify(texts).slice(1, -1)}}`;

export async function swap(session: Session, table: string, question: Swap): Promise<Reply> {
  const { asks, emptyZones, spentTurns, turnMs, earliest, latest } = question;
  const procedure = `${session.schema}.${quoted(procedureName(nameOf(table)))}`;
  const room = Math.max(SHORT_BYTES, Math.floor(SPARE_BYTES / (asks.length + 1)));
  const values = [
    session.path,
    room,
    ...columnsOf(asks),
    textsOf(emptyZones),
    textsOf(spentTurns),
    turnMs,
    earliest,
    latest,
  ];
  const rows = await session.run(`CALL ${procedure}(${PARAMETERS},NULL)`, values);
  const [hex = '', ...zonePlaces] = String(rows[0]?.[0]).split(' ');
  const decoded = Buffer.from(hex, 'hex');
  const reply = new DataView(decoded.buffer, decoded.byteOffset, decoded.length);
  const serverTime = int64At(reply, 0);
  const isLate = serverTime < earliest || serverTime >= latest;
  const usedZones = zonePlaces.flatMap((place) => emptyZones[Number(place) - 1] ?? []);
  return { serverTime, isLate, version: int64At(reply, 8), usedZones, reports: reportsIn(reply, asks, room) };
}

const int64At = (view: DataView, at: number): number => view.getInt32(at) * 2 ** 32 + view.getUint32(at + 4);

function reportsIn(reply: DataView, asks: readonly Ask[], room: number): Report[] {
  const all = new Uint8Array(reply.buffer, reply.byteOffset, reply.byteLength);
  const reports: Report[] = [];
  for (let at = REPLY_HEAD_BYTES; at < all.length; ) {
    const ask = asks[reply.getInt32(at)] as Ask;
    const version = reply.getUint32(at + 4);
    const ahead = reply.getInt32(at + 8);
    const size = reply.getInt32(at + 12);
    const expiresAt = int64At(reply, at + 16);
    at += REPORT_HEAD_BYTES;
    const isSent = version !== ask.row.version && size > 0 && (size <= room || ask.row.size > SHORT_BYTES);
    // A copy, or it would keep the whole reply alive.
    const bytes = isSent ? all.slice(at, at + size) : undefined;
    if (isSent) at += size;
    reports.push({ ask, version, expiresAt, size, ahead: Math.max(0, ahead), isLocked: ahead < 0, bytes });
  }
  return reports;
}

/** The procedure's arguments from `names` to `long`. */
function columnsOf(asks: readonly Ask[]): unknown[] {
  const names: string[] = [];
  const counters: Uint8Array[] = [];
  const tickets: string[] = [];
  const [versions, groups, starts, sizes, expiries, long]: Lists = [[], [], [], [], [], []];
  let end = 0;
  for (let i = 0; i < asks.length; i++) {
    const { row, group, ticket, write } = asks[i] as Ask;
    if (row.size > SHORT_BYTES) long.push(i);
    names.push(row.name);
    versions.push(row.version);
    groups.push(group?.number ?? 0);
    if (ticket !== undefined) tickets.push(ticket);
    if (write === undefined) continue;
    const size = write.bytes?.length ?? 0;
    if (write.bytes) counters.push(write.bytes);
    starts.push(end + 1);
    sizes.push(size);
    expiries.push(write.expiresAt);
    end += size;
  }
  const arrays = [versions, groups, tickets, starts, sizes, expiries, long].map((items) => `{${items}}`);
  return [textsOf(names), Buffer.concat(counters, end), ...arrays];
}

type Lists = [number[], number[], number[], number[], number[], number[]];
