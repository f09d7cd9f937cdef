import { describe, expect, test } from 'vitest';
import { fromCloudflare } from '../../index.js';

const PATH = 'http.request.uri.path';
const LIMIT = { characteristics: ['cf.colo.id', 'ip.src'], period: 60, requests_per_period: 5 };
const ruleWith = (fields = {}, limit = {}) => ({
  ref: 'r',
  action: 'block',
  expression: 'true',
  ratelimit: { ...LIMIT, ...limit },
  ...fields,
});
const rulesetOf = (...rules) => ({ phase: 'http_ratelimit', rules });
const translated = (fields, limit) => {
  const { rules, untranslated, notes } = fromCloudflare(rulesetOf(ruleWith(fields, limit)));
  const textOf = (list) => list.map(({ message }) => message).join('\n');
  return { rule: rules[0], untranslated: textOf(untranslated), notes: textOf(notes) };
};

describe('expressions', () => {
  test.each([
    [String.raw`http.referer == "a\"b\\c\x41\101"`, { header: { referer: 'a"b\\cAA' } }],
    [String.raw`http.referer eq r##"a"#\b"##`, { header: { referer: 'a"#\\b' } }],
    [String.raw`http.referer ~ "a\.b\"c"`, { header: { referer: { regex: String.raw`a\.b\"c` } } }],
    [String.raw`http.referer strict wildcard r"a\**"`, { header: { referer: { prefix: 'a*' } } }],
    ['http.user_agent eq ""', { header: { 'user-agent': ['', { exists: false }] } }],
    [`${PATH} eq "/a/:b*"`, { path: { equals: '/a/:b*' } }],
    [`${PATH} wildcard "/a%20b/*/c.d"`, { path: { regex: '^/a b/.*/c\\.d$' } }],
    [`${PATH} matches "^/[^a-z]"`, { path: { regex: '(?-i)^/[^a-z]' } }],
    [`${PATH} matches "^/a/[a-z]+/[^/]+$"`, { path: { regex: '^/a/[a-z]+/[^/]+$' } }],
    [`${PATH}.extension in {"php" "asp"}`, { path: { suffix: ['.php', '.asp'] } }],
    ['starts_with(raw.http.request.uri, "/a")', { path: { prefix: '/a' } }],
    ['http.request.full_uri wildcard "https://*.a.test/b/*"', { host: '*.a.test', path: { prefix: '/b/' } }],
    ['http.request.method ne "GET"', { not: { method: 'GET', not: { method: 'HEAD' } } }],
    ['ip.src in {10.0.0.3..10.0.0.8 ::1}', { ip: ['10.0.0.3/32', '10.0.0.4/30', '10.0.0.8/32', '::1'] }],
    ['ip.src in {2001:db8::..2001:db8::1:0}', { ip: ['2001:db8::/112', '2001:db8::1:0/128'] }],
    ['ip.src in {0.0.0.0..255.255.255.255}', { ip: '0.0.0.0/0' }],
    ['any(http.request.uri.args["q"][*] == "red+tea%21")', { query: { q: 'red tea!' } }],
    ['any(url_decode(http.request.uri.args["q"][*])[*] == "a+b")', { query: { q: 'a+b' } }],
    ['any(lower(http.request.headers.names[*])[*] eq "x-a")', { header: { 'x-a': { exists: true } } }],
    ['has_key(http.request.cookies, "id")', { cookie: { id: { exists: true } } }],
    ['has_value(http.request.cookies["id"], "1")', { cookie: { id: '1' } }],
  ])('%s', (expression, match) => {
    const { rule, untranslated } = translated({ expression });
    expect([rule?.match, untranslated]).toEqual([match, '']);
  });

  test.each([
    ['ip.geoip.country in {"T1" "NZ"}', 'ip.src.country', ['T1', 'NZ']],
    ['ip.src.asnum in {1 5..9}', 'ip.src.asnum', [1, { min: 5, max: 9 }]],
    ['cf.bot_management.score < 30', 'cf.bot_management.score', { max: 29 }],
    ['cf.client.bot', 'cf.client.bot', true],
    ['lookup_json_string(http.request.body.raw, "a", 0) eq "b"', 'http.request.body.raw.a.0', 'b'],
  ])('%s reads an attribute, and says so', (expression, name, value) => {
    const { rule, notes } = translated({ expression });
    expect(rule.match).toEqual({ attr: { [name]: value } });
    expect(notes).toContain(`supply \`${name}\``);
  });

  test.each([
    ['ip.src in {::1..ffff::}', /64 CIDR/],
    [`${PATH} matches r"^/a/\\S+$"`, /%20 is a space/],
    ['ip.src in $bad', /\$bad.*list/],
    ['http.host eq "a" and not ip.src in $office', /\$office.*list/],
    ['not (http.host eq "a" or len(http.host) gt 5)', /length/],
    ['http.request.uri.query contains "a=1"', /cannot read/],
    ['not http.request.uri eq "/a"', /query/],
    [`ends_with(${PATH}, "/")`, /trailing slash/],
    [`${PATH} matches "/$"`, /trailing slash/],
    [`${PATH} contains "%2e"`, /decoded/],
    [`${PATH} matches "a%20b"`, /decoded/],
    [`${PATH} matches "[a-z&&[^b]]"`, /another meaning/],
    [`${PATH} matches "(?x) a"`, /RE2/],
    [`lower(${PATH}) matches "[^A-Z]"`, /lower case/],
    [`${PATH} wildcard "/**"`, /\*\*/],
    ['http.host eq "a.test:8443"', /port/],
    ['http.host eq http.referer', /literal/],
    ['http.request.headers["a"][1] eq "b"', /only \[0\]/],
    ['not any(http.request.headers["X-A"][*] eq "b")', /lower case/],
    ['http.response.code eq 401', /counting/],
    ['any(http.response.headers["a"][*] eq "b")', /counting/],
    ['http.host eq "a" AND ssl', /character 18, got `AND ssl`/],
    ['http.host in {"a", "b"}', /spaces between/],
    ['http.host eq "a', /closing quote/],
    ['http.host eq “a”', /straight double quotes/],
    ['(ssl', /got the end/],
    ['ssl xor (ssl xor (ssl xor (ssl xor ssl)))', /at most 3 levels/],
  ])('%s is named, and its rule left out', (expression, reason) => {
    expect(translated({ expression })).toMatchObject({ rule: undefined, untranslated: expect.stringMatching(reason) });
  });

  test('the other side of an or is kept', () => {
    const { rule, untranslated } = translated({ expression: 'ip.src in $bad or http.host eq "a"' });
    expect(rule.match).toEqual({ host: 'a' });
    expect(untranslated).toContain('$bad');
  });

  test('the limits on length and depth', () => {
    const nested = (depth) => translated({ expression: `${'('.repeat(depth)}ssl${')'.repeat(depth)}` }).untranslated;
    const long = (length) => translated({ expression: 'ssl'.padEnd(length) }).untranslated;
    expect([nested(32), long(100_000)]).toEqual(['', '']);
    expect(nested(33)).toMatch(/32 levels/);
    expect(long(100_001)).toMatch(/100000 characters/);
    for (const opener of ['!', 'lower('])
      expect(translated({ expression: opener.repeat(9999) }).untranslated).toMatch(/32/);
  });
});

describe('rules', () => {
  const A = 'http.host eq "a"';
  const CODE = 'http.response.code';

  test.each([
    ['', undefined, undefined],
    [`${CODE} eq 403`, {}, { status: 403 }],
    ['http.host eq "b"', { host: 'b' }, undefined],
    [`${A} and ${CODE} ge 400 and ${CODE} lt 502`, undefined, { status: ['4xx', 500, 501] }],
    [`(${A} and ${CODE} eq 401) or (${A} and ${CODE} eq 403)`, undefined, { status: [401, 403] }],
    [`${A} and not ${CODE} in {100..399}`, undefined, { status: ['4xx', '5xx'] }],
    [`${A} and any(http.response.headers["x-a"][*] eq "1")`, undefined, { responseHeader: { 'x-a': '1' } }],
  ])('counts by %s', (counting_expression, countMatch, countWhen) => {
    const { rule, untranslated, notes } = translated({ expression: A }, { counting_expression });
    expect([rule.countMatch, rule.countWhen, untranslated]).toEqual([countMatch, countWhen, '']);
    expect(notes.includes('reserve: 0')).toBe(countWhen !== undefined);
  });

  test.each([
    [{}, { counting_expression: `${A} or ${CODE} eq 401` }, /does not split/],
    [{}, { counting_expression: 'not any(http.response.headers["a"][*] eq "1")' }, /does not split/],
    [{}, { characteristics: ['substring(http.host, 0, 2)'] }, /substring/],
    [{ action: 'js_challenge' }, {}, /challenge/],
    [{ action: 'execute' }, {}, /another ruleset/],
    [{ ratelimit: null }, {}, /no ratelimit/],
  ])('leaves out %j %j', (fields, limit, reason) => {
    expect(translated(fields, limit)).toMatchObject({ rule: undefined, untranslated: expect.stringMatching(reason) });
  });

  test('characteristics, a score, a timeout, a status and log', () => {
    const characteristics = ['cf.colo.id', 'http.host', PATH, 'http.request.cookies["a"]', 'cf.bot_management.ja4'];
    const score = { requests_per_period: 0, score_per_period: 400, score_response_header_name: 'X-Score' };
    const fields = { action: 'log', action_parameters: { response: { status_code: 403, content: 'No' } } };
    const { rule, notes } = translated(fields, { characteristics, ...score, mitigation_timeout: 10 });
    expect(rule).toEqual({
      id: 'r',
      key: ['host', 'path', 'cookie.a', 'attr.cf.bot_management.ja4'],
      limit: 400,
      window: '60s',
      cost: { responseHeader: 'x-score' },
      blockFor: '10s',
      status: 403,
      dryRun: true,
    });
    expect(notes).toMatch(/ja4.*respond.*reserve: 0/s);
  });

  test('what could loosen a rule that is kept is named', () => {
    expect(translated({}, { mitigation_timout: 60 }).untranslated).toMatch(/mitigation_timout/);
    expect(translated({}, { characteristics: ['lower(http.user_agent)'] }).untranslated).toMatch(/letter case/);
    expect(translated({ expression: 'http.request.uri contains "/a"' }).untranslated).toMatch(/not in the query/);
  });

  test('each rule gets an id of its own', () => {
    const named = [{}, {}, { ref: 'a'.repeat(32), description: 'Log in (EU)' }, { ref: null }];
    const { rules } = fromCloudflare(rulesetOf(...named.map((it) => ruleWith(it))));
    expect(rules.map(({ id }) => id)).toEqual(['r', 'r-2', 'Log-in-EU', 'rule']);
  });

  test('a malformed field is an error', () => {
    expect(() => translated({}, { period: 'soon' })).toThrow(/rules\[0\]\.ratelimit\.period/);
    expect(() => translated({ expression: undefined })).toThrow(/rules\[0\]\.expression/);
  });
});

describe('documents', () => {
  const ruleset = rulesetOf(ruleWith());
  const resource = (values) => ({ mode: 'managed', type: 'cloudflare_ruleset', values });
  const moduleOf = (...resources) => ({ root_module: { child_modules: [{ resources }] } });
  const blocks = { enabled: null, action_parameters: [], ratelimit: [{ ...LIMIT, score_per_period: null }] };

  test.each([
    ['bytes', Buffer.from(JSON.stringify(ruleset))],
    ['an envelope', { success: true, result: ruleset }],
    ['a list of rules', ruleset.rules],
    ['several phases', [{ phase: 'http_request_firewall_custom', rules: [{ action: 'block' }] }, ruleset]],
    ['a module', { values: moduleOf({ type: 'cloudflare_record', values: ruleset }, resource(ruleset)) }],
    ['blocks as lists', { values: moduleOf(resource(rulesetOf(ruleWith(blocks)))) }],
    ['a plan', { planned_values: moduleOf(resource(ruleset)), prior_state: { values: moduleOf(resource(ruleset)) } }],
    ['a state file', { resources: [{ type: 'cloudflare_ruleset', instances: [{ attributes: ruleset }] }] }],
  ])('%s', (_name, document) => {
    const { rules, untranslated } = fromCloudflare(document);
    expect([rules, untranslated]).toEqual([[{ id: 'r', key: 'ip', limit: 5, window: '60s' }], []]);
  });

  test.each([
    [{ values: moduleOf(resource(ruleset), { type: 'cloudflare_rate_limit', address: 'a.b' }) }, /a\.b.*previous/],
    [{ result: [{ id: 'abc', phase: 'http_ratelimit' }] }, /abc.*without its rules/],
  ])('names limits that it cannot reach', (document, reason) => {
    expect(fromCloudflare(document).untranslated).toMatchObject([{ message: expect.stringMatching(reason) }]);
  });
});

test('a test without a translation is named in each field that has it, once', () => {
  const expression = 'http.host eq "a.test" or ip.src in $office or ip.src in $office';
  const ratelimit = { ...LIMIT, counting_expression: expression };
  const { untranslated } = fromCloudflare({ rules: [{ action: 'block', expression, ratelimit }] });
  expect(untranslated.map(({ path }) => path)).toEqual([
    'rules[0].expression',
    'rules[0].ratelimit.counting_expression',
  ]);
});
