import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Field } from '../config/field.js';
import { ClientFinder } from '../request/client.js';
import { RequestView } from '../request/view.js';
import { holdsUnderAnyReading } from './conditions/test.js';
import { compileList } from './document.js';
import { compileDefaults } from './rule.js';
import { RuleList } from './rule-list.js';

const context = { clients: new ClientFinder(new Field({})), attributes: new Map(), warn() {} };
const viewOf = (url, method = 'GET') => new RequestView({ url, method }, context, undefined);

function listOf(rules) {
  const field = new Field(rules.map((rule) => ({ limit: 0, ...rule })));
  const compiled = compileList(field.items(), { defaults: compileDefaults(new Field({})), headerStyles: [] });
  field.throwIfBad();
  return new RuleList(compiled);
}

function concerned(list, places, isExact, view) {
  return places.filter((place) => {
    const { [isExact ? 'appliesIfFound' : 'applies']: applies, feeds } = list.rules[place];
    return !applies || holdsUnderAnyReading(applies, view) || (feeds && holdsUnderAnyReading(feeds, view));
  });
}

const LITERALS = ['a', 'b', 'B', 'ab', 'c', 'd', 'e', '%61', '..'];
const DEEP = '/a'.repeat(15);
const start = fc.constantFrom('', '', '', DEEP);
const pattern = fc
  .tuple(start, fc.array(fc.constantFrom(...LITERALS, '', ':', '*', 'a*', '**'), { maxLength: 3 }))
  .map(([deep, parts]) => `${deep}/${parts.map((part, i) => (part === ':' ? `:v${i}` : part)).join('/')}`);
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 2 },
    fc.record({ path: fc.array(pattern, { minLength: 1, maxLength: 2 }) }),
    fc.record({ path: pattern, method: fc.constantFrom('GET', 'POST') }),
    fc.constant({ method: 'GET' }),
    fc.constant({ path: '/:id/**', param: { id: 'a' } }),
    fc.record({ not: tie('condition') }),
    fc.record({ any: fc.array(tie('condition'), { minLength: 1, maxLength: 2 }) }),
    fc.record({ all: fc.array(tie('condition'), { minLength: 1, maxLength: 2 }) }),
  ),
}));
const rule = fc.record({ match: condition, skip: condition, countMatch: condition }, { requiredKeys: [] });
const url = fc
  .tuple(start, fc.array(fc.constantFrom(...LITERALS, '', '.', 'a;x', 'a\\b'), { maxLength: 4 }))
  .map(([deep, segments]) => `${deep}/${segments.join('/')}`);

test('the index finds the rules that a plain scan does, in order', () => {
  const urls = fc.array(fc.option(url, { nil: undefined }), { minLength: 20, maxLength: 20 });
  const property = fc.property(fc.array(rule, { maxLength: 30, size: 'max' }), urls, (rules, urls) => {
    const list = listOf(rules);
    for (const view of urls.map((it) => viewOf(it))) {
      expect(concerned(list, list.candidates(view), list.isExactFor(view), view)).toEqual(
        concerned(list, [...list.rules.keys()], false, view),
      );
    }
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 12), numRuns: 150 });
});

/** Some change their length or their letter in lower case, and some look like the trie's own spelling of a slash. */
const AWKWARD = [
  'a%2Fb',
  'aSb',
  'asb',
  'S',
  '%2f',
  'İ',
  'i̇',
  '%C4%B0',
  'aΣ',
  'aς',
  'aσ',
  '\u212A',
  'k',
  '😀',
  '%00',
  '%',
];
const SEGMENTS = [...AWKWARD, 'x', 'x.data', '_.data', ...Array.from({ length: 40 }, (_, i) => i.toString(3))];

test('so does an index with many literals at one place, whatever their characters', () => {
  const segment = fc.oneof(fc.constantFrom(...AWKWARD), fc.constantFrom(...SEGMENTS));
  const pathOf = (last) => fc.tuple(segment, fc.oneof(segment, last)).map((parts) => `/${parts.join('/')}`);
  const paths = fc.array(pathOf(fc.constantFrom('', ':v', '**')), { minLength: 150, maxLength: 150 });
  const urls = fc.array(pathOf(fc.constantFrom('', '?x/x', 'x/', 'X#/')), { minLength: 60, maxLength: 60 });
  let matches = 0;
  const property = fc.property(paths, urls, (paths, urls) => {
    const list = listOf(paths.map((path) => ({ match: { path } })));
    for (const view of urls.map((it) => viewOf(it))) {
      const wanted = concerned(list, [...list.rules.keys()], false, view);
      expect(concerned(list, list.candidates(view), list.isExactFor(view), view)).toEqual(wanted);
      matches += wanted.length;
    }
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 12), numRuns: 20 });
  expect(matches).toBeGreaterThan(1000);
});

const HOSTS = ['a.test', 'b.test', 'x.a.test', 'y.x.a.test', 'xa.test', 'A.Test.', '[::1]', `${'l.'.repeat(130)}test`];
const VALUES = ['1', '2', 'a', 'A', '', '1, 2'];
const some = (item) => fc.oneof(item, fc.array(item, { minLength: 1, maxLength: 3 }));
const hostTest = some(
  fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...HOSTS) },
    { weight: 3, arbitrary: fc.constantFrom('*.test', '*.a.test', '*.X.a.test.', `*.${HOSTS.at(-1)}`) },
    fc.record({ equals: some(fc.constantFrom(...HOSTS, 'u@a.test')) }),
    fc.record({ suffix: some(fc.constantFrom('.A.test', 'a.test', '.test')) }),
    fc.constant({ prefix: 'x' }),
  ),
);
const value = fc.constantFrom(...VALUES);
const valueTest = some(
  fc.oneof(
    { weight: 5, arbitrary: fc.oneof(value, fc.constant(1)) },
    fc.record({ equals: some(value), ignoreCase: fc.boolean() }),
    fc.constantFrom({ exists: false }, { prefix: '1' }, { sameAs: 'attr.plan' }),
  ),
);
const named = fc.record({ k: valueTest });
const { byValues } = fc.letrec((tie) => ({
  byValues: fc.oneof(
    { maxDepth: 2 },
    fc.record({ host: hostTest }),
    fc.record({ host: hostTest, path: fc.constantFrom('/a', '/a', '/a/**', '/:v0', '/a*/b') }),
    fc.record({ host: hostTest, path: fc.constant([...'acdefghij'].map((it) => `/${it}`)) }),
    fc.record({ host: hostTest, header: named, method: fc.constantFrom('GET', 'POST') }),
    fc.constantFrom('header', 'query', 'cookie').chain((kind) => fc.record({ [kind]: named })),
    fc.record({ path: pattern, query: named, attr: fc.constant({ plan: 'a' }) }),
    fc.constant({ attr: { plan: 'a' } }),
    fc.record({ not: tie('byValues') }),
    fc.record({ any: fc.array(tie('byValues'), { minLength: 1, maxLength: 2 }) }),
    fc.record({ all: fc.array(tie('byValues'), { minLength: 1, maxLength: 2 }) }),
  ),
}));
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const sentHost = fc.constantFrom(...HOSTS, 'X.A.TEST:8080', 'u@a.test', ' b.test ', '.a.test', `z.${HOSTS.at(-1)}`, '');
const pairs = (separator) => fc.array(value, { maxLength: 2 }).map((all) => all.map((it) => `k=${it}`).join(separator));
const request = fc.record({
  method: fc.constantFrom('GET', 'POST'),
  url: optional(
    fc
      .tuple(optional(sentHost), fc.constantFrom('/a', '/a/b', '/b', '/b/../a', '//a', '/'), pairs('&'))
      .map(([host, path, query]) => `${host ? `http://${host}` : ''}${path}?${query}`),
  ),
  headers: fc.record({
    host: optional(sentHost),
    ':authority': optional(sentHost),
    k: optional(some(value)),
    cookie: pairs('; '),
  }),
  reported: optional(
    fc
      .record({ host: some(sentHost), query: some(value) })
      .map(({ host, query }) => ({ host: () => host, query: () => query })),
  ),
});

test('the index of hosts and values finds the rules that a plain scan does, and all that would run a function', () => {
  const rare = fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, byValues);
  const rules = fc.array(fc.record({ match: byValues, skip: rare, countMatch: rare }), { maxLength: 60, size: 'max' });
  // It is pending, so a condition that gets as far as reading it gives a lookup.
  const slow = { ...context, attributes: new Map([['plan', () => new Promise(() => {})]]) };
  let leftOut = 0;
  const property = fc.property(rules, fc.array(request, { minLength: 20, maxLength: 20 }), (rules, requests) => {
    const list = listOf(rules);
    for (const request of requests) {
      const view = new RequestView(request, slow, undefined);
      const candidates = list.candidates(view);
      expect(view.lookups).toBeUndefined();
      expect(concerned(list, candidates, list.isExactFor(view), view)).toEqual(
        concerned(list, [...list.rules.keys()], false, view),
      );
      leftOut += list.rules.filter(({ paths }, place) => !paths && !candidates.includes(place)).length;
    }
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 12), numRuns: 150 });
  expect(leftOut).toBeGreaterThan(1000);
});

test.each([
  ['host', (i) => ({ host: `h${i}.test` })],
  ['wildcard', (i) => ({ host: [`*.w${i}.test`, `old${i}.test`] })],
  ['host, on one path', (i) => ({ method: 'GET', host: `h${i}.test`, path: '/r7/**' })],
  ['path, on one host', (i) => ({ host: 'h7.test', path: `/r${i}` })],
  ['host and path', (i) => ({ host: `h${i % 100}.test`, path: `/r${7 + Math.floor(i / 100)}` })],
  ['header, on one host', (i) => ({ host: 'h7.test', header: { 'X-Key': i } })],
  ['host or query', (i) => ({ any: [{ host: `other${i}.test` }, { query: { key: { equals: i } } }] })],
])('of 1,000 rules by %s, a request meets its own and those for all', (_, matchOf) => {
  const list = listOf([{}, ...Array.from({ length: 1000 }, (_, i) => ({ match: matchOf(i) })), {}]);
  const headers = { host: 'H7.test:443', ':authority': 'www.w7.test', 'x-key': '7' };
  const met = (request) => list.candidates(new RequestView({ method: 'GET', ...request }, context, undefined));
  expect(met({ url: '/r7?key=7&key=7', headers })).toEqual([0, 8, 1001]);
  expect(met({ url: '/' })).toEqual([0, 1001]);
});

test('a host in the wrong place is left for the rules that would read it to report', () => {
  const list = listOf(Array.from({ length: 10 }, (_, i) => ({ match: { host: `h${i}.test`, path: '/login' } })));
  const met = (url) => list.candidates(new RequestView({ url, host: 'h1.test' }, context, undefined));
  expect([met('/login').length, met('/').length]).toEqual([10, 0]);
});

test('of 1,000 routes, a request meets its own and those for any path', () => {
  const routes = Array.from({ length: 1000 }, (_, i) => ({ match: { method: 'GET', path: `/api/r${i}/:id` } }));
  const list = listOf([{}, ...routes, { match: { path: '/api/**' } }, { manual: true }]);
  expect(list.candidates(viewOf('/API/r7/1?x'))).toEqual([0, 8, 1001]);
  expect(list.candidates(viewOf('/other'))).toEqual([0]);
});

test('a long segment is read once, however many patterns reach it', () => {
  const path = Array.from({ length: 256 }, (_, i) =>
    i.toString(2).padStart(8, '0').replace(/0/g, '/*').replace(/1/g, '/a'),
  );
  const list = listOf([{ match: { path: path.flatMap((it) => [`${it}/x`, `${it}/y`]) } }]);
  const reads = vi.spyOn(String.prototype, 'charCodeAt');
  list.candidates(viewOf(`${'/a'.repeat(8)}/${'z'.repeat(1000)}`));
  const count = reads.mock.calls.length;
  reads.mockRestore();
  expect(count).toBeLessThan(3000);
});
