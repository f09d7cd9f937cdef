import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { eventually, ORIGIN, policy, rule } from '../control/rig.ts';
import { EPOCH, freshPrefix } from '../support/stores.ts';
import { current, releaseAt } from './releases.ts';

const released = await releaseAt('0b13692');
const lastRelease = await releaseAt('81cf14d');

const valkeyOf = (release, prefix = freshPrefix()) => release.valkeyStore({ url: inject('valkeyUrl'), prefix });

/** A store's failure fails the test, since it could pass for an answer. */
function limiterOf(release, options) {
  const limiter = release.createLimiter({ storeTimeout: '20s', logger: false, ...options });
  const failures = [];
  limiter.on('failure', ({ error }) => failures.push(error));
  onTestFinished(async () => {
    await limiter.close();
    expect(failures).toEqual([]);
  });
  return limiter;
}

/** A limiter of each release, with a connection of its own to the same counters. */
function deploy(releases, options) {
  const prefix = freshPrefix();
  return releases.map((release) => limiterOf(release, { store: valkeyOf(release, prefix), ...options }));
}

const timed = (algorithm, more) => ({ algorithm, limit: 5, window: '10s', ...more });
const TIMED = ['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket'];
const RULES = {
  ...Object.fromEntries(
    TIMED.flatMap((algorithm) => [
      [algorithm, timed(algorithm)],
      [`${algorithm} with refunds`, timed(algorithm, { limit: 3, countWhen: { status: 200 } })],
      [`${algorithm} with later costs`, timed(algorithm, { cost: { responseHeader: 'x-cost' } })],
      [
        `${algorithm} with blocks`,
        timed(algorithm, { blockFor: '15s', countRefused: algorithm !== 'token-bucket' || undefined }),
      ],
      [`${algorithm} as a dry run`, timed(algorithm, { dryRun: true })],
    ]),
  ),
  'leaky-bucket': timed('leaky-bucket', { burst: 3, delayAfter: 1 }),
  concurrency: { algorithm: 'concurrency', limit: 2, lease: '1h' },
  'calendar-day': { algorithm: 'fixed-window', limit: 5, window: 'calendar-day' },
  'calendar-month': { algorithm: 'fixed-window', limit: 5, window: 'calendar-month', timeZone: 'Europe/London' },
};

/** Sends the same 80 requests over the turn of a year, each settled three requests later. The limiters take turns. */
async function historyOf(start, rule) {
  let now = EPOCH - 20_000;
  const limiters = start({ rules: [{ id: 'api', ...rule }], clock: () => now });
  const decisions = [];
  for (let i = 0; i < 80; i++) {
    now += (i * i * 37) % 1300;
    decisions.push(await limiters[i % limiters.length].check({ ip: '192.0.2.1' }));
    await decisions[i - 3]?.settle({ status: i % 3 === 0 ? 500 : 200, headers: { 'x-cost': '2' } });
  }
  const FIELDS = ['key', 'outcome', 'used', 'remaining', 'resetAfterMs', 'retryAfterMs', 'delayMs'];
  return decisions.map(({ results: [result] }) => Object.fromEntries(FIELDS.map((name) => [name, result[name]])));
}

describe.each([
  ['the release, then this code', [released, current]],
  ['this code, then the release', [current, released]],
])('%s', (_, releases) => {
  test.each(Object.entries(RULES))('share a counter as two of the release do: %s', async (_, rule) => {
    const expected = await historyOf((options) => deploy([released, released], options), rule);
    expect(await historyOf((options) => deploy(releases, options), rule)).toEqual(expected);
    const refusals = expected.map(({ outcome }) => outcome === 'limited' || outcome === 'blocked');
    expect(refusals.lastIndexOf(false), 'a request passes after one was refused').toBeGreaterThan(
      refusals.indexOf(true),
    );
    expect(refusals).toContain(true);
  });

  test.each([...TIMED.map((algorithm) => ({ algorithm, window: '10000d' })), { algorithm: 'concurrency' }])(
    "admit exactly the limit of a burst on Valkey's clock: $algorithm",
    async (rate) => {
      const limiters = deploy(releases, { rules: [{ id: 'api', limit: 100, ...rate }] });
      const burst = (count) => Array.from({ length: count }, (_, i) => limiters[i % 2].check({ ip: '192.0.2.1' }));
      const decisions = [...(await Promise.all(burst(20))), ...(await Promise.all(burst(400)))];
      expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(100);
    },
  );

  test.each([
    'ip',
    'path',
    'host',
    'header.x-api-key',
    'cookie.session',
    'query.q',
    'attr.user',
    ['ip', 'method', 'header.x-api-key'],
    'header.missing',
  ])('give a client the same key: %s', async (key) => {
    for (const revealKey of [false, true]) {
      const [first, second] = deploy(releases, { rules: [rule('api', 9, { key, revealKey })], clock: () => EPOCH });
      for (const [ip, text] of [
        ['::ffff:192.0.2.1', 'plain'],
        ['2001:db8:0:1ff::1', 'é {a},%b'],
        ['198.51.100.7', 'x'.repeat(300)],
      ]) {
        const encoded = encodeURIComponent(text);
        const headers = { host: 'Shop.test:8080', 'x-api-key': text, cookie: `a=1; session=${encoded}` };
        const request = { ip, method: 'GET', url: `/a/${encoded}?q=${encoded}`, headers, attributes: { user: text } };
        const { remaining } = await first.check(request);
        expect((await second.check(request)).remaining, text).toBe(remaining - 1);
      }
    }
  });

  test.each(TIMED)("see and lift each other's blocks: %s", async (algorithm) => {
    const rules = [{ id: 'api', key: 'attr.user', ...timed(algorithm, { limit: 2 }) }];
    const [first, second] = deploy(releases, { rules, clock: () => EPOCH });
    await first.consume('api', 'ann');
    await first.block('api', 'ann', '1h');
    expect(await second.consume('api', 'ann')).toMatchObject({ outcome: 'blocked', retryAfterMs: 3_600_000 });
    expect(await second.unblock('api', 'ann')).toBe(true);
    expect(await first.consume('api', 'ann')).toMatchObject({ outcome: 'passed', remaining: 0 });
    expect(await second.reset('api', 'ann')).toBe(true);
    expect(await first.consume('api', 'ann')).toMatchObject({ outcome: 'passed', remaining: 1 });
  });

  test.each(TIMED)('go on counting after a dry run has earned a block: %s', async (algorithm) => {
    let now = EPOCH;
    const rules = [{ id: 'api', ...timed(algorithm, { limit: 1, blockFor: '1m', dryRun: true }) }];
    const [first, second] = deploy(releases, { rules, clock: () => now });
    const wouldPass = async (limiter) => (await limiter.check({ ip: '192.0.2.1' })).results[0].allowed;
    expect([await wouldPass(first), await wouldPass(first), await wouldPass(second)]).toEqual([true, false, false]);
    now += 120_000;
    expect([await wouldPass(second), await wouldPass(first)]).toEqual([true, false]);
  });

  async function startControls() {
    const processes = deploy(releases, { clock: () => EPOCH }).map(async (limiter, i) => {
      limiter.setRules([rule('api')]);
      const authenticate = () => `operator-${i}`;
      const control = releases[i].createControl({ limiter, authenticate, authorize: () => true });
      onTestFinished(() => control.close());
      expect(await control.ready).toBe(true);
      async function call(line, data) {
        const [method, path] = line.split(' ');
        const init = data && { body: JSON.stringify(data), headers: { 'content-type': 'application/json' } };
        const response = await control.fetch(new Request(ORIGIN + path, { method, ...init }));
        const text = await response.text();
        expect(response.ok, `${line}: ${text}`).toBe(true);
        return text && JSON.parse(text);
      }
      const request = { ip: '192.0.2.1', attributes: { tenant: 'acme' } };
      const limits = async () => (await limiter.explain(request)).map(({ ruleId, limit }) => `${ruleId} ${limit}`);
      return { control, call, limits, check: () => limiter.check(request) };
    });
    return Promise.all(processes);
  }

  test("enforce, edit and roll back each other's documents", async () => {
    const [first, second] = await startControls();
    const DOCUMENT = '/documents/tenant:acme';
    await first.call(`PUT ${DOCUMENT}`, policy(rule('a', 2)));
    await eventually(second.limits).toEqual(['api 5', 'tenant:acme/a 2']);
    const outcomes = [await first.check(), await second.check(), await first.check()].map(({ outcome }) => outcome);
    expect(outcomes).toEqual(['passed', 'passed', 'limited']);

    await second.call(`PUT ${DOCUMENT}/rules/a`, rule('a', 3));
    await eventually(first.limits).toEqual(['api 5', 'tenant:acme/a 3']);
    await second.call(`POST ${DOCUMENT}/revisions/1/rollback`);
    await eventually(first.limits).toEqual(['api 5', 'tenant:acme/a 2']);
    const history = await first.call(`GET ${DOCUMENT}/revisions`);
    expect(history.revisions.map(({ revision }) => revision).slice(0, 3)).toEqual([3, 2, 1]);
    expect(await second.call(`GET ${DOCUMENT}/revisions`)).toEqual(history);

    await first.call(`DELETE ${DOCUMENT}`);
    await eventually(second.limits).toEqual(['api 5']);
  });

  test("show, approve and reject each other's proposals", async () => {
    const [first, second] = await startControls();
    const propose = async (limit) =>
      (await first.call('PUT /documents/platform/rules/api?comment=More', rule('api', limit))).proposal;
    const proposal = await propose(9);
    expect((await second.call('GET /proposals')).proposals).toEqual((await first.call('GET /proposals')).proposals);
    expect(await second.call(`GET /proposals/${proposal.id}`)).toEqual(proposal);
    expect(await second.call(`POST /proposals/${proposal.id}/approve`)).toMatchObject({ status: 'published' });
    for (const { limits } of [first, second]) await eventually(limits).toEqual(['api 9']);
    const { revisions } = await first.call('GET /documents/platform/revisions');
    expect(revisions[0]).toMatchObject({ author: 'operator-0', approver: 'operator-1', comment: 'More' });

    await second.call(`POST /proposals/${(await propose(1)).id}/reject`);
    expect([(await first.call('GET /proposals')).proposals, await first.limits()]).toEqual([[], ['api 9']]);
  });

  test("show each other's traffic", async () => {
    const [first, second] = await startControls();
    for (let i = 0; i < 7; i++) await first.check();
    await first.control.close();
    const { mostRefused } = await second.call('GET /documents/platform/traffic');
    expect(mostRefused).toMatchObject([{ rule: 'api', refusals: 2 }]);
  });
});

// An app may upgrade its adapter and keep its store. These also stand for a user's store with arithmetic of its own.
describe.each([
  ['memory', (release) => release.memoryStore()],
  ['Valkey', valkeyOf],
])("the last release's %s store", (_, storeOf) => {
  test.each(Object.entries(RULES))('serves this limiter as it served its own: %s', async (_, rule) => {
    const under = (release) =>
      historyOf((options) => [limiterOf(release, { store: storeOf(lastRelease), ...options })], rule);
    expect(await under(current)).toEqual(await under(lastRelease));
  });
});
