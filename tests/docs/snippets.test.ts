import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { compile } from './compile.ts';
import { PAGES, snippetsOf } from './pages.ts';
import { expectToServeAndRefuse, isQuickStart } from './quick-start.ts';

const folder = path.join(import.meta.dirname, 'dist');

const QUICK_START_PAGES = ['README.md', 'docs/frameworks.md'];

const snippets = PAGES.flatMap((page) => snippetsOf(page));
const quickStarts = snippets.filter(({ page, code }) => QUICK_START_PAGES.includes(page) && isQuickStart(code));
let compiled: ReturnType<typeof spawnSync>;

beforeAll(() => {
  compiled = compile(snippets, folder);
});

test('every TypeScript snippet compiles', () => {
  expect(compiled.stdout).toBe('');
  expect(compiled.status).toBe(0);
});

test('the manual has a quick start for each framework', () => {
  const adapters = quickStarts.map(({ code }) => /@headgate\/(\w+)/.exec(code)[1]);
  expect(new Set(adapters)).toEqual(new Set(['express', 'fastify', 'koa', 'hono', 'nestjs']));
});

test.each(quickStarts)('the quick start at $name serves, and then refuses', async ({ name }) => {
  const file = path.join(folder, `${name}.js`);
  await expectToServeAndRefuse(readFileSync(file, 'utf8'), file);
});

test.each(snippets.filter(({ page }) => page === 'docs/writing-a-store.md'))(
  'the store at $name passes the suite',
  ({ name }) => {
    const args = ['--test-reporter=tap', path.join(folder, `${name}.js`)];
    expect(spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout).toMatch(/^# pass [1-9]\d+\n# fail 0$/m);
  },
);

test.each(snippets.filter(({ code }) => code.includes('node:assert')))('what $name asserts holds', ({ name }) => {
  const { status, stderr } = spawnSync(process.execPath, [path.join(folder, `${name}.js`)], { encoding: 'utf8' });
  expect(status, stderr).toBe(0);
});
