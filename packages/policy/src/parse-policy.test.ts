import { ConfigError, createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { describe, expect, test } from 'vitest';
import { parsePolicy } from './index.js';

const YAML = `version: 1
rules:
  - id: login
    match: { method: POST, path: /café/** }
    limit: 5
    window: 15m
`;
const RULES = [{ id: 'login', match: { method: 'POST', path: '/café/**' }, limit: 5, window: '15m' }];
const JSON_TEXT = JSON.stringify({ version: 1, rules: RULES }, null, '\t');

const withRule = (rule) => `version: 1\nrules:\n  - ${rule}\n`;

function problemsOf(source, options?) {
  try {
    parsePolicy(source, options);
  } catch (error) {
    expect(error).toBeInstanceOf(ConfigError);
    return error.problems;
  }
  throw new Error('the document was accepted');
}

describe.each([
  ['YAML', YAML],
  ['JSON', JSON_TEXT],
])('%s reads the same', (_format, text) => {
  test.each([
    ['as text', text],
    ['as bytes', new TextEncoder().encode(text)],
    ['with a byte-order mark', `\uFEFF${text}`],
    ['with CRLF', text.replaceAll('\n', '\r\n')],
    ['with CR', text.replaceAll('\n', '\r')],
    ['as UTF-16LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['as UTF-16BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['as UTF-16LE without a mark', Buffer.from(text, 'utf16le')],
    ['as UTF-16BE without a mark', Buffer.from(text, 'utf16le').swap16()],
  ])('%s', (_name, source) => {
    expect(parsePolicy(source)).toEqual({ rules: RULES });
  });
});

test('JSON may have comments and trailing commas, and a path is no comment', () => {
  const text = `// limits\n{ "version": 1, /* why */ "rules": [{ "limit": 0, "match": { "path": "/a/*/b/*/c" } },] }`;
  expect(parsePolicy(text).rules).toEqual([{ limit: 0, match: { path: '/a/*/b/*/c' } }]);
  const flow = '{ "version": 1, "rules": [{ limit: 0, match: { path: /a/*/b/*/c } }] }';
  expect(parsePolicy(flow).rules).toEqual([{ limit: 0, match: { path: '/a/*/b/*/c' } }]);
});

test('quoted numbers, other letter case and a numeric id are accepted', () => {
  const text = `$schema: x\nversion: '1'\nrules: [{ id: 007, limit: '5', window: 15 MIN, match: { method: post } }]\n---\n`;
  expect(parsePolicy(text).rules).toEqual([{ id: '007', limit: '5', window: '15 MIN', match: { method: 'post' } }]);
});

test.each([
  ['IP', 'ip'],
  [' ip ', 'ip'],
  ['Path', 'path'],
  [' QUERY.userId ', 'query.userId'],
])('the source %j gives the key of %j', (written, usual) => {
  const keyOf = (key) => {
    const { rules } = parsePolicy(withRule(JSON.stringify({ id: 'a', limit: 1, window: '1m', key })));
    const limiter = createLimiter({ rules, store: memoryStore(), logger: false });
    return limiter.checkSync({ ip: '203.0.113.7', url: '/a?userId=1&userid=2' }).results[0].key;
  };
  expect(keyOf(written)).toBe(keyOf(usual));
});

test('times, dates and country codes stay text, also under YAML 1.1', () => {
  const rule = '{ limit: 0, match: { attr: { country: NO }, time: { from: 22:00, notAfter: 2027-01-31 } } }';
  expect(parsePolicy(`%YAML 1.1\n---\n${withRule(rule)}`).rules[0].match).toEqual({
    attr: { country: 'NO' },
    time: { from: '22:00', notAfter: '2027-01-31' },
  });
});

test('anchors and merge keys give rules that share nothing', () => {
  const text = withRule(
    '&base { id: a, limit: 5, window: 1m, match: { path: /a } }\n  - { id: b, <<: *base, limit: 6 }',
  );
  const [first, second] = parsePolicy(text).rules;
  expect(second).toEqual({ id: 'b', limit: 6, window: '1m', match: { path: '/a' } });
  expect(second.match).not.toBe(first.match);
});

test('every problem has its line, in the order of the file', () => {
  const text = `${YAML}  - id: login\n    limit: 5\n    windowMs: 60\nextra: 1\n`;
  expect(problemsOf(text).map(({ line, path }) => [line, path])).toEqual([
    [7, 'rules[1].id'],
    [7, 'rules[1].window'],
    [9, 'rules[1].windowMs'],
    [10, 'extra'],
  ]);
  expect(() => parsePolicy(JSON_TEXT.replace('"15m"', '15'))).toThrow(/line 11: rules\[0\]\.window: 15 has no unit/);
});

test.each([
  ['nothing', '# soon\n', 1, /empty/],
  ['a list', '- limit: 0', 1, /expected a policy/],
  ['no version', 'rules: []', 1, /is missing, expected 1/],
  ['a later version', 'rules: []\nversion: 2', 2, /only version/],
  ['no rules', 'version: 1\nrules:\n', 2, /a list of rules/],
  ['a duplicate key', `${YAML}    limit: 500\n`, 7, /duplicate key "limit", first given on line 5/],
  ['a duplicate JSON key', '{"version": 1, "rules": [],\n"rul\\u0065s": []}', 2, /duplicate key "rules"/],
  ['half a JSON file', JSON_TEXT.slice(0, JSON_TEXT.indexOf('"limit"')), 9, /not valid JSON or YAML/],
  ['a missing comma', '{"version": 1,\n"rules": [{"limit": 0} {"limit": 0}]}', 2, /not valid JSON or YAML/],
  ['a brace left out', JSON_TEXT.replace('},', ''), 10, /a comma or a closing bracket is missing/],
  ['an open brace', withRule('{ limit: 0\n  - limit: 0'), 4, /bracket is still open here: close it with \}/],
  ['an open list', withRule('{ limit: 0, key: [ip }'), 3, /bracket is still open here: close it with \]/],
  ['text after the end', `${JSON_TEXT}\n}`, 15, /not valid JSON or YAML/],
  ['a Markdown fence', `\n  \`\`\`yaml\n${YAML}\`\`\`\n`, 2, /Markdown code fence/],
  ['a fence after prose', `Here it is:\n\n~~~json\n${JSON_TEXT}\n~~~`, 3, /Markdown code fence/],
  ['a closing fence', `${YAML}\`\`\``, 7, /Markdown code fence/],
  ['a no-break space', 'version:\u00a01\nrules: []', 1, /no-break space/],
  ['M, which may be a month', withRule('{ limit: 5, window: 1M }'), 3, /"1M"/],
  ['tabs in YAML', 'version: 1\nrules:\n\t- limit: 0', 3, /Tabs/],
  ['a further document', `${YAML}---\n---\n${YAML}`, 8, /second YAML document/],
  ['a tag', withRule('limit: !!js/function "() => 5"'), 3, /tag/],
  ['an unquoted wildcard', withRule('limit: 0\n    match:\n      host: *.example.com'), 5, /in quotes/],
  ['an anchor inside itself', withRule('&a { limit: 0, match: *a }'), 3, /alias/],
  ['a bad merge', withRule('{ <<: 5, limit: 0 }'), 3, /takes an object/],
  ['a template', withRule('limit: {{ limit }}'), 3, /a key must be text/],
  ['typographic quotes', withRule('{ limit: 0, match: { attr: { plan: “free” } } }'), 3, /typographic/],
  ['a number that loses digits', withRule('{ limit: 0, match: { header: { v: 1.10 } } }'), 3, /compared as 1.1:/],
  ['__proto__', withRule('{ limit: 0, __proto__: { dryRun: true } }'), 3, /unknown field/],
  ['Latin-1', Buffer.from(YAML, 'latin1'), 4, /not UTF-8/],
  ['UTF-16 read as UTF-8', Buffer.from(YAML, 'utf16le').toString(), 1, /pass its bytes/],
  ['a flood of bad escapes', withRule(`{ id: ["${'\\q'.repeat(500_000)}"] }`), 3, /YAML: Invalid escape sequence .+q$/],
  ['deep brackets', `\n${'['.repeat(500_000)}`, 2, /80 levels/],
  ['deep lists', '- '.repeat(500_000), 1, /80 levels/],
  ['too many words', `[${'1,'.repeat(60_000)}]`, 1, /100000 words/],
  ['too many lines in one text', `a: |\n x${'\n'.repeat(200_000)} x`, 2, /100000 words/],
  ['too many bytes', Buffer.alloc(1024 * 1024 + 1, '#'), undefined, /1 MiB/],
  ['something else than a file', { version: 1 }, undefined, /text or the bytes/],
])('refuses %s', (_name, source, line, cause) => {
  expect(problemsOf(source)).toMatchObject([{ message: expect.stringMatching(cause), ...(line && { line }) }]);
});

test('aliases cannot make a document wider, longer or deeper than the limits', () => {
  const chain = (first, next, count) =>
    [`- &a0 ${first}`, ...Array.from({ length: count }, (_, i) => `- &a${i + 1} ${next(`*a${i}`)}`)].join('\n');
  const tenfold = (alias) => `[${Array(10).fill(alias).join(', ')}]`;
  expect(() => parsePolicy(chain('x', tenfold, 12))).toThrow(/aliases written out/);
  expect(() => parsePolicy(chain('x'.repeat(20_000), tenfold, 2))).toThrow(/aliases written out/);
  expect(() => parsePolicy(chain('x', (alias) => `[${alias}]`, 100))).toThrow(/80 levels/);
});

test('the deepest condition that a rule may have fits in a file', () => {
  let match = { header: { a: [{ equals: ['b'] }] } };
  for (let depth = 1; depth < 32; depth++) match = { any: [match] };
  expect(parsePolicy(JSON.stringify({ version: 1, rules: [{ limit: 0, match }] })).rules[0].match).toEqual(match);
});

test('a flood of problems is cut short', () => {
  const problems = problemsOf(JSON.stringify({ version: 1, rules: Array(500).fill(1) }));
  expect(problems).toHaveLength(101);
  expect(problems.at(-1).message).toBe('and 400 more');
});

test(`a tenant's document is held to a tenant's bounds`, () => {
  const text = withRule('limit: 0\n    key: header.Authorization');
  expect(parsePolicy(text, { document: 'app:shop' }).rules).toHaveLength(1);
  expect(problemsOf(text, { document: 'tenant:acme' })).toMatchObject([{ line: 4, path: 'rules[0].key' }]);
  expect(problemsOf(text, { document: 'acme' })).toEqual([expect.not.objectContaining({ line: expect.anything() })]);
});

test('a field that is indented into or out of a queue is told where it belongs', () => {
  const parse = (last) => () =>
    parsePolicy(`version: 1\nrules:\n  - algorithm: adaptive\n    queue:\n      size: 5\n${last}`);
  expect(parse('      priority: -1')().rules).toEqual([{ algorithm: 'adaptive', queue: { size: 5, priority: -1 } }]);
  expect(parse('    fairBy: ip')).toThrow(/line 6: .*it belongs inside `queue`/);
  expect(parse('      dryRun: true')).toThrow(/line 6: .*it belongs to the rule, not inside `queue`/);
});
