// Translations against an evaluator of Cloudflare's language that shares no code with the importer.
// Each generated expression is its text, and a function that evaluates it as Cloudflare's documentation says.
import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { fromCloudflare } from '@headgate/policy';
import { expect, test } from 'vitest';

let state = 1;
const below = (count) => {
  state = (state * 48_271) % 2_147_483_647;
  return state % count;
};
const pick = (items) => items[below(items.length)];
const several = (least, most, make) => Array.from({ length: least + below(most - least + 1) }, make);

const WORDS = ['', 'a', 'ab', 'Ab', 'b.c', 'bac', 'a*'];
const PATHS = ['/', '/a', '/ab', '/b/a', '/b/c.php', '/b/a/c'];
const HOSTS = ['a.test', 'b.a.test', 'ab.example'];
const METHODS = ['GET', 'POST', 'PUT'];

function fitsWildcard(pattern, text) {
  if (pattern === '') return text === '';
  if (pattern[0] !== '*') return pattern[0] === text[0] && fitsWildcard(pattern.slice(1), text.slice(1));
  return fitsWildcard(pattern.slice(1), text) || (text !== '' && fitsWildcard(pattern, text.slice(1)));
}

/** A test of one text. */
function textTest(field, { whole, parts, wildcards, regexes }) {
  const quoted = (text) => pick([`"${text}"`, `r"${text}"`, `r#"${text}"#`]);
  const [one, other, part, wildcard, regex] = [whole, whole, parts, wildcards, regexes].map(pick);
  return pick([
    [`${field} ${pick(['eq', '=='])} ${quoted(one)}`, (it) => it === one],
    [`${field} ${pick(['ne', '!='])} ${quoted(one)}`, (it) => it !== one],
    [`${field} in {${quoted(one)} ${quoted(other)}}`, (it) => it === one || it === other],
    [`${field} contains ${quoted(part)}`, (it) => it.includes(part)],
    [`starts_with(${field}, ${quoted(part)})`, (it) => it.startsWith(part)],
    [`ends_with(${field},${quoted(part)})`, (it) => it.endsWith(part)],
    [`${field} wildcard ${quoted(wildcard)}`, (it) => fitsWildcard(wildcard.toLowerCase(), it.toLowerCase())],
    [`${field} strict wildcard ${quoted(wildcard)}`, (it) => fitsWildcard(wildcard, it)],
    [`${field} ${pick(['matches', '~'])} ${quoted(regex)}`, (it) => new RegExp(regex).test(it)],
  ]);
}

const FOR_WORDS = {
  whole: WORDS,
  parts: WORDS,
  wildcards: ['*', 'A*', '*b', 'b*c', '*.*', 'ab'],
  regexes: ['^a', '^$', '[^a-z]', 'b\\.'],
};
const FOR_PATHS = {
  whole: PATHS,
  parts: ['', 'a', '/b', '.php'],
  wildcards: ['/b/*', '*a*', '/*/c*', 'a*'],
  regexes: ['^/a$', '^/b/[a-c]', '[^a-z/]'],
};
const FOR_HOSTS = { whole: HOSTS, parts: ['a', '.test'], wildcards: ['*.a.test', 'a*t'], regexes: ['^a\\.', 'b.*t$'] };

function plainField(field, read, samples) {
  const lowers = below(3) === 0;
  const [text, passes] = textTest(lowers ? `lower(${field})` : field, samples);
  return [text, (request) => passes(lowers ? read(request).toLowerCase() : read(request))];
}

function listField() {
  const [map, name] = pick([
    ['headers', 'header'],
    ['cookies', 'cookie'],
    ['uri.args', 'query'],
  ]);
  const list = `http.request.${map}["x"]`;
  const [first, firstPasses] = textTest(`${list}[0]`, FOR_WORDS);
  const [each, passes] = textTest(`${list}[*]`, FOR_WORDS);
  const [lowered, loweredPasses] = textTest(`lower(${list}[*])[*]`, FOR_WORDS);
  const [text, holds] = pick([
    [first, (values) => values.length > 0 && firstPasses(values[0])],
    [`any(${each})`, (values) => values.some(passes)],
    [`all(${each})`, (values) => values.every(passes)],
    [`any(not ${each})`, (values) => !values.every(passes)],
    [`all(not ${each})`, (values) => !values.some(passes)],
    [`any(${lowered})`, (values) => values.some((it) => loweredPasses(it.toLowerCase()))],
    [`len(${list}) > 0`, (values) => values.length > 0],
  ]);
  return [text, (request) => holds(request[name])];
}

function otherField() {
  const [method, low, high] = [pick(METHODS), below(6), 6 + below(6)];
  return pick([
    [`http.request.method eq "${method}"`, (it) => it.method === method],
    [`http.request.method != "${method}"`, (it) => it.method !== method],
    [`ip.src in {10.0.0.${low}..10.0.0.${high}}`, (it) => it.client >= low && it.client <= high],
    [`ip.src ne 10.0.0.${low}`, (it) => it.client !== low],
    ['ip.src in {10.0.0.4/30 2001:db8::/32}', (it) => it.client >= 4 && it.client < 8],
    [`cf.waf.score ${pick(['lt', '<'])} ${low}`, (it) => it.score < low],
    [`cf.waf.score ${pick(['le', '<='])} ${low}`, (it) => it.score <= low],
    [`cf.waf.score ${pick(['gt', '>'])} ${high}`, (it) => it.score > high],
    [`cf.waf.score ${pick(['ge', '>='])} ${high}`, (it) => it.score >= high],
    ['cf.client.bot', (it) => it.bot],
  ]);
}

const TESTS = [
  () => plainField('http.request.uri.path', (it) => it.path, FOR_PATHS),
  () => plainField('http.host', (it) => it.host, FOR_HOSTS),
  () => plainField('http.user_agent', (it) => it.agent ?? '', FOR_WORDS),
  listField,
  listField,
  otherField,
  otherField,
];
const JOINERS = [
  [[' or ', '||'], (one, other) => one || other],
  [[' xor ', '^^'], (one, other) => one !== other],
  [[' and ', '&&'], (one, other) => one && other],
];

/** Brackets appear only where precedence needs them. */
function expression(tests, depth, loosest = 0) {
  if (depth === 0 || below(5) === 0) return pick(tests)();
  const level = below(4);
  if (level === 3) {
    const [text, holds] = expression(tests, depth - 1, 3);
    return [pick(['not ', '!']) + text, (it) => !holds(it)];
  }
  const [[left, leftHolds], [right, rightHolds]] = several(2, 2, () => expression(tests, depth - 1, level));
  const [spellings, join] = JOINERS[level];
  const text = left + pick(spellings) + right;
  return [level < loosest ? `(${text})` : text, (it) => join(leftHolds(it), rightHolds(it))];
}

function request(isOdd) {
  const [header, cookie, query] = several(3, 3, () => several(0, isOdd ? 3 : 1, () => pick(WORDS)));
  return {
    method: pick(isOdd ? [...METHODS, 'HEAD'] : METHODS),
    path: pick(isOdd ? [...PATHS, '/A', '/a/', '/b', '/b/', '/B/a', '//a', '/b/../a', '/a;b'] : PATHS),
    host: pick(HOSTS),
    agent: pick([...WORDS, undefined]),
    header,
    cookie,
    query,
    client: below(12),
    score: below(12),
    bot: below(2) === 0,
    listed: below(2) === 0,
  };
}

function appliesUnder(rules) {
  const limiter = createLimiter({ rules, store: memoryStore(), logger: false });
  return ({ method, path, host, agent, header, cookie, query, client, score, bot }) =>
    limiter.checkSync({
      method,
      ip: `10.0.0.${client}`,
      url: `${path}?${query.map((it) => `x=${it}`).join('&')}`,
      headers: {
        host,
        'user-agent': agent,
        cookie: cookie.map((it) => `x=${it}`).join('; '),
        ...(header.length > 0 && { x: header }),
      },
      attributes: { 'cf.waf.score': score, 'cf.client.bot': bot },
    }).results.length > 0;
}

function* translations(seed, tests) {
  state = seed;
  for (let run = 0; run < 200; run++) {
    const [text, holds] = expression(tests, run % 4);
    const ratelimit = { characteristics: [], period: 60, requests_per_period: 1000 };
    const { rules, ...remarks } = fromCloudflare({ rules: [{ action: 'block', expression: text, ratelimit }] });
    yield { text, holds, applies: appliesUnder(rules), ...remarks };
  }
}

const wrongAmong = (isOdd, isWrong) => several(30, 30, () => request(isOdd)).find(isWrong);

test('an ordinary request meets the rule exactly when the expression holds', () => {
  for (const { text, holds, applies, untranslated } of translations(1, TESTS)) {
    expect(untranslated, text).toEqual([]);
    expect(
      wrongAmong(false, (it) => applies(it) !== holds(it)),
      text,
    ).toBeUndefined();
  }
});

test('repeated values, HEAD and odd paths escape no rule, but for the paths that a note names', () => {
  for (const { text, holds, applies, notes } of translations(2, TESTS)) {
    const exemptsMore = notes.some(({ message }) => message.includes('other spellings of the path'));
    const isSpared = ({ path }) => exemptsMore && !PATHS.includes(path);
    expect(
      wrongAmong(true, (it) => holds(it) && !applies(it) && !isSpared(it)),
      text,
    ).toBeUndefined();
  }
});

test('a list is always named, and wherever it stands, limits nobody whom Cloudflare would not', () => {
  const list = () => ['ip.src in $listed', (it) => it.listed];
  for (const { text, holds, applies, untranslated } of translations(3, [...TESTS, list, list])) {
    expect(untranslated.length > 0, text).toBe(text.includes('$listed'));
    expect(
      wrongAmong(false, (it) => applies(it) && !holds(it)),
      text,
    ).toBeUndefined();
  }
});
