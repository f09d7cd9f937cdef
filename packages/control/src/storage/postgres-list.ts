import { type Row as Columns, literal, NOW, quoted, type Session, textArray } from '@headgate/postgres/internal';
import type { Ledger, Row, Swap } from './storage.js';
import { checksumOf } from './storage.js';

/** A table of the stored format, and the ways to use it. Failures are `StorageError`s. */
export interface Access {
  /** With no schema. */
  readonly table: string;
  /** One round trip, and one transaction. */
  run(sql: string): Promise<Columns[]>;
  /** `work` begins and ends a transaction. It may be run again, if nothing was written. */
  use<Result>(work: (session: Session) => Promise<Result>): Promise<Result>;
}

/** The rows of one name in the table of entries. As a ledger, it also has a head row in the table of lists. */
export class PostgresList implements Ledger {
  private readonly entries: string;
  private readonly heads: string;
  private readonly list: string;

  constructor(
    private readonly access: Access,
    name: string,
  ) {
    this.entries = quoted(`${access.table}_v1_entries`);
    this.heads = quoted(`${access.table}_v1_lists`);
    this.list = literal(name);
  }

  /** For a statement's `FROM`, which more conditions may follow. */
  get rows(): string {
    return `${this.entries} WHERE list = ${this.list}`;
  }

  async get(id: string): Promise<string | undefined> {
    return (await this.access.run(`SELECT body FROM ${this.rows} AND id = ${literal(id)};`))[0]?.[0];
  }

  async swap(swaps: readonly Swap[]): Promise<boolean[]> {
    return this.access.use(async (session) => {
      const matches = await this.lockAndCompare(session, swaps);
      await session.run(`${this.replacing(swaps.filter((_, i) => matches[i]))} COMMIT`);
      return matches;
    });
  }

  async after(place: number, count: number): Promise<{ rows: Row[]; total: number }> {
    // One statement, so that the total is of the same moment as the rows.
    const [head, ...rows] = await this.access.run(`SELECT id, body, place::text FROM (
      SELECT '' AS id, coalesce((SELECT total FROM ${this.heads} WHERE list = ${this.list}), 0)::text AS body, -1 AS place
      UNION ALL (SELECT id, body, place FROM ${this.rows} AND place > ${place} ORDER BY place LIMIT ${count})
    ) page ORDER BY page.place;`);
    return { rows: rows.map(rowOf), total: Number(head?.[1]) };
  }

  async before(place: number, count: number): Promise<Row[]> {
    const page = `${this.rows} AND place < ${place} ORDER BY place DESC LIMIT ${count}`;
    return (await this.access.run(`SELECT id, body, place::text AS at FROM ${page};`)).map(rowOf);
  }

  /** Begins a transaction that holds the head row, so that places become visible in their order. */
  async lockAndCompare(session: Session, swaps: readonly Swap[]): Promise<boolean[]> {
    const found = await session.begin(`
      INSERT INTO ${this.heads} VALUES (${this.list}, 0, 0) ON CONFLICT (list) DO UPDATE SET total = 0 WHERE false;
      SELECT id, body FROM ${this.rows} AND ${isAmong(swaps)}`);
    const texts = new Map(found as [string, string][]);
    return swaps.map(({ id, expected }) => texts.get(id) === expected);
  }

  /**
   * SQL for swaps that `lockAndCompare` found as expected. Places follow the clock, so they rise after lost data too.
   */
  replacing(swaps: readonly Swap[]): string {
    if (swaps.length === 0) return '';
    const change = swaps.reduce((sum, { expected, text }) => sum + checksumOf(text) - checksumOf(expected), 0);
    const lastPlace = `(SELECT last_place FROM ${this.heads} WHERE list = ${this.list})`;
    const written = swaps.flatMap(({ id, text }) => (text === undefined ? [] : { id, text }));
    return `UPDATE ${this.heads} SET total = total + ${change}, last_place = greatest(last_place, ${NOW}) + ${swaps.length}
      WHERE list = ${this.list};
      DELETE FROM ${this.rows} AND ${isAmong(swaps)};
      ${this.putting(
        written.map((row, i) => ({ ...row, place: i + 1 - written.length })),
        lastPlace,
      )}`;
  }

  /** SQL that writes rows and leaves the head row alone. `base` is an expression that is added to their places. */
  putting(rows: readonly Row[], base = '0'): string {
    if (rows.length === 0) return '';
    const columns = [rows.map(({ id }) => id), rows.map(({ place }) => String(place)), rows.map(({ text }) => text)];
    return `INSERT INTO ${this.entries} (list, id, place, body)
      SELECT ${this.list}, id, ${base} + place::bigint, body FROM unnest(${columns.map(textArray)}) AS given (id, place, body)
      ON CONFLICT (list, id) DO UPDATE SET place = excluded.place, body = excluded.body;`;
  }
}

const rowOf = ([id, text, place]: Columns): Row => ({ id: id as string, text: text as string, place: Number(place) });

const isAmong = (swaps: readonly Swap[]): string => `id = ANY (${textArray(swaps.map(({ id }) => id))})`;
