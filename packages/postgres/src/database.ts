import { Lender } from './lender.js';
import { type Location, locate } from './location.js';
import { nameOf, schemaOf } from './names.js';
import type { Settings } from './options.js';
import { creatingSchema, type Part } from './schema.js';
import { codeOf, type Session } from './session.js';

/** `IF NOT EXISTS` alone fails when two processes create at once. The number spells "headgate". */
const CREATION_LOCK = `SELECT pg_advisory_xact_lock(x'6865616467617465'::bigint);`;

/** After these the transaction was undone. Postgres can report a lock's timeout as a cancellation. */
const WORTH_REPEATING: readonly unknown[] = ['55P03', '57014'];
const NO_PRIVILEGE = '42501';
const READ_ONLY = '25006';
const NO_SUCH_PROCEDURE = '42883';
const NO_SUCH_TABLE = '42P01';
const NO_SUCH_SCHEMA = '3F000';
const MISSING: readonly unknown[] = [NO_SUCH_PROCEDURE, NO_SUCH_TABLE, NO_SUCH_SCHEMA];

export type Warn = (code: string, message: string) => void;

/** Connections to a database in which one part of the stored format exists. */
export class Database {
  readonly lender: Lender;
  private readonly table: string;
  private schema: string | undefined;

  constructor(
    { source, table }: Settings,
    private readonly part: Part,
    private readonly warn: Warn,
  ) {
    this.table = table;
    this.schema = schemaOf(table);
    this.lender = new Lender(source);
    this.lender.warmUp();
  }

  /**
   * Runs `work`, which is one transaction, on a connection of its own. It runs it again if it waited long for a lock or
   * found something missing. So a role that may not create tables is never asked to, if they are there.
   */
  async use<Result>(abandoned: AbortSignal, work: (session: Session) => Promise<Result>): Promise<Result> {
    const session = await this.lender.borrow(abandoned);
    let missing: unknown;
    let hasCreated = false;
    for (let failed = false; ; failed = true) {
      try {
        if (failed) await session.rollBack();
        if (missing) hasCreated = await this.mend(session, missing);
        missing = undefined;
        session.enter(this.schema ?? (await this.locate(session)).schema);
        const result = await work(session);
        session.release();
        return result;
      } catch (error) {
        const code = codeOf(error);
        if (MISSING.includes(code) && !missing && !hasCreated) {
          missing = code;
        } else if (!WORTH_REPEATING.includes(code)) {
          session.destroy();
          throw code === READ_ONLY ? new Error('Postgres is read-only', { cause: error }) : error;
        }
      }
    }
  }

  private async locate(session: Session): Promise<Location> {
    const name = this.part.mainTable(nameOf(this.table));
    const location = await locate(session, this.table, name);
    const { schema, rivals } = location;
    this.schema = schema;
    if (rivals.length > 0) {
      const advice = `If that one has your counts, choose it with table: '${rivals[0]}.${nameOf(this.table)}'`;
      this.warn('POSTGRES_SEVERAL_TABLES', `${schema}.${name} is used, and ${rivals[0]}.${name} is not. ${advice}`);
    }
    return location;
  }

  /** Creates what is missing, or gives false if the table was only moved. */
  private async mend(session: Session, missing: unknown): Promise<boolean> {
    const before = this.schema;
    const { schema, exists, publication } = await this.locate(session);
    if (exists && schema !== before) return false;
    const { part } = this;
    const name = nameOf(this.table);
    const given = `with { table: '${schema}.${name}'${part.option} }`;
    if (!exists && publication !== undefined) {
      throw new Error(
        `the table is missing, and a new one would halt the subscribers of the publication ${publication}. ` +
          `Give the store a database of its own, or run the SQL of postgresSchema(), ${given}, on the subscribers and then here`,
      );
    }
    const lacksTables = !exists || missing !== NO_SUCH_PROCEDURE;
    session.enter(schema);
    try {
      // Creating an index that exists would still lock its table, and needs its owner.
      const tables = lacksTables ? creatingSchema(schema) + part.tables(name) : '';
      await session.transact(CREATION_LOCK + tables + part.procedures(name));
      return true;
    } catch (cause) {
      if (codeOf(cause) !== NO_PRIVILEGE) throw cause;
      const what = lacksTables ? 'a table' : "the store's procedure";
      const problem = `${what} is missing, and this role may not create it (${(cause as Error).message})`;
      throw new Error(`${problem}. Run the SQL of postgresSchema(), ${given}, as a role that may`, { cause });
    }
  }
}
