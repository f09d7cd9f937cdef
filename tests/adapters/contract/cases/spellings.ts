import fc from 'fast-check';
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
    `//u@h${path}#`,
    `/\\u@h${path}#`,
    `${path}\u00a0`,
    ...suffixes.map((suffix) => path + suffix),
    path.toUpperCase(),
    encoded,
    `/a\\..\\${rest}`,
    `*${rest}`,
    `http://h\\${rest}`,
    `/${rest.replaceAll('/', '\\')}#`,
    `/${rest.replaceAll('/', '//')}`,
    `/${rest.replace('/', '//')}`,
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
    // Express 4 drops a slash after a router's prefix, and resolves nothing.
    '/api//items/..',
    // Fastify lets a variable be empty.
    '/users/',
  ].map((target) => `GET ${target}`),
];
/** These may be answered 400 instead. */
const AMBIGUOUS = /@\w+\/.*#|\u00a0|ftp:|:\/\/h[^/:]|h:x/;
const PATHS = ['/login', '/api/items', '/api/items/:id', '/users/:id'];

/** Each route, by the name that its handler gives, with its whole path. */
const WHOLE_PATHS = {
  '/hello': '/hello',
  '/users/:id': '/users/:id',
  '/users/:id/posts': '/users/:id/posts',
  '/items': '/api/items',
  '/items/:id': '/api/items/:id',
};

/** Usually the ordinary choice, so that enough spellings still reach a handler. */
const mostly = (usual, ...others) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 3 }, { arbitrary: fc.constantFrom(...others), weight: 1 });

const VALUES = [
  '7',
  '',
  '.',
  '..',
  '%2e%2E',
  ';',
  'a;b',
  '..;',
  'a\\b',
  '\\..',
  '%2f',
  '%5c',
  '%3f',
  '%23',
  '%252e',
  '%zz',
];

function spellingOf(path) {
  const segments = path.split('/').slice(1);
  const steps = segments.flatMap((name) => [
    fc.oneof(mostly('/', '//', '///', '\\', '/\\', '/./', '/x/../', ';/', '%2f'), mostly('/', '//')),
    name === ':id'
      ? fc.constantFrom(...VALUES)
      : mostly(name, name.toUpperCase(), `%${name.charCodeAt(0).toString(16)}${name.slice(1)}`, `${name};x`),
  ]);
  const origin = mostly('', 'http://h', 'http://h/', '//h');
  const end = fc.tuple(mostly('', '/', '//', '/.', '/..', '\\', ';x'), mostly('', '#', '?', '?/..', '#?', '?#'));
  return fc.tuple(origin, ...steps, end).map((pieces) => pieces.flat().join(''));
}

const RANDOM_TARGETS = [
  ...new Set(
    fc.sample(fc.oneof(...Object.values(WHOLE_PATHS).map(spellingOf)), {
      seed: Number(process.env.SEED ?? 3),
      numRuns: 400,
    }),
  ),
];

/** Sends each `[line, host]`. A visit's tag is its place in the list. */
async function visitsOf(app, lines) {
  for (const [tag, [line, host]] of lines.entries()) await sendRaw(app.port, line, host, tag);
  return (await app.counts()).visits;
}

export function spellings({ serve, framework }) {
  /** The requests that reached a handler other than that of /health. */
  async function reaching(app) {
    const lines = [
      ...LINES.map((line) => [line]),
      ...['h#', 'h?', 'h/health/..', ''].map((host) => ['POST /login', host]),
    ];
    const visits = await visitsOf(app, lines);
    return visits.filter(({ route }) => route !== '/health').map(({ tag }) => lines[tag]);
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

  test.each(layouts)('with the %s router, nor does a random one', async (_, layout) => {
    const paths = Object.values(WHOLE_PATHS);
    const rules = paths.flatMap((path, index) => [
      { id: `match-${index}`, match: { path }, limit: 1e6, window: '1m' },
      { id: `skip-${index}`, skip: { path }, limit: 1e6, window: '1m' },
    ]);
    const lines = RANDOM_TARGETS.map((target) => [`GET ${target}`]);
    const visits = await visitsOf(await serve({ rules }, layout), lines);
    expect(new Set(visits.map(({ route }) => route))).toEqual(new Set(Object.keys(WHOLE_PATHS)));
    const escapes = visits.flatMap(({ route, tag, met }) => {
      const due = paths.map((path, index) => `${path === WHOLE_PATHS[route] ? 'match' : 'skip'}-${index}`);
      return due.filter((id) => !met.includes(id)).map((id) => `${RANDOM_TARGETS[tag]} reached ${route} without ${id}`);
    });
    expect(escapes).toEqual([]);
  });
}
