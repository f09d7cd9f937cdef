import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { marked } from 'marked';
import { root } from '../../scripts/run.mjs';

const markdownIn = (folder) =>
  readdirSync(path.join(root, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.posix.join(folder, name));

const foldersIn = (parent) =>
  readdirSync(path.join(root, parent), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `${parent}/${name}`);

/** Every page of the manual, by its path from the repository's root. */
export const PAGES = ['.', 'docs', ...foldersIn('packages'), ...foldersIn('examples')].flatMap(markdownIn);

const textOf = (page) => readFileSync(path.join(root, page), 'utf8');

/** A page's tokens of the given types, nested ones included. */
export function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(textOf(page)), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}

/** A page's TypeScript blocks, each with the line of its opening fence. */
export function snippetsOf(page) {
  const fences = textOf(page)
    .split('\n')
    .flatMap((text, index) => (/^[\s>]*```+(ts|typescript)\b/.test(text) ? [index + 1] : []));
  return tokensOf(page, 'code')
    .filter(({ lang }) => /^(ts|typescript)\b/.test(lang))
    .map(({ text }, index) => ({ page, line: fences[index], code: text }));
}
