import { ruleOfRow } from '@headgate/core/internal';
import type { Deadline } from '@headgate/core/store';
import type { Database } from './database.js';
import { nameOf, quoted } from './names.js';
import { EMPTY_ROW_MS } from './schema.js';
import { literal, NOW, textArray } from './session.js';

const NAMES_PER_PAGE = 5000;

/** Empties every counter of these rules, a page of names at a time. */
export async function resetRules(
  database: Database,
  table: string,
  rules: ReadonlySet<string>,
  deadline: Deadline,
): Promise<void> {
  const counters = quoted(nameOf(table));
  const abandoned = AbortSignal.timeout(Math.ceil(deadline.remainingMs()));
  const run = (sql: string) => database.use(abandoned, (session) => session.transact(sql));
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: string = `WHERE name > ${literal(after)} AND counter <> '' ORDER BY name LIMIT ${NAMES_PER_PAGE}`;
    const names: string[] = (await run(`SELECT name FROM ${counters} ${page};`)).flat();
    const ours = names.filter((name) => rules.has(ruleOfRow(name)));
    if (ours.length > 0) {
      await run(`UPDATE ${counters} SET counter = '', expires_at = ${NOW} + ${EMPTY_ROW_MS} WHERE name IN (
        SELECT name FROM ${counters} WHERE name = ANY (${textArray(ours)}) ORDER BY name FOR NO KEY UPDATE);`);
    }
    after = names[NAMES_PER_PAGE - 1];
  }
}
