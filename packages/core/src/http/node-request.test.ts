import { expect, test } from 'vitest';
import { fastifyRequest } from './fastify-request.js';
import { legacyTarget } from './node-request.js';

const fastifyTarget = (request) => fastifyRequest({ headers: {} }, request).url;

const USUAL = [
  '/',
  '/a/b?c=d\\e',
  "/it's/{a}|b",
  '//a@b/c',
  '*',
  'http://h',
  'http://h?a',
  'https://u:p@[::1]:8443/a?b=/',
];

test.each(USUAL)('%s is left as it is', (url) => {
  expect([legacyTarget(url), fastifyTarget({ originalUrl: url })]).toEqual([url, url]);
});

test.each([
  ['/a\\b#', '/a/b#'],
  ['http://h/a\\b?c\\d', 'http://h/a/b?c\\d'],
])('the legacy parser reads %s as %s', (url, target) => {
  expect(legacyTarget(url)).toBe(target);
});

test.each(['//a@b/login#', '/\\a@b/login#', '/api//a@b/login#', '/api\\a@b/login#', '/login\u00a0', '/a"b/x/login#'])(
  '%j is ambiguous to it',
  (url) => {
    expect(() => legacyTarget(url)).toThrow(expect.objectContaining({ status: 400 }));
  },
);

test.each([
  'http://h?/login',
  'http://h#/login',
  'http://h\\x/login',
  'http://h:x/login',
  'xlogin',
  'javascript://h/a',
])('%s is ambiguous to all', (url) => {
  expect(() => legacyTarget(url)).toThrow('ambiguous');
  expect(() => fastifyRequest({ headers: {} }, { originalUrl: url })).toThrow('ambiguous');
});

test.each([
  ['/login;x/y', { useSemicolonDelimiter: true }, '/login?x/y'],
  ['/a?b;c', { routerOptions: { useSemicolonDelimiter: true } }, '/a?b;c'],
  ['http://h//a///b?c=//', { routerOptions: { ignoreDuplicateSlashes: true } }, 'http://h/a/b?c=//'],
])('Fastify reads %s with %j as %s', (url, config, target) => {
  expect(fastifyTarget({ originalUrl: url, server: { initialConfig: config } })).toBe(target);
});

test.each([
  ['/users/?a=//', '/users/:id', { id: '' }, '/users/.?a=//'],
  ['http://h/users//posts/', '/users/:id/posts', { id: '' }, 'http://h/users/./posts/'],
  ['/files/', '/files/*', { '*': '' }, '/files/'],
])('%s on the route %s, with %j, is %s', (originalUrl, url, params, target) => {
  expect(fastifyTarget({ originalUrl, params, routeOptions: { url } })).toBe(target);
});

test('a copy of a Fastify request keeps its target', () => {
  expect({ ...fastifyRequest({ headers: {} }, { originalUrl: '/login' }) }.url).toBe('/login');
});
