import { expect, test } from 'vitest';
import { sendRaw } from '../client.ts';

/** Ways to write `/FIRST/REST` that one router or another takes for it, and near misses. */
function spellingsOf(path) {
  const rest = path.slice(1);
  const encoded = `/%${rest.charCodeAt(0).toString(16)}${rest.slice(1)}`;
  const prefixes = ['/', '/.', '/a/..', '/a/%2e%2e', '/health/..', '/health/.%2E', '/;x', '/%zz/..', '*'];
  const origins = [
    'http://h',
    'HTTP://h:80',
    'http://u@h',
    'http://h?',
    'http://h#',
    'http://h;x',
    'http://',
    'ftp://h',
    'http://h\\x',
    'http://h:x',
  ];
  const suffixes = [
    '',
    '/',
    '//',
    '#x',
    '?x',
    '\\#',
    '\\',
    ';x',
    ';x/y',
    '/.',
    '%20',
    '#/../health',
    '?/../health',
    ';/../health',
  ];
  return [
    ...[...prefixes, ...origins].map((prefix) => prefix + path),
    ...[`//u@h${path}#`, `/\\u@h${path}#`, `${path}\u00a0`],
    ...suffixes.map((suffix) => path + suffix),
    ...[path.toUpperCase(), encoded, `/a\\..\\${rest}`, `*${rest}`, `http://h\\${rest}`],
    ...[`/${rest.replaceAll('/', '\\')}#`, `/${rest.replaceAll('/', '//')}`, `/${rest.replace('/', '//')}`],
  ];
}

const LINES = [
  ...spellingsOf('/login').map((target) => `POST ${target}`),
  ...spellingsOf('/api/items').map((target) => `GET ${target}`),
  // A variable takes text that cleaning would resolve.
  ...[
    '/users/..',
    '/users/%2e%2e',
    '/users/;x',
    '/users/a%2Fb',
    '/users/a\\b',
    '/users/%zz',
    '//a@items/api#',
    '/users\\..#',
    '//users//..',
  ].map((target) => `GET ${target}`),
];
/** These may be answered 400 instead. */
const AMBIGUOUS = /@\w+\/.*#|\u00a0|ftp:|:\/\/h[^/:]|h:x/;
const PATHS = ['/login', '/api/items', '/api/items/:id', '/users/:id'];

export function spellings({ serve, framework }) {
  /** The requests that reached a handler other than that of /health. */
  async function reaching(app) {
    const lines = [
      ...LINES.map((line) => [line]),
      ...['h#', 'h?', 'h/health/..', ''].map((host) => ['POST /login', host]),
    ];
    const reached = [];
    for (const [line, host] of lines) {
      const before = (await app.counts()).routes.length;
      await sendRaw(app.port, line, host);
      if ((await app.counts()).routes.slice(before).some((route) => route !== '/health')) reached.push([line, host]);
    }
    return reached;
  }

  const LENIENT = {
    ignoreDuplicateSlashes: true,
    ignoreTrailingSlash: true,
    useSemicolonDelimiter: true,
    caseSensitive: false,
  };
  const layouts = [
    ['default', {}],
    ...(framework.includes('Fastify') ? [['lenient', { routerOptions: LENIENT }]] : []),
  ];

  test.each(layouts)('with the %s router, none escapes its rule or sneaks into a skip', async (_, layout) => {
    const open = await serve({}, { ...layout, steps: [] });
    const reached = await reaching(open);
    expect(reached.length).toBeGreaterThan(10);
    for (const choice of [{ match: { path: PATHS } }, { skip: { path: '/health/**' } }]) {
      const app = await serve({ id: 'never', limit: 0, ...choice }, layout);
      const escaped = [];
      for (const [line, host] of reached) {
        const status = await sendRaw(app.port, line, host);
        if (status !== 429 && !(status === 400 && AMBIGUOUS.test(line))) escaped.push([line, host]);
      }
      expect(escaped).toEqual([]);
    }
  });
}
