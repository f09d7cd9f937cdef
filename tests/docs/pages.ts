import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { marked } from 'marked';
import { root } from '../../scripts/run.mjs';

/** Every page of a checkout's manual, by its path from there. */
export function pagesIn(checkout) {
  const entriesIn = (folder) => readdirSync(path.join(checkout, folder), { withFileTypes: true });
  const foldersIn = (parent) => entriesIn(parent).flatMap((it) => (it.isDirectory() ? `${parent}/${it.name}` : []));
  const markdownIn = (folder) =>
    entriesIn(folder).flatMap(({ name }) => (name.endsWith('.md') ? path.posix.join(folder, name) : []));
  return ['.', 'docs', ...foldersIn('packages'), ...foldersIn('examples')].flatMap(markdownIn);
}

export const PAGES = pagesIn(root);

const textOf = (page) => readFileSync(path.resolve(root, page), 'utf8');

/** A page's tokens of the given types, nested ones included. */
export function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(textOf(page)), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}

/** A page's TypeScript blocks, each with the line of its opening fence. */
export function snippetsOf(page, checkout = root) {
  const file = path.join(checkout, page);
  const fences = textOf(file)
    .split('\n')
    .flatMap((text, index) => (/^[\s>]*```+(ts|typescript)\b/.test(text) ? [index + 1] : []));
  return tokensOf(file, 'code')
    .filter(({ lang }) => /^(ts|typescript)\b/.test(lang))
    .map(({ text }, index) => ({ page, line: fences[index], name: `${page}@${fences[index]}`, code: text }));
}
