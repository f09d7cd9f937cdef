import type { Sql } from '@headgate/core/internal';
import type { Ledger, Row, Swap } from './storage.js';
import { checksumOf } from './storage.js';

/** One transaction. Failures are `StorageError`s. */
export type Transact = <Result>(mode: 'read' | 'write', work: (sql: Sql) => Result) => Promise<Result>;

const ENTRIES = 'headgate_entries_v1';
const LISTS = 'headgate_lists_v1';
const ROWS = `SELECT id AS id, body AS text, place AS place FROM ${ENTRIES} WHERE list = ?`;

/**
 * The rows of one name in the table of entries. As a ledger, it also has a head row in the table of lists. The methods
 * that take `sql` are steps of a transaction.
 */
export class SqliteList implements Ledger {
  constructor(
    private readonly transact: Transact,
    private readonly name: string,
  ) {}

  get(id: string): Promise<string | undefined> {
    return this.transact('read', (sql) => this.textOf(sql, id));
  }

  swap(swaps: readonly Swap[]): Promise<boolean[]> {
    return this.transact('write', (sql) => {
      const matches = swaps.map(({ id, expected }) => this.textOf(sql, id) === expected);
      const made = swaps.filter((_, i) => matches[i]);
      if (made.length > 0) this.replace(sql, made);
      return matches;
    });
  }

  after(place: number, count: number): ReturnType<Ledger['after']> {
    return this.transact('read', (sql) => ({
      rows: this.rowsWhere(sql, 'place > ? ORDER BY place LIMIT ?', place, count),
      total: this.head(sql).total,
    }));
  }

  before(place: number, count: number): Promise<Row[]> {
    return this.transact('read', (sql) => this.rowsWhere(sql, 'place < ? ORDER BY place DESC LIMIT ?', place, count));
  }

  textOf(sql: Sql, id: string): string | undefined {
    return this.rowsWhere(sql, 'id = ?', id)[0]?.text;
  }

  /** Makes swaps that were found as expected. Places follow the clock, so they rise after lost data too. */
  replace(sql: Sql, swaps: readonly Swap[]): void {
    let { lastPlace, total } = this.head(sql);
    lastPlace = Math.max(lastPlace, Date.now());
    for (const { id, expected, text } of swaps) {
      total += checksumOf(text) - checksumOf(expected);
      if (text === undefined) this.remove(sql, id);
      else this.put(sql, { id, text, place: ++lastPlace });
    }
    sql.run(`REPLACE INTO ${LISTS} VALUES (?, ?, ?)`, this.name, lastPlace, total);
  }

  /** This and the next two leave the head row alone. */
  put(sql: Sql, { id, text, place }: Row): void {
    sql.run(`REPLACE INTO ${ENTRIES} VALUES (?, ?, ?, ?)`, this.name, id, place, text);
  }

  /** Whether it was there. */
  remove(sql: Sql, id: string): boolean {
    return sql.all(`DELETE FROM ${ENTRIES} WHERE list = ? AND id = ? RETURNING id`, this.name, id).length > 0;
  }

  keepNewest(sql: Sql, count: number): void {
    const newestToGo = `SELECT place FROM ${ENTRIES} WHERE list = ? ORDER BY place DESC LIMIT 1 OFFSET ?`;
    sql.run(`DELETE FROM ${ENTRIES} WHERE list = ? AND place <= (${newestToGo})`, this.name, this.name, count);
  }

  private rowsWhere(sql: Sql, condition: string, ...values: (string | number)[]): Row[] {
    const rows = sql.all<Row>(`${ROWS} AND ${condition}`, this.name, ...values);
    return rows.map(({ id, text, place }) => ({ id, text, place: Number(place) }));
  }

  private head(sql: Sql): { lastPlace: number; total: number } {
    const select = `SELECT last_place AS lastPlace, total AS total FROM ${LISTS} WHERE list = ?`;
    const [head] = sql.all<{ lastPlace: number; total: number }>(select, this.name);
    return { lastPlace: Number(head?.lastPlace ?? 0), total: Number(head?.total ?? 0) };
  }
}
