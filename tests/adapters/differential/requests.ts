import fc from 'fast-check';
import { LEAVES, PREFIXES } from './apps.js';

export const ROUTES = PREFIXES.flatMap((prefix) => LEAVES.map((leaf) => prefix + leaf));

const mostly = (usual, other, weight = 3) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight }, { arbitrary: other, weight: 1 });
const oneOf = (...choices) => fc.constantFrom(...choices);
const joined = (...parts) => fc.tuple(...parts).map((pieces) => pieces.join(''));
const someOf = (pieces, maxLength = 3) =>
  fc.array(oneOf(...pieces), { minLength: 1, maxLength }).map((it) => it.join(''));
const encoded = (text) => `%${text.charCodeAt(0).toString(16)}${text.slice(1)}`;

/** Text with a few of these pieces before it, after it, or both. */
const amid = (text, pieces) => joined(mostly('', someOf(pieces), 1), text, mostly('', someOf(pieces), 1));

const PATH_PIECES = [
  '/',
  '/',
  '\\',
  '\\',
  '.',
  '..',
  ';',
  '@',
  ':',
  '#',
  '?',
  '*',
  '"',
  '\u00a0',
  'a',
  'a@b',
  'http://h',
  '%2f',
  '%5c',
  '%2e',
  '%25',
  '%09',
  '%3f',
  '%23',
  '%zz',
];
const separator = fc.oneof(
  oneOf('//', '///', '\\', '/\\', '/./', '/x/../'),
  joined(oneOf('/', '//', '///', '\\', '/\\', '/\\\\'), oneOf('a@b', 'http://h', 'x:'), oneOf('/', '\\')),
  joined(mostly('/', oneOf('')), someOf(PATH_PIECES), mostly('/', oneOf(''))),
);

function spellingOf(route) {
  const names = route.split('/').slice(1);
  const steps = names.flatMap((name) => [
    mostly('/', separator, names.length - 1),
    name === ':id'
      ? mostly('7', fc.oneof(oneOf(''), someOf(PATH_PIECES, 2)), 1)
      : mostly(name, oneOf(name.toUpperCase(), encoded(name)), 12),
  ]);
  const origin = mostly('', oneOf('http://h', 'http://u@h:1', 'HTTPS://h', 'http://'), 6);
  return joined(origin, ...steps, mostly('', someOf(PATH_PIECES, 2), 6), oneOf('', '#', '#', '?#', '?a@b#'));
}

const HOST_PIECES = [':', ':1', '@', ',', ' ', '.', '/', '\\', '#', '?', '[', ']', 'x', 'x@', '\t', '\u00a0', '%2e'];
const hostName = oneOf('admin.test', 'admin.test', 'ADMIN.test', 'a.wild.test', 'other.test', encoded('admin.test'));
const host = fc.oneof(hostName, amid(hostName, HOST_PIECES), joined(hostName, someOf(HOST_PIECES, 2), hostName));

const QUERY_PIECES = [
  '?',
  '#',
  '&',
  ';',
  '=',
  '[',
  ']',
  '[]',
  '[0]',
  '%5B',
  '%5D',
  '+',
  '%20',
  '%',
  '.',
  'x',
  '\u00a0',
];
const queryName = oneOf(
  'format',
  'format',
  '[format]',
  encoded('format'),
  'filter[kind]',
  '[filter][kind]',
  'filter%5Bkind%5D',
);
const queryValue = oneOf('csv', 'csv', encoded('csv'), 'pdf', '');
const parameter = joined(
  fc.oneof(queryName, amid(queryName, QUERY_PIECES)),
  mostly('=', oneOf('', '%3D', ']='), 9),
  fc.oneof(queryValue, queryValue, amid(queryValue, QUERY_PIECES)),
);
const query = joined(
  mostly('?', oneOf('#', '??', ';', '#?', '?#', '?&'), 2),
  parameter,
  mostly('', joined(mostly('&', oneOf(';', '#', '?')), parameter), 1),
);

const COOKIE_PIECES = [' ', '\t', '"', ',', ';', '=', '\\', '%', '%20', 'x', '\u00a0', '\u00ff'];
const cookieName = oneOf('role', 'role', 'role', 'role', 'Role', encoded('role'));
const cookieValue = oneOf(
  'admin',
  'admin',
  '"admin"',
  '"adminx',
  encoded('admin'),
  'j:"admin"',
  'j%3A%20%22admin%22',
  'guest',
  '',
);
const cookie = joined(
  fc.oneof(cookieName, amid(cookieName, COOKIE_PIECES)),
  oneOf('='),
  fc.oneof(cookieValue, amid(cookieValue, COOKIE_PIECES)),
);

const plain = { target: '/login', host: 'other.test' };
const varied = (parts) => fc.record(parts).map((it) => ({ ...plain, ...it }));
const sometimes = (arbitrary) => mostly(undefined, arbitrary, 1);

/** Each varies one part of a request, so that enough of them reach a handler. `authority` is HTTP/2's. */
export const REQUESTS = {
  path: varied({ target: fc.oneof(...ROUTES.map(spellingOf)) }),
  host: varied({
    target: mostly('/login', joined(oneOf('http://'), host, oneOf('/login'))),
    host,
    authority: sometimes(host),
    forwardedHost: sometimes(host),
  }),
  query: varied({ target: joined(oneOf('/login', '/api/v1/login', 'http://h/api/login'), query) }),
  cookie: varied({
    cookies: fc.array(joined(mostly('', oneOf('a=b;', 'a="b;', 'a;')), cookie), { minLength: 1, maxLength: 2 }),
  }),
};

/** Spellings that once got past a rule. */
export const KNOWN = {
  path: [
    '/api/\\a@b/login#',
    '/api//a@b/login#',
    '/api///a@b/login#',
    '/api\\a@b/login#',
    '/api/v1//a@b/login#',
    '/api/v1/http://h/login',
    '/api/v1/users\\..',
  ].map((target) => ({ ...plain, target })),
  host: [
    { host: 'admin.test:1@x' },
    { host: 'admin.test,x' },
    { host: 'x@admin.test' },
    { target: 'http://admin.test/login' },
    { host: 'admin.test', authority: 'other.test' },
    { authority: 'admin.test' },
    { forwardedHost: 'admin.test' },
    { host: 'admin.test', forwardedHost: ',x' },
  ].map((it) => ({ ...plain, ...it })),
  query: ['#format=csv', '?[format]=csv', '??format=csv', '?format[]=csv', '?[filter][kind]=csv'].map((it) => ({
    ...plain,
    target: `/login${it}`,
  })),
  cookie: [
    ['role="adminx'],
    ['role=j:"admin"'],
    ['role=\\', 'role=admin'],
    ['role =x', 'role=admin'],
    ['a=b;\u00a0role=x', 'role=admin'],
  ].map((cookies) => ({ ...plain, cookies })),
};
