import { existsSync } from 'node:fs';
import path from 'node:path';
import Slugger from 'github-slugger';
import { expect, test } from 'vitest';
import { root } from '../../scripts/run.mjs';
import { PAGES, tokensOf } from './pages.ts';

const plainText = ({ tokens, text }) => tokens?.map(plainText).join('') ?? text;

function anchorsOf(page) {
  const slugger = new Slugger();
  return tokensOf(page, 'heading').map((heading) => slugger.slug(plainText(heading)));
}

function linksOf(page) {
  const inMarkdown = tokensOf(page, 'link', 'image').map(({ href }) => href);
  const inHtml = tokensOf(page, 'html').flatMap(({ raw }) => raw.match(/(?<=\b(?:href|src|srcset)=")[^"]+/g) ?? []);
  return [...inMarkdown, ...inHtml].filter((href) => !URL.canParse(href));
}

function resolves(page, href) {
  const [file, anchor] = href.split('#').map(decodeURIComponent);
  const target = file === '' ? page : path.join(path.dirname(page), file);
  if (!existsSync(path.join(root, target))) return false;
  return anchor === undefined || !target.endsWith('.md') || anchorsOf(target).includes(anchor);
}

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  expect(linksOf(page).filter((href) => !resolves(page, href))).toEqual([]);
});
