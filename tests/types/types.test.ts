import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { API, ModuleKind, ScriptTarget } from 'typescript/sync';
import { afterAll, expect, test } from 'vitest';
import { root } from '../../scripts/run.mjs';

// Inside this package, so that a file finds the built packages.
const folder = path.join(import.meta.dirname, 'dist');
mkdirSync(folder, { recursive: true });

test('decisions narrow, and stubs and annotations compile', () => {
  const options = '--ignoreConfig --strict --skipLibCheck --module nodenext --types node --noEmit'.split(' ');
  const args = [...options, 'keys.ts', 'narrowing.ts', 'habits.ts'];
  const tsc = path.join(root, 'node_modules/.bin/tsc');
  expect(spawnSync(tsc, args, { cwd: import.meta.dirname, encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});

const IDS = ['login', 'quota'];
const NAMES = ['plan?', 'user?'];
const SOURCES = ['attr.plan', 'attr.user'];
const ATTRIBUTES = 'attributes: { plan: (it) => it, user: async () => 1 }';
const RULES = `rules: [{ id: 'login', limit: 1, key: (it) => it }, { id: 'quota', limit: 1, key: 'attr.other' }]`;
const inRule = (fields) => `createLimiter({ store, ${ATTRIBUTES}, rules: [{ id: 'a', ${fields} }] })`;

/** The caret is at `^`. */
const EVERYWHERE = [
  [`limiter.consume('^')`, IDS],
  [`limiter.check({ attributes: { ^ } })`, NAMES],
  [inRule(`limit: 1, key: '^'`), SOURCES],
];
const IN_CORE = [
  ...['wait', 'peek', 'usage', 'adjust', 'block', 'unblock', 'reset'].map((name) => [`limiter.${name}('^')`, IDS]),
  [`limiter.setOverrides([{ rule: '^', key: 'a', limit: 1 }])`, IDS],
  [`createLimiter({ store, id: 'only', limit: 1 }).peek('^')`, ['only']],
  [
    `const rules = [{ id: 'apart', limit: 1 }] as const satisfies Rule[]; createLimiter({ store, rules }).peek('^')`,
    ['apart'],
  ],
  [`limiter.usage('quota', 'a', { attributes: { ^ } })`, NAMES],
  [`limiter.reset('quota', 'a', { attributes: { ^ } })`, NAMES],
  [`limiter.setRules([{ limit: 1, key: '^' }])`, SOURCES],
  [`createLimiter({ store, ${ATTRIBUTES}, limit: 1, key: '^' })`, SOURCES],
  [inRule(`limit: 1, key: ['ip', { first: ['^'] }]`), SOURCES],
  [inRule(`limit: { by: '^', values: {}, default: 1 }`), SOURCES],
  [inRule(`limit: 1, window: { from: '^', default: '1m' }`), SOURCES],
  [inRule(`limit: 1, anchor: '^'`), [...SOURCES, 'first-request']],
  [inRule('limit: 1, match: { not: { attr: { ^ } } }'), NAMES],
];
const IN_MIDDLEWARE = [
  [`rateLimit(limiter, { only: ['^'] })`, IDS],
  [`rateLimit({ ${ATTRIBUTES}, limit: 1, key: '^' })`, SOURCES],
];
const casesOf = (names, cases) => names.flatMap((name) => cases.map(([code, offers]) => ({ name, code, offers })));

const cases = [
  ...casesOf(['core'], [...EVERYWHERE, ...IN_CORE]),
  ...casesOf(['express', 'koa', 'hono', 'fetch'], [...EVERYWHERE, ...IN_MIDDLEWARE]),
  ...casesOf(['fastify', 'nestjs'], EVERYWHERE),
].map(({ name, code, offers }, place) => {
  const text = `
    import { createLimiter, rateLimit, type Rule, type Store } from '@headgate/${name}';
    declare const store: Store;
    const limiter = createLimiter({ store, ${ATTRIBUTES}, ${RULES} });
    ${code};`;
  const file = path.join(folder, `completion-${place}.ts`);
  writeFileSync(file, text.replace('^', ''));
  return { name, code, offers, file, caret: text.indexOf('^') };
});

const compiler = new API();
afterAll(() => compiler.close());
const files = cases.map(({ file }) => file);
const options = { strict: true, module: ModuleKind.NodeNext, target: ScriptTarget.ES2022, types: [] };
const { languageService } = compiler.createProgram(files, options).getProject();

test.each(cases)('with $name, the editor completes $code', ({ file, caret, offers }) => {
  const names = languageService.getCompletionsAtPosition(file, caret)?.entries.map(({ name }) => name) ?? [];
  const declared = names.filter((name) => !['ip', 'method', 'path', 'host', 'route', 'action'].includes(name));
  expect(declared.sort()).toEqual(offers);
});
