import { expect, test } from 'vitest';
import { headgate, policyOf } from './headgate.ts';

const QUOTA = `
version: 1
rules:
  - id: quota
    key: { first: [attr.user, header.x-api-key, ip] }
    algorithm: fixed-window
    limit: { from: attr.quota, default: 1 }
    window: { from: attr.window, default: calendar-month }
    anchor: attr.since
    countUnlimited: true
    notifyAt: [0.8, 1]
`;
const CUSTOMER = { user: 'ada', quota: 2, window: 'calendar-month', since: '2026-05-15' };

async function replay(policy, entries, ...flags) {
  const log = entries.map((it) => JSON.stringify({ ip: '203.0.113.7', url: '/', status: 200, ...it })).join('\n');
  return JSON.parse((await headgate(['replay', 'policy', 'log', '--json', ...flags], { policy, log })).stdout);
}

const onDays = (days, more) => days.map((day) => ({ time: `2027-01-${day}T00:00:00Z`, ...more }));

test('a replay follows limits and anchors in the log', async () => {
  const log = onDays([12, 13, 14, 15, 16, 17], { attributes: CUSTOMER });
  expect(await replay(QUOTA, log, '--header', 'x-api-key: k')).toMatchObject({ passed: 4, refused: 2, notes: [] });
});

test('a replay takes the route from the attributes, and says so if the log has none', async () => {
  const limit = { by: 'route', values: { 'GET /a': 1 }, default: 9 };
  const rule = policyOf({ id: 'each', key: 'route', limit, window: '30d' });
  const log = onDays([12, 12], { attributes: { route: 'GET /a' } });
  expect(await replay(rule, log)).toMatchObject({ passed: 1, refused: 1, notes: [] });
  expect((await replay(rule, onDays([12]))).notes).toContain(
    'each: no request had route, so its limit was the default',
  );
});

test.each([
  ['window: never', 2],
  ['window: 2d, anchor: first-request', 4],
  ['window: 3d, anchor: first-request, blockFor: 30d, blockAfter: 1', 2],
  ['window: 3d, anchor: first-request, blockFor: 30d, blockAfter: 2', 3],
])('a replay follows %s', async (fields, passed) => {
  const policy = `{ version: 1, rules: [{ id: r, algorithm: fixed-window, limit: 2, ${fields} }] }`;
  expect(await replay(policy, onDays([12, 13, 14, 15]))).toMatchObject({ passed, refused: 4 - passed });
});

test('a replay says which values the log lacks, and which are bad', async () => {
  expect((await replay(QUOTA, onDays([12, 13]))).notes).toEqual([
    'quota: no request had attr.quota, so its limit was the default',
    'quota: no request had attr.window, so its window was the default',
    'quota: no request had attr.user, so its key took the next source',
    'quota: no request had header.x-api-key, so its key took the next source',
    "quota: no request had attr.since, so its periods were the calendar's own",
  ]);
  const log = onDays([12, 13], { attributes: { ...CUSTOMER, quota: -1 }, headers: { 'X-API-Key': 'k' } });
  const notes = [expect.stringMatching(/^quota: attr.quota gave -1.* the request failed/)];
  expect(await replay(QUOTA, log)).toMatchObject({ refused: 2, notes });
});

test("blocks grow on the log's clock", async () => {
  const rule = { id: 'login', algorithm: 'sliding-log', limit: 1, window: '10s', blockFor: ['1m', '10m'] };
  const log = ['00:00', '00:01', '01:01', '01:02', '11:01', '11:02'].map((it) => ({ time: `2027-01-01T00:${it}Z` }));
  expect(await replay(policyOf(rule), log)).toMatchObject({ passed: 3, refused: 3 });
  expect(await replay(policyOf(rule), log.slice(0, 5))).toMatchObject({ passed: 2, refused: 3 });
});

test('explain takes them from --attr, and names a bad one', async () => {
  const explain = async (attributes, ...flags) => {
    const given = Object.entries(attributes).flatMap(([name, value]) => ['--attr', `${name}=${value}`]);
    return (await headgate(['explain', 'policy', '--at', '2027-01-14', ...given, ...flags], { policy: QUOTA })).stdout;
  };
  expect(JSON.parse(await explain(CUSTOMER, '--json')).rules).toMatchObject([
    { key: expect.stringMatching(/^\(attr\.user\)#/), limit: 2, resetAfterMs: 86_400_000 },
  ]);
  expect(await explain({ ...CUSTOMER, quota: 'unlimited' })).toMatch(/count the request, which has no limit/);
  expect(await explain({ ...CUSTOMER, since: 'May' })).toMatch(/Note: quota: attr.since gave other text/);
});
