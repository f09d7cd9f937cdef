import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/run.mjs';
import { compile } from '../docs/compile.ts';
import { pagesIn, snippetsOf } from '../docs/pages.ts';
import { filesAt } from './releases.ts';

/** Snippets that need an upgrade step, as `'docs/PAGE.md@LINE': 'NAME.md'`, with the changeset that gives the step. */
const EXCUSED: Record<string, string> = {};

/** It must fail, or no type was checked: one syntax error in any snippet stops tsc before that. */
const CONTROL = { name: 'control', line: 0, code: `export { neverDocumented } from '@headgate/core';` };

test("the snippets in the last release's manual compile against today's packages", async () => {
  const release = await filesAt('81cf14d');
  const snippets = pagesIn(release).flatMap((page) => snippetsOf(page, release));
  const folder = path.join(import.meta.dirname, 'dist');
  const errors = compile([...snippets, CONTROL], folder).stdout.match(/^\S.*/gm) ?? [];
  const snippetOf = (error) => error.split('.ts(')[0];
  const mustFail = [CONTROL.name, ...Object.keys(EXCUSED)];

  expect(errors.filter((error) => !mustFail.includes(snippetOf(error)))).toEqual([]);
  expect(new Set(errors.map(snippetOf)), 'A snippet that compiles needs no excuse').toEqual(new Set(mustFail));
  expect(Object.values(EXCUSED).filter((name) => !existsSync(path.join(root, '.changeset', name)))).toEqual([]);

  const compiled = snippets.filter(({ name }) => !(name in EXCUSED) && existsSync(path.join(folder, `${name}.js`)));
  expect(compiled.filter(({ code }) => code.includes('@headgate/')).length).toBeGreaterThanOrEqual(75);
});
