import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { tokensOf } from './pages.ts';

/** Runs the snippet of a page that has these words, and gives its exports. */
export function recipeIn(page, words) {
  // Here the recipe finds the packages that it imports. Vitest compiles nothing under node_modules.
  const folder = mkdtempSync(path.join(import.meta.dirname, '.recipe-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, 'tsconfig.json'), '{ "compilerOptions": { "experimentalDecorators": true } }');
  const file = path.join(folder, 'recipe.ts');
  const snippets = tokensOf(page, 'code').filter(({ lang }) => /^[jt]s\b/.test(lang));
  writeFileSync(file, snippets.find(({ text }) => text.includes(words)).text);
  return import(pathToFileURL(file).href);
}
