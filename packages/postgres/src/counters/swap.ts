import { Buffer } from 'node:buffer';
import { nameOf, quoted } from '../names.js';
import { NOW, type Session } from '../session.js';

// The one statement that counts. Processes of several releases share the procedure, so a change needs a new name.

/** The ticket of a row that is wanted with no place in line. It sorts after every other. */
export const NO_TICKET = '~';

export interface Ask {
  readonly name: string;
  /** What the process takes the row's version to be. */
  readonly version: string;
  /** The group that is not written unless this row is as expected. 0 for none. */
  group: number;
  /** Set if the process wants to write the row, now or when its turn comes. Earlier tickets go first. */
  ticket: string | undefined;
  /** Empty bytes are no counter. */
  write: { readonly bytes: Uint8Array; readonly expiresAt: number } | undefined;
}

export interface Swap {
  /** Those with a `write` first, and then the others with a `ticket`. */
  readonly asks: readonly Ask[];
  readonly spentTurns: readonly string[];
  /** How long a place in line is kept. */
  readonly turnMs: number;
  /** The most bytes of long counters to send back. */
  readonly room: number;
  /** Nothing changes unless the server's time is within these. */
  readonly earliest: number;
  readonly latest: number;
}

/** Of a row that was not as expected, or could not be had. */
export interface Report {
  readonly version: string;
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
  readonly version: string;
  /** By the place of the ask. */
  readonly reports: ReadonlyMap<number, Report>;
}

type SentReport = [
  place: number,
  version: string,
  expiresAt: number,
  size: number,
  ahead: number,
  isLocked: boolean,
  base64: string | null,
];

export const turnName = (row: string, ticket: string): string => `${row} ${ticket}`;

export const procedureName = (table: string): string => `${table}_v1_swap`;

/**
 * A procedure, because it keeps its plans through PgBouncer, and can leave an isolation level that the app has set. It
 * waits for no row: one that is locked is skipped and reported, so that it holds up no other.
 */
export function swapProcedure(table: string): string {
  const counters = quoted(nameOf(table));
  return `CREATE OR REPLACE PROCEDURE ${quoted(procedureName(table))}(
  path text, names text[], versions xid[], groups int[], tickets text[],
  counters bytea, starts int[], sizes int[], expiries bigint[],
  spent_turns text[], turn_ms int, room int, earliest bigint, latest bigint, INOUT reply text
) LANGUAGE plpgsql AS $$
DECLARE
  writes int := cardinality(starts);
  moment bigint := ${NOW};
  places tid[];
  failed int[];
  reports text;
  version bigint;
BEGIN
  IF current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  -- Each lasts for this transaction. A plan that is made while the table is small must still use the index.
  reply := set_config('search_path', path, true) || set_config('lock_timeout', '500', true)
    || set_config('plan_cache_mode', 'force_generic_plan', true) || set_config('enable_seqscan', 'off', true);

  -- Only a row that exists can be locked. If another transaction is slow to insert one, the rest go one by one.
  IF '0' = ANY (versions[:writes]) THEN
    reply := set_config('lock_timeout', '5', true);
    FOR alone IN 0..writes LOOP
      BEGIN
        INSERT INTO ${counters} (name, counter, expires_at)
        SELECT asked.name, '', asked.expiry
        FROM unnest(names[:writes], versions[:writes], expiries) WITH ORDINALITY AS asked (name, version, expiry, n)
        WHERE asked.version = '0' AND alone IN (0, asked.n)
          AND (SELECT true FROM ${counters} stored WHERE stored.name = asked.name) IS NULL
        ORDER BY asked.name COLLATE "C" ON CONFLICT DO NOTHING;
        EXIT WHEN alone = 0;
      EXCEPTION WHEN lock_not_available THEN
        EXIT WHEN ${NOW} > moment + 25;
      END;
    END LOOP;
    reply := set_config('lock_timeout', '500', true);
  END IF;

  IF cardinality(spent_turns) > 0 THEN
    DELETE FROM ${counters} WHERE name = ANY (spent_turns);
  END IF;

  SELECT array_agg(place) FILTER (WHERE n <= writes), coalesce(array_agg(grp) FILTER (WHERE is_amiss), '{}'),
    string_agg(json_build_array(n - 1, present, expires_at, size, ahead, is_locked,
      CASE WHEN is_changed AND size > 0 AND (size <= 256 OR sent <= room) THEN encode(counter, 'base64') END
    )::text, ',') FILTER (WHERE is_amiss)
  INTO places, failed, reports
  FROM (
    SELECT *, is_changed OR is_locked OR ahead > 0 AS is_amiss, sum(size) FILTER (WHERE is_changed) OVER so_far AS sent
    FROM (
      SELECT asked.n, asked.grp, stored.place, stored.counter, coalesce(stored.expires_at, 0) AS expires_at,
        seen.present, seen.size, seen.ahead, seen.present <> asked.version AS is_changed,
        CASE WHEN asked.ticket IS NULL OR seen.present <> asked.version OR seen.ahead > 0 THEN false
          WHEN stored.place IS NULL THEN asked.n <= writes
          ELSE NOT EXISTS (
            SELECT FROM ${counters} own WHERE own.ctid = stored.place AND own.xmin = stored.writer
            FOR NO KEY UPDATE SKIP LOCKED
          ) END AS is_locked
      FROM unnest(names, versions, groups, tickets) WITH ORDINALITY AS asked (name, version, grp, ticket, n)
      LEFT JOIN LATERAL (
        SELECT ctid AS place, xmin AS writer, counter, expires_at, counter <> '' AND expires_at > moment AS is_live
        FROM ${counters} WHERE name = asked.name LIMIT 1
      ) stored ON true
      CROSS JOIN LATERAL (
        SELECT CASE WHEN stored.is_live THEN stored.writer ELSE '0' END AS present,
          CASE WHEN stored.is_live THEN length(stored.counter) ELSE 0 END AS size,
          CASE WHEN asked.ticket IS NULL THEN 0 ELSE (
            SELECT count(*) FILTER (WHERE turn.expires_at > moment) FROM ${counters} turn
            WHERE turn.name > asked.name || ' ' AND turn.name < asked.name || ' ' || asked.ticket
          ) END AS ahead
        OFFSET 0
      ) seen
      OFFSET 0
    ) looked WINDOW so_far AS (ROWS UNBOUNDED PRECEDING)
  ) judged;

  IF writes > 0 THEN
    UPDATE ${counters} stored SET counter = substr(counters, asked.start, asked.size), expires_at = asked.expiry
    FROM unnest(places, groups[:writes], starts, sizes, expiries) AS asked (place, grp, start, size, expiry)
    WHERE stored.ctid = asked.place AND asked.grp <> ALL (failed);
    IF FOUND THEN version := txid_current() % 4294967296; END IF;
  END IF;
  IF version IS NULL THEN reply := set_config('synchronous_commit', 'off', true); END IF;

  -- What is wanted and was not written keeps the process's place in line, as an empty row beside the counter's.
  IF '${NO_TICKET}' <> ANY (tickets) THEN
    INSERT INTO ${counters} (name, counter, expires_at)
    SELECT asked.name || ' ' || asked.ticket, '', moment + turn_ms
    FROM unnest(names, groups, tickets) AS asked (name, grp, ticket)
    WHERE asked.ticket <> '${NO_TICKET}' AND (asked.grp = 0 OR asked.grp = ANY (failed)) ON CONFLICT DO NOTHING;
  END IF;

  moment := ${NOW};
  IF moment < earliest OR moment >= latest THEN ROLLBACK; END IF;
  reply := '[' || moment || ',' || coalesce(version, 0) || ',[' || coalesce(reports, '') || ']]';
END $$;
`;
}

/** For numbers and printable ASCII, which JSON and an array constant quote alike. */
const arrayOf = (items: readonly (string | number)[]): string => `{${JSON.stringify(items).slice(1, -1)}}`;

export async function swap(session: Session, table: string, question: Swap): Promise<Reply> {
  const { asks, spentTurns, turnMs, room, earliest, latest } = question;
  const writes = asks.flatMap(({ write }) => write ?? []);
  let end = 1;
  const starts = writes.map(({ bytes }) => {
    end += bytes.length;
    return end - bytes.length;
  });
  const procedure = `${session.schema}.${quoted(procedureName(nameOf(table)))}`;
  const rows = await session.run(`CALL ${procedure}($1,$2,$3,$4,$5,$6,$7,$8,$9,$10,$11,$12,$13,$14,NULL)`, [
    session.path,
    arrayOf(asks.map(({ name }) => name)),
    arrayOf(asks.map(({ version }) => version)),
    arrayOf(asks.map(({ group }) => group)),
    arrayOf(asks.flatMap(({ ticket }) => ticket ?? [])),
    Buffer.concat(writes.map(({ bytes }) => bytes)),
    arrayOf(starts),
    arrayOf(writes.map(({ bytes }) => bytes.length)),
    arrayOf(writes.map(({ expiresAt }) => expiresAt)),
    arrayOf(spentTurns),
    turnMs,
    room,
    earliest,
    latest,
  ]);
  const [serverTime, version, sent] = JSON.parse(rows[0]?.[0] as string) as [number, number, SentReport[]];
  const reports = new Map<number, Report>();
  for (const [place, present, expiresAt, size, ahead, isLocked, base64] of sent) {
    // A copy, since a small Buffer keeps a whole slab of memory alive.
    const bytes = base64 === null ? undefined : new Uint8Array(Buffer.from(base64, 'base64'));
    reports.set(place, { version: present, expiresAt, size, ahead, isLocked, bytes });
  }
  return { serverTime, isLate: serverTime < earliest || serverTime >= latest, version: String(version), reports };
}
