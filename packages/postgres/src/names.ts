// A table is given as `name` or `schema.name`. The options allow no quote in either part.

export const DEFAULT_TABLE = 'headgate';

export const nameOf = (table: string): string => table.slice(table.indexOf('.') + 1);

export const schemaOf = (table: string): string | undefined => (table.includes('.') ? table.split('.')[0] : undefined);

/** For SQL. It has a schema if `table` has. */
export const quoted = (table: string): string => `"${table.replace('.', '"."')}"`;

/** For a name that comes from the database, which may hold any character. */
export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;
