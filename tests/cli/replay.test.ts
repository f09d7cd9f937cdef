import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { headgate, policyOf } from './headgate.ts';

const START = Date.parse('2027-01-01T00:00:00Z');
const TWO_A_MINUTE = { id: 'api', algorithm: 'sliding-log', limit: 2, window: '1m' };

function line(second, { ip = '203.0.113.7', request = 'GET /a HTTP/1.1', status = 200, tail = '"-" "curl"' } = {}) {
  const clock = new Date(START + second * 1000).toISOString().slice(11, 19);
  return `${ip} - - [01/Jan/2027:${clock} +0000] "${request}" ${status} 12 ${tail}\n`;
}

async function replay(rules, log, ...flags) {
  const files = { policy: policyOf(...[rules].flat()), log: Array.isArray(log) ? log.join('') : log };
  return JSON.parse((await headgate(['replay', 'policy', 'log', '--json', ...flags], files)).stdout);
}

const LOG = [line(0), line(1), line(2), line(3, { ip: '203.0.113.8' }), line(59), line(60)].join('');

test(`counts on the log's clock, and says who is refused`, async () => {
  expect(await replay(TWO_A_MINUTE, LOG)).toMatchObject({
    requests: 6,
    refused: 2,
    unreadable: 0,
    from: '2027-01-01T00:00:00.000Z',
    rules: [{ id: 'api', passed: 4, refused: 2, clients: [{ client: '203.0.113.7', refused: 2 }] }],
    notes: [],
  });
  const { stdout } = await headgate(['replay', 'policy', 'log'], { policy: policyOf(TWO_A_MINUTE), log: LOG });
  expect(stdout).toMatch(/4 passed, 0 delayed, 2 refused \(33.33%\).*203.0.113.7 +2 +0/s);
});

test.each([
  ['gzip', gzipSync(LOG)],
  ['CRLF and a byte-order mark', Buffer.from(`\uFEFF${LOG.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\uFEFF${LOG}`, 'utf16le')],
  ['blank lines and no last line end', Buffer.from(LOG.replaceAll('\n', '\n\n').trim())],
  ['lines out of order', Buffer.from(LOG.split('\n').reverse().join('\n'))],
])('reads %s from a pipe, a byte at a time', async (_name, bytes) => {
  const chunks = [...bytes].map((byte) => Uint8Array.of(byte));
  const { stdout } = await headgate(['replay', 'policy', '--json'], { policy: policyOf(TWO_A_MINUTE) }, chunks);
  expect(JSON.parse(stdout)).toEqual(await replay(TWO_A_MINUTE, LOG));
});

const time = '2027-01-01T00:00:01Z';
const [ip, url] = ['2001:db8::1', '/login?next=1'];
const request = `POST ${url} HTTP/1.1`;

test.each([
  ['common', `${ip} - - [01/Jan/2027:00:00:01 +0000] "${request}" 401 -`],
  ['a virtual host and an offset', `a.test:443 ${ip} - - [31/Dec/2026:19:00:01 -0500] "${request}" 401 1 "-" "-"`],
  ['an odd user and agent', `${ip} - a [b] c [01/Jan/2027:00:00:01 +0000] "${request}" 401 1 "-" "x\\" \\x22" 0.1`],
  ['an empty user', `${ip} - "" [01/Jan/2027:00:00:01 +0000] "${request}" 401 1 "-" "-"`],
  ['our JSON', { time, ip, method: 'POST', url, status: 401 }],
  ['nginx JSON', { time_local: '01/Jan/2027:01:00:01 +0100', remote_addr: ip, request, status: '401' }],
  [
    'nginx parts',
    { msec: '1798761601.000', remote_addr: ip, request_method: 'POST', uri: '/login', args: 'next=1', status: 401 },
  ],
  ['Caddy', { ts: 1798761601, request: { remote_ip: ip, method: 'POST', uri: url }, status: 401 }],
  ['pino-http', { time: 1798761601000, req: { remoteAddress: ip, method: 'POST', url }, res: { statusCode: 401 } }],
  ['nanoseconds', { timestamp: 1798761601e9, ClientIP: ip, Method: 'post', URL: url, Status: 401 }],
])('reads the format: %s', async (_name, entry) => {
  const match = { ip, method: 'POST', path: '/login', query: { next: 1 } };
  const text = `${typeof entry === 'string' ? entry : JSON.stringify(entry)}\n`;
  const rules = [
    { id: 'failures', match, limit: 1, window: '1m', countWhen: { status: 401 } },
    { id: 'others', match, limit: 1, window: '1m', countWhen: { status: 200 } },
  ];
  expect(await replay(rules, [text, text])).toMatchObject({
    from: '2027-01-01T00:00:01.000Z',
    rules: [{ refused: 1 }, { refused: 0 }],
  });
});

test('counts by the logged status', async () => {
  const rule = { ...TWO_A_MINUTE, countWhen: { status: 401 }, resetWhen: { status: 302 } };
  const log = [200, 200, 200, 401, 302, 401, 401, 200].map((status, second) => line(second, { status }));
  expect(await replay(rule, log)).toMatchObject({ passed: 7, refused: 1 });
});

test('delays follow milliseconds, and a dry run stays out of the totals', async () => {
  const log = ['000', '1', '250999'].map((part) => `{"time":"2027-01-01 00:00:00.${part}","ip":"203.0.113.7"}\n`);
  const rules = [
    { id: 'pace', algorithm: 'leaky-bucket', limit: 1, window: '1s', burst: 5 },
    { ...TWO_A_MINUTE, dryRun: true },
  ];
  expect(await replay(rules, log)).toMatchObject({
    delayed: 2,
    refused: 0,
    longestDelayMs: 1750,
    rules: [{ delayed: 2 }, { dryRun: true, refused: 1 }],
  });
});

test('finds the client behind a trusted proxy, and otherwise says how', async () => {
  const log = [1, 2, 2, 2].map((host) => line(0, { ip: '10.0.0.1', tail: `"-" "-" "203.0.113.${host}"` }));
  expect(await replay(TWO_A_MINUTE, log)).toMatchObject({
    refused: 2,
    notes: [expect.stringMatching(/--trust-proxy/)],
  });
  const { rules } = await replay(TWO_A_MINUTE, log, '--trust-proxy', '1');
  expect(rules[0].clients).toEqual([{ client: '203.0.113.2', key: '203.0.113.2', refused: 1, delayed: 0 }]);
});

test.each(['', 'a.test:443 '])('reads a list of addresses at the start, after %j', async (host) => {
  const log = [1, 2, 2, 2].map((last) => line(0, { ip: `${host}192.0.2.9,203.0.113.${last}, 10.0.0.1` }));
  const { rules } = await replay(TWO_A_MINUTE, log, '--trust-proxy', 'private');
  expect(rules[0].clients).toMatchObject([{ client: '203.0.113.2', refused: 1 }]);
});

test('merges logs by time, newest first or from several servers', async () => {
  const every = (step, from, length) => Array.from({ length }, (_, i) => line(from + i * step)).join('');
  const logs = { new: every(1, 44_000, 22_000), even: gzipSync(every(2, 0, 22_000)), odd: every(2, 1, 22_000) };
  const policy = policyOf({ ...TWO_A_MINUTE, limit: 1, window: '1s' });
  const { stdout } = await headgate(['replay', 'policy', ...Object.keys(logs), '--json'], { policy, ...logs });
  expect(JSON.parse(stdout)).toMatchObject({ requests: 66_000, refused: 0, late: 0 });
});

test('says when the log lacks what a rule needs', async () => {
  const rules = [
    { ...TWO_A_MINUTE, key: 'header.x-api-key' },
    { id: 'host', match: { host: 'a.test' }, limit: 0 },
    { id: 'slots', algorithm: 'concurrency', limit: 1 },
  ];
  const causes = [/^api: 6 requests lacked/, /^host: it applied to no request/, /^slots: requests take no time/];
  expect((await replay(rules, LOG)).notes).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect((await replay(rules, LOG, '--host', 'a.test')).refused).toBe(6);
});

test('counts unreadable lines, names the first, and goes on', async () => {
  const bad = ['junk\n', '{"time":\n', '{"ip":"203.0.113.7"}\n', line(0, { request: '\\x16\\x03' })];
  const log = [line(0), ...bad, line(0).replace('01/Jan', '30/Feb'), `${'['.repeat(300_000)}\n`, line(1)];
  const report = await replay(TWO_A_MINUTE, [...log, '{"time":1,"url":"/","method":"GET."}']);
  expect(report).toMatchObject({ requests: 2, unreadable: 7 });
  expect(report.unreadableExamples.map((it) => it.line)).toEqual([2, 3, 4, 5, 6]);
});

test.each([
  ['nothing readable', 'junk', /no line of the log could be read/],
  ['a zip file', Buffer.from('504b03041400', 'hex'), /packed with zip/],
  ['a bzip2 file', 'BZh91AY&SY', /packed with bzip2/],
  ['an xz file', Buffer.from('fd377a585a00', 'hex'), /packed with xz/],
  ['a zstd file', Buffer.from('28b52ffd0458', 'hex'), /packed with zstd/],
  ['gzip in gzip', gzipSync(gzipSync(LOG)), /packed with gzip twice/],
  ['a cut gzip file', gzipSync(LOG).subarray(0, 40), /damaged or cut short/],
])('%s is a failure', async (_name, log, cause) => {
  const result = await headgate(['replay', 'policy', 'log'], { policy: policyOf(TWO_A_MINUTE), log });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
});

test('text from a log or a file name cannot steer the terminal', async () => {
  const attack = '\u001b]0;x\u0007\u009b2J\u202e';
  const policy = policyOf({ ...TWO_A_MINUTE, key: ['path', 'header.user-agent'], revealKey: true });
  const log = `${line(0, { request: `GET /${attack}\\x1B HTTP/1.1`, tail: `"-" "${attack}"` }).repeat(3)}${attack}\n`;
  for (const flags of [[], ['--json']]) {
    const { stdout } = await headgate(['replay', 'policy', 'log\u009b', ...flags], { policy, 'log\u009b': log });
    expect(stdout).toContain('%1B');
    expect(stdout).toMatch(/^[\n -~]+$/);
  }
});

test('in a crowd, the heaviest client, a stray time and a very late line all keep their place', async () => {
  const crowd = Array.from({ length: 45_000 }, (_, i) =>
    line(10 + Math.floor(i / 100), { ip: i % 10 === 0 ? '203.0.113.7' : `10.0.${i >> 8}.${i & 255}` }),
  );
  const log = [line(0).replace('2027', '2099'), ...crowd, line(0)];
  const { late, rules } = await replay({ id: 'all', limit: 0 }, log, '--top', '1');
  expect(late).toBe(1);
  expect(rules[0]).toMatchObject({ refused: 45_002, clientsPartial: true });
  expect(rules[0].clients).toMatchObject([{ client: '203.0.113.7', refused: 4502 }]);
});

test('an adaptive rule is left out, and the report says so', async () => {
  const report = await replay([{ algorithm: 'adaptive' }, { ...TWO_A_MINUTE, id: undefined }], LOG);
  expect(report).toMatchObject({
    requests: 6,
    refused: 2,
    rules: [{ id: 'rule-2', passed: 4, refused: 2 }],
    notJudged: ['rule-1'],
    notes: [expect.stringMatching(/^rule-1: it is adaptive.*left out of all counts/)],
  });
});

test('refusals that would have been a wait in a queue are told apart', async () => {
  // The request at 2 s would have to wait for 58 s, and the one at 59 s for 1 s.
  const queued = { ...TWO_A_MINUTE, queue: { timeout: '10s' } };
  expect(await replay(queued, LOG)).toMatchObject({ refused: 2, mayWait: 1, rules: [{ refused: 2, mayWait: 1 }] });
  const { stdout } = await headgate(['replay', 'policy', 'log'], { policy: policyOf(queued), log: LOG });
  expect(stdout).toContain('2 refused (33.33%), of which 1 would wait in a queue and might pass');
  expect(stdout).toMatch(/refused +of which may wait\napi +6 +4 +0 +2 +1\n/);
  expect(stdout).toContain(
    'Note: api: a replay makes nobody wait, so 1 of its 2 refusals would have been a wait of up to 10s',
  );
  expect(await replay({ ...queued, dryRun: true }, LOG)).toMatchObject({ mayWait: 0, rules: [{ mayWait: 1 }] });
  expect(await replay([queued, { ...TWO_A_MINUTE, id: 'plain' }], LOG)).toMatchObject({ mayWait: 0, notes: [] });
  const { notes } = await replay({ ...queued, queue: { timeout: '5m' }, blockFor: '2m' }, LOG);
  expect(notes).toContainEqual(expect.stringContaining('waiting starts no block'));
});

test('every request that finds no slot may wait for one', async () => {
  const rule = { id: 'model', algorithm: 'concurrency', limit: 1, queue: { timeout: '1ms' } };
  const entry = (ms) =>
    `${JSON.stringify({ start_time: START + ms, ip: '203.0.113.7', url: '/', duration_ms: 5000 })}\n`;
  expect(await replay(rule, [1, 2, 3].map(entry))).toMatchObject({ passed: 1, refused: 2, mayWait: 2 });
});
