import { expect, test } from 'vitest';
import { fail, IP, PER_MINUTE, rig } from './rig.ts';

const ONE = { id: 'r', limit: 1, ...PER_MINUTE };
const QUEUE = { id: 'r', algorithm: 'leaky-bucket', limit: 1, window: '1s', burst: 1 };
const REQUEST = { method: 'POST', url: '/login?token=secret', headers: { host: 'example.com' } };
const ABOUT = { key: IP, client: IP, method: 'POST', path: '/login', host: 'example.com' };
const codesOf = ({ warning }) => warning.map(({ code }) => code);

test('a refusal’s line and event say who, what and how long', async () => {
  const { admitted, lines, events } = rig(ONE);
  await admitted(2, REQUEST);
  expect(lines).toEqual([
    `warn headgate: request refused rule="r" outcome="limited" key="${IP}" client="${IP}" method="POST" ` +
      'path="/login" host="example.com" used=1 limit=1 waitMs=60000',
  ]);
  expect(events.refused).toMatchObject([{ ruleId: 'r', ...ABOUT, used: 1, retryAfterMs: 60_000, dryRun: false }]);
  expect(events.decision.map(({ allowed }) => allowed)).toEqual([true, false]);
});

test('a pino-style logger gets fields, then the message', async () => {
  const logger = {
    calls: [],
    child() {},
    warn(...args) {
      this.calls.push(args);
    },
  };
  await rig({ ...ONE, logger }).admitted(2, REQUEST);
  expect(logger.calls).toMatchObject([[{ rule: 'r', ...ABOUT, waitMs: 60_000 }, 'headgate: request refused']]);
});

test.each([
  [undefined, ['info', 'warn']],
  ['error', ['warn', 'error']],
  ['info', ['debug', 'info']],
  ['silent', []],
])('at logLevel %s, a delay and a refusal are logged at %j', async (logLevel, levels) => {
  const { admitted, lines, events } = rig({ ...QUEUE, logLevel });
  await admitted(3);
  expect(lines.map((line) => line.split(' ')[0])).toEqual(levels);
  expect([events.delayed.length, events.refused.length]).toEqual([1, 1]);
});

test('each rule logs one line of a kind in 10 s, with the number left out', async () => {
  const broken = { ...ONE, id: 'broken', key: fail, onLookupFailure: 'open' };
  const { admitted, lines, events, at } = rig({ rules: [ONE, { ...ONE, id: 'twin' }, broken] });
  await admitted(50);
  at(9999);
  await admitted(1);
  expect(lines).toHaveLength(3);
  at(10_000);
  await admitted(1);
  expect(lines.slice(3).map((line) => line.split(' ').at(-1))).toEqual(['leftOut=50', 'leftOut=49', 'leftOut=49']);
  expect(events.refused).toHaveLength(102);
});

test('a listener or logger that throws changes no decision', async () => {
  const { limiter, admitted, events } = rig({ ...ONE, logger: { warn: fail } });
  limiter.on('decision', fail);
  limiter.on('refused', async () => fail());
  limiter.on('warning', fail);
  expect(await admitted(3)).toBe(1);
  await expect.poll(() => codesOf(events)).toEqual(Array(3).fill('HEADGATE_LISTENER_FAILED'));
});

test('on returns a way to stop, and knows its events', async () => {
  const { limiter, admitted } = rig(ONE);
  let calls = 0;
  const stop = limiter.on('decision', () => {
    calls++;
    stop();
  });
  await admitted(2);
  expect(calls).toBe(1);
  expect(() => limiter.on('limited', () => {})).toThrow('refused');
});

const PROXIED = { ip: '10.0.0.1', headers: { 'x-forwarded-for': '1.1.1.1' } };

test.each([
  [{}, PROXIED, ['UNTRUSTED_PROXY']],
  [{}, { ip: '::1', headers: { forwarded: 'for=1.1.1.1' } }, ['UNTRUSTED_PROXY']],
  [{ skip: { ip: '10.0.0.0/8' } }, PROXIED, ['UNTRUSTED_PROXY']],
  [{}, { ...PROXIED, ip: IP }, []],
  [{ trustProxy: false }, PROXIED, []],
  [{ trustProxy: ['private'] }, PROXIED, []],
  [{}, { ip: undefined }, ['NO_CLIENT_ADDRESS']],
  [{ key: [] }, { ip: undefined }, []],
  [{ key: 'header.x-api-key' }, {}, ['MISSING_KEY']],
  [{ key: () => undefined }, {}, ['MISSING_KEY']],
  [{ key: 'header.x-api-key', onMissingKey: 'shared' }, {}, []],
])('%j with %j warns once of %j', async (options, request, codes) => {
  const { admitted, events, lines } = rig({ ...ONE, limit: 9, ...options });
  await admitted(3, request);
  expect(codesOf(events)).toEqual(codes.map((code) => `HEADGATE_${code}`));
  expect(lines).toEqual(codes.map((code) => expect.stringMatching(`^warn .*HEADGATE_${code}`)));
});

test('a warning at start-up reaches a listener that is added straight after', async () => {
  const store = { take: fail, amend: fail, open: (host) => host.warn('EARLY', 'at start-up') };
  const { events } = rig({ store });
  await expect.poll(() => codesOf(events)).toEqual(['HEADGATE_EARLY']);
});
