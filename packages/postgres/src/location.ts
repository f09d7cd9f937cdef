import { DEFAULT_TABLE, identifier, schemaOf } from './names.js';
import { literal, type Session } from './session.js';

/** Takes the place of `public`, which schema tools take for the app's own, and some hosts serve over HTTP. */
const OWN_SCHEMA = 'headgate';

export interface Location {
  readonly schema: string;
  readonly exists: boolean;
  /** Other schemas in which a table of this name might have been meant. */
  readonly rivals: readonly string[];
  /** One that takes in every table, if the database has any. */
  readonly publication: string | undefined;
}

/**
 * Finds the schema of the table `name`, or the one to create it in. `table` is the option. An app may set a
 * `search_path` for each tenant, so the path that counts is the one that a new connection starts with.
 */
export async function locate(session: Session, table: string, name: string): Promise<Location> {
  const onPath = `(SELECT nspname::text FROM tables WHERE oid = to_regclass(${literal(identifier(name))}))`;
  const withTables = `WITH tables AS (
    SELECT class.oid, nspname FROM pg_class class JOIN pg_namespace space ON space.oid = relnamespace
    WHERE relname = ${literal(name)} AND relkind IN ('r', 'p') AND relpersistence <> 't')`;
  // Statements that are sent together are one transaction.
  const rows = await session.run(`${withTables} SELECT json_build_array(${onPath}, current_schema())::text;
    SET LOCAL search_path TO DEFAULT;
    ${withTables} SELECT json_build_array(
      ARRAY(SELECT nspname FROM tables ORDER BY oid), ${onPath}, current_schema(),
      coalesce(
        (SELECT has_schema_privilege(oid, 'CREATE') FROM pg_namespace WHERE nspname = '${OWN_SCHEMA}'),
        has_database_privilege(current_database(), 'CREATE')),
      (SELECT min(pubname::text) FROM pg_publication WHERE puballtables))::text`);
  const [[onPresentPath, present], [oldestFirst, onUsualPath, usual, mayMakeOwn, publication]] = rows.map(([json]) =>
    JSON.parse(json as string),
  ) as [[string | null, string | null], [string[], string | null, string | null, boolean, string | null]];

  const given = schemaOf(table);
  const own = table === DEFAULT_TABLE && (usual ?? 'public') === 'public' ? OWN_SCHEMA : undefined;
  const schema =
    given ??
    oldestFirst.find((it) => it === onUsualPath || it === own) ??
    // An earlier release followed the paths that the app sets.
    (oldestFirst.length === 1 && (onPresentPath || present !== usual) ? oldestFirst[0] : undefined) ??
    (mayMakeOwn ? own : undefined) ??
    usual ??
    'public';
  const exists = oldestFirst.includes(schema);
  const isRival = (it: string): boolean =>
    it !== schema && ([onPresentPath, onUsualPath, own].includes(it) || (!exists && usual === 'public'));
  return {
    schema,
    exists,
    rivals: given ? [] : oldestFirst.filter(isRival),
    publication: publication ?? undefined,
  };
}
