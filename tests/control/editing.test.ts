import { rateLimit } from '@headgate/express';
import { describe, expect, test } from 'vitest';
import { policy, rule, STORAGES, startProcess } from './rig.ts';

const PLATFORM = '/documents/platform';
const YAML = { 'content-type': 'application/yaml' };
const messages = ({ body }) => body.warnings?.map(({ message }) => message) ?? [];

describe('one rule as text', () => {
  test.each([
    'limit: 7 # for now\nwindow: 1m',
    '- id: b\n  limit: 7\n  window: 1m',
    '{ "limit": 7, // for now\n "window": "1m", }',
  ])('may be %j', async (text) => {
    const { call, limits } = await startProcess({ approvals: false });
    await call(`PUT ${PLATFORM}/rules/b`, text, YAML);
    expect(await limits()).toEqual({ b: 7 });
  });

  test.each([
    ['limit: 5\nwindow: 1m\nkey: attr.nobody', 3, 'key', /do not declare/],
    ['window: 1m\nlimit: many', 2, 'limit', /or \{ from, default \}$/],
    ['limit: 0\nmatch:\n  path: /a\n  timeZone: UTC', 4, 'match.timeZone', /belongs to the rule.*indentation/],
    ['limit: 0\nmatch: { method: GET }\npath: /a', 3, 'path', /belongs inside `match`/],
    ['limit: 0\nid: c', 2, 'id', /the id in the path/],
    ['{\n  "match": {\n    "path": "/a",\n  "limit": 0\n}', 5, '', /bracket is still open here: close it with \}/],
  ])('%j has its mistake on line %i', async (text, line, path, message) => {
    const { call, limiter } = await startProcess({ platform: [rule('a')] });
    rateLimit(limiter);
    const { body } = await call(`PUT ${PLATFORM}/rules/b`, text, YAML);
    expect(body.problems).toEqual([{ line, path, message: expect.stringMatching(message) }]);
  });
});

test('each missing bracket of a policy is reported at the line where it belongs', async () => {
  const { call } = await startProcess();
  const rules = ['a', 'b', 'c'].map((id) => rule(id, 5, { match: { path: ['/{', '/b'] }, dryRun: true }));
  const lines = JSON.stringify(policy(...rules), null, 2).split('\n');
  for (const [index, text] of lines.entries()) {
    if (!/^ {4,}[}\]]/.test(text)) continue;
    const { body } = await call(`PUT ${PLATFORM}`, lines.toSpliced(index, 1).join('\n'), YAML);
    expect(body.problems, `without line ${index + 1}`).toMatchObject([
      { line: index + 1, message: expect.stringMatching(/bracket/) },
    ]);
  }
});

test('a mistake that only the limiter sees has its line in a merged policy', async () => {
  const { call } = await startProcess({ platform: [rule('a'), rule('b')], limiter: { rules: [rule('coded')] } });
  const { body } = await call(`PUT ${PLATFORM}?mode=merge`, 'version: 1\nrules:\n  - { id: coded, limit: 0 }', YAML);
  expect(body.problems).toMatchObject([{ line: 3, path: 'rules[0].id' }]);
});

test.each([
  [{ window: 'calendar-week' }, true],
  [{ timeZone: 'Europe/Prague' }, true],
  [{ algorithm: 'sliding-log', window: '1d' }, true],
  [{ key: 'method' }, true],
  [{ revealKey: true }, true],
  [{ window: { by: 'method', values: { GET: '1h' }, default: 'calendar-day' } }, true],
  [{ limit: 9, blockFor: '1m' }, false],
  [{ timeZone: 'utc', window: 'Calendar-Day', key: ['Header.X-Key'] }, false],
])('the review says whether %j resets usage', async (fields, resets) => {
  const before = rule('a', 5, { algorithm: 'fixed-window', window: 'calendar-day', key: 'header.x-key' });
  const { call, limiter } = await startProcess({ approvals: false, platform: [before] });
  const used = async () => (await limiter.check({ method: 'GET', headers: { 'x-key': 'k' } })).results[0].used;
  await used();
  const { body } = await call(`PUT ${PLATFORM}/rules/a?preview`, { ...before, ...fields });
  await call(`PUT ${PLATFORM}/rules/a`, { ...before, ...fields });
  expect([body.warnings?.[0].kind, await used()]).toEqual(resets ? ['resets', 1] : [undefined, 2]);
});

test('an odd method is remarked on', async () => {
  const { call } = await startProcess();
  const match = { any: [{ method: ['get', 'PURGE'] }, { not: { method: 'PSOT' } }] };
  expect(messages(await call(`PUT ${PLATFORM}/rules/a?preview`, rule('a', 5, { match })))).toEqual([
    expect.stringContaining('"PSOT"'),
  ]);
});

test.each([
  [
    { limit: 5, window: '60s' },
    { limit: 5, window: '1m', keyAlternatives: [['ip']] },
  ],
  [
    { limit: 0, key: [] },
    { limit: 0, keyAlternatives: [] },
  ],
  [{ limit: 'unlimited', key: () => 'a' }, { limit: 'unlimited' }],
  [
    { limit: () => 5, window: { from: 'attr.span', default: '1m' }, key: ['method', { first: ['query.a, b', 'ip'] }] },
    { limit: 'variable', window: 'variable', keyAlternatives: [['method'], ['query.a, b', 'ip']] },
  ],
])('the status gives a rule’s limit, window and key as fields (%#)', async (fields, expected) => {
  const { call } = await startProcess({
    limiter: { attributes: { span: () => '1h' }, rules: [{ id: 'a', ...fields }] },
  });
  const [{ limit, window, keyAlternatives }] = (await call(`GET ${PLATFORM}/status`)).body.enforced;
  expect({ limit, window, keyAlternatives }).toEqual(expected);
});

test('a rule in code shows its paths, blocks and counting, and no secret', async () => {
  const shown = { match: { method: 'POST', path: '/login' }, blockFor: ['1m', '1h'], countWhen: { status: 401 } };
  const limit = { by: 'header.x-key', values: { secret: 9 }, default: 5 };
  const rules = [rule('a', limit, { ...shown, skip: { header: { 'x-key': 'secret' } }, countMatch: () => true })];
  const { body } = await (await startProcess({ limiter: { rules } })).call(`GET ${PLATFORM}/status`);
  expect(body.enforced[0].outline).toMatchObject({ ...shown, countMatch: '…' });
  expect(JSON.stringify(body)).not.toContain('secret');
});

describe.each(STORAGES)('in %s', (_, start) => {
  const table = (pro, others) => ({ by: 'method', values: { pro }, default: others });

  test('an older edit keeps the fields that it left alone, and says what it undoes', async () => {
    const { call, as } = await start({ approvals: false, platform: [rule('a', table(1, 1), { dryRun: true })] });
    await as('kim')(`PUT ${PLATFORM}/rules/a`, rule('a', table(2, 1), { blockFor: '1m' }));
    await as('lee')(`PUT ${PLATFORM}/rules/b`, rule('b'));
    const mine = (pro) => rule('a', table(pro, 7), { dryRun: true });
    expect(messages(await call(`PUT ${PLATFORM}/rules/a?base=0&preview`, mine(1)))).toEqual([]);
    expect(messages(await call(`PUT ${PLATFORM}?base=0&preview`, policy(mine(3))))).toEqual([
      'This undoes what kim did to a.limit.values.pro in revision 1.',
      'This undoes what lee did to b in revision 2.',
    ]);
    expect(messages(await call(`PUT ${PLATFORM}?base=9&preview`, policy()))).toEqual([
      expect.stringContaining('no longer reaches'),
    ]);
    await call(`PUT ${PLATFORM}/rules/a?base=0`, mine(1));
    expect((await call(`GET ${PLATFORM}/rules/a`)).body).toEqual(rule('a', table(2, 7), { blockFor: '1m' }));
    const kinds = async (query) => (await call(`GET ${PLATFORM}/revisions/${query}`)).body.changes.map((it) => it.kind);
    expect([await kinds('3?against=0'), await kinds('1?against=2')]).toEqual([['changed', 'added'], ['removed']]);
  });

  test('an author learns what became of each proposal, and an approver what it undoes', async () => {
    const { call, as } = await start({ platform: [rule('a')] });
    const propose = async (limit, query = '') =>
      (await call(`PUT ${PLATFORM}/rules/a${query}`, rule('a', limit))).body.proposal.id;
    const list = async (send = call) => (await send('GET /proposals?outcomes')).body;
    const ids = [await propose(1), await propose(2), await propose(3)];
    await as('kim')(`POST /proposals/${ids[0]}/reject?comment=Too+low`);
    await as('kim')(`POST /proposals/${ids[1]}/approve`);
    const conflict = expect.stringContaining('from revision 0 to 1');
    expect((await list()).proposals).toMatchObject([{ id: ids[2], conflict, rules: [rule('a', 3)] }]);
    await call(`POST /proposals/${ids[2]}/reject`);
    expect((await list()).closed).toMatchObject([
      { outcome: { state: 'withdrawn', reason: conflict } },
      { outcome: { state: 'rejected', by: 'kim', reason: 'Too low' }, rules: [rule('a', 1)] },
    ]);
    await propose(3, '?base=0');
    expect(await list(as('kim'))).toMatchObject({ closed: [], proposals: [{ warnings: [{ kind: 'undoes' }] }] });
  });

  test('a conditional proposal that is sent again waits once', async () => {
    const { call } = await start({ platform: [rule('a')] });
    const send = (comment) => call(`PUT ${PLATFORM}/rules/a?comment=${comment}`, rule('a', 9), { 'if-match': '"0"' });
    expect((await send('one')).body).toEqual((await send('one')).body);
    await send('two');
    expect((await call('GET /proposals')).body.proposals).toMatchObject([{ comment: 'two' }]);
  });
});
