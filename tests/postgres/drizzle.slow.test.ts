import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { postgresStore } from '@headgate/postgres';
import { expect, test } from 'vitest';
import { startProcess } from '../control/rig.ts';
import { newFolder, sh } from '../packaging/scratch.ts';
import { connect, limiterOn, serverForFile } from './rig.ts';

const { freshDatabase } = await serverForFile();
const SCHEMA = `import { integer, pgTable } from 'drizzle-orm/pg-core';
export const users = pgTable('users', { id: integer().primaryKey() });`;

test.each([
  ['0.31.11', '0.45.4', {}],
  ['1.0.0-rc.5-ab785fc', '1.0.0-rc.5-ab785fc', { schemaFilter: ['public'] }],
])('drizzle-kit %s pushes the app’s schema, and leaves the tables alone', async (kit, orm, settings) => {
  const url = await freshDatabase();
  await startProcess({ limiter: { store: postgresStore({ url }) } });
  await limiterOn({ url }).ask();

  const folder = newFolder(`drizzle-${kit}`);
  const config = { dialect: 'postgresql', schema: './schema.ts', dbCredentials: { url }, ...settings };
  writeFileSync(path.join(folder, 'schema.ts'), SCHEMA);
  writeFileSync(path.join(folder, 'drizzle.config.ts'), `export default ${JSON.stringify(config)};`);
  await sh(folder, `npm init -y && npm install drizzle-kit@${kit} drizzle-orm@${orm} pg@8`);
  expect(await sh(folder, 'npx drizzle-kit push --force --verbose')).not.toContain('headgate.');

  expect((await (await connect(url)).query('SELECT FROM users')).rows).toEqual([]);
  expect((await limiterOn({ url }).ask()).remaining).toBe(3);
});
