import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { API } from 'typescript/sync';
import { afterAll, expect, test } from 'vitest';
import { isModule, packages } from '../../scripts/packages.mjs';

const listed = JSON.parse(readFileSync(new URL('exports.json', import.meta.url), 'utf8'));
const ADVICE = 'What tests/packaging/exports.json lists is public for good. Add a new name there, and remove none';

const entries = packages.flatMap(({ folder, manifest, entries }) =>
  entries.map((entry) => ({
    name: path.posix.join(manifest.name, entry),
    entry,
    folder,
    target: manifest.exports[entry],
  })),
);
const compiler = new API();
afterAll(() => compiler.close());

function declaredIn(file) {
  const program = compiler.createProgram([file], { types: [] });
  const { checker } = program.getProject();
  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map(({ name }) => name);
}

const LOADERS = { import: (file) => import(pathToFileURL(file).href), require: createRequire(import.meta.url) };

test('the public entries are the listed ones', () => {
  expect(entries.map(({ name }) => name).sort(), ADVICE).toEqual(Object.keys(listed).sort());
});

test.each(entries.filter(({ entry }) => isModule(entry)))(
  '$name exports what is listed',
  async ({ name, folder, target }) => {
    for (const [condition, load] of Object.entries(LOADERS)) {
      const values = Object.keys(await load(path.join(folder, target[condition].default))).sort();
      const declared = declaredIn(path.join(folder, target[condition].types));
      const types = declared.filter((it) => !values.includes(it)).sort();
      expect({ values, types }, ADVICE).toEqual(listed[name]);
      expect(declared).toEqual(expect.arrayContaining(values));
    }
  },
);
