import type { Sql } from '@headgate/core/internal';
import { prepare, type SqliteDatabase, type Statement } from './database.js';

export function cachedSql(database: SqliteDatabase): Sql {
  const statements = new Map<string, Statement>();
  const statementOf = (text: string): Statement => {
    if (!statements.has(text)) statements.set(text, prepare(database, text));
    return statements.get(text) as Statement;
  };
  return {
    all: (text, ...values) => statementOf(text).all(...values),
    run: (text, ...values) => void statementOf(text).run(...values),
  };
}
