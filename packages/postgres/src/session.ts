import type { PoolClient, QueryArrayResult } from 'pg';
import { identifier } from './names.js';

/** The server's time in whole epoch ms. Unlike `now()`, it moves during a transaction. */
export const NOW = 'floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint';

// Every setting lasts for one transaction, so none reaches the app's queries or PgBouncer's other clients. A server that
// waits for a lock does not notice that its client has left, and a client that froze would never free its own.
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL lock_timeout = 500; SET LOCAL idle_in_transaction_session_timeout = 2000;`;

export type Row = string[];

/** In place of the app's type parsers. */
const AS_TEXT = { getTypeParser: () => (text: string) => text };

export const codeOf = (error: unknown): unknown => (error as { code?: unknown } | undefined)?.code;

export const timedOut = (): Error => new Error('Postgres did not answer in time');

/** The errors with which a connection ended under a statement. */
const interruptions = new WeakSet<object>();

export const isInterruption = (error: unknown): boolean => interruptions.has(error as object);

/** By its code, since a server translates the severity. Errors of the socket and of pg have no severity at all. */
const endsConnection = (error: Error): boolean => !('severity' in error) || /^(08|57P)/.test(String(codeOf(error)));

/** Postgres has no NUL in text. Nothing stored has one, and an id that is looked up with one must find nothing. */
const ESCAPES: Record<string, string> = { "'": "''", '\\': '\\\\', $: '\\044', '\0': '\\001' };

/**
 * An SQL constant that means the same under any `standard_conforming_strings`, and cannot end a `$$` block around it.
 */
export const literal = (text: string): string => `E'${text.replace(/['\\$\0]/g, (it) => ESCAPES[it] as string)}'`;

/** One constant however many the texts are, so that `pg_stat_statements` takes such statements for one. */
export const textArray = (texts: readonly string[]): string =>
  `${literal(`{${texts.map((text) => `"${text.replace(/["\\]/g, '\\$&')}"`).join(',')}}`)}::text[]`;

/** One loan of a connection. */
export class Session {
  private client: PoolClient | undefined;
  /** Why the connection ended, if it did. */
  private failure: Error | undefined;
  /** Whether a transaction may be open. */
  private hasBegun = false;
  /** Where the tables are, quoted. */
  schema = '';

  private readonly onError = (error: Error): void => {
    this.failure ??= error;
  };
  private readonly onAbandoned = (): void => this.destroy();

  constructor(
    client: PoolClient,
    private readonly abandoned: AbortSignal,
    private readonly giveBack: (isSpoiled: boolean) => void,
  ) {
    this.client = client;
    // The pool stops listening while a client is on loan, and an error without a listener ends the process.
    client.on('error', this.onError);
    abandoned.addEventListener('abort', this.onAbandoned);
  }

  enter(schema: string): void {
    this.schema = identifier(schema);
  }

  /** The `search_path` that finds the tables. Unless it is named, the temporary schema comes first. */
  get path(): string {
    return `${this.schema}, pg_temp`;
  }

  /** Sends one statement with `values`, or any number without, in one round trip. Gives the rows that they returned. */
  async run(text: string, values?: unknown[]): Promise<Row[]> {
    if (!this.client) throw timedOut();
    try {
      if (this.failure) throw this.failure;
      const query = { text, ...(values && { values }), rowMode: 'array', types: AS_TEXT } as const;
      const results: QueryArrayResult<Row> | QueryArrayResult<Row>[] = await this.client.query(query);
      return Array.isArray(results) ? results.flatMap(({ rows }) => rows) : results.rows;
    } catch (error) {
      if (endsConnection(error as Error)) interruptions.add(error as Error);
      throw error;
    }
  }

  /** Runs the first statements of a transaction, in which tables need no schema. */
  begin(sql: string): Promise<Row[]> {
    this.hasBegun = true;
    return this.run(`${BEGIN} SET LOCAL search_path = ${this.path}; ${sql}`);
  }

  /** A whole transaction in one round trip. */
  transact(sql: string): Promise<Row[]> {
    return this.begin(`${sql} COMMIT`);
  }

  async rollBack(): Promise<void> {
    if (this.hasBegun) await this.run('ROLLBACK');
    this.hasBegun = false;
  }

  /** Returns the connection, which must be in no transaction. */
  release(): void {
    this.end(this.failure !== undefined);
  }

  /** Closes the connection, which undoes its transaction. After a failover, the next one finds the new primary. */
  destroy(): void {
    this.end(true);
  }

  private end(isSpoiled: boolean): void {
    const { client } = this;
    this.client = undefined;
    this.abandoned.removeEventListener('abort', this.onAbandoned);
    if (!client) return;
    this.giveBack(isSpoiled);
    client.off('error', this.onError);
  }
}
