import { expect, test } from 'vitest';
import { rule, startProcess } from './rig.ts';

const DAY_MS = 86_400_000;

/** Gives the process, and a function that acts on a key of its one rule. */
async function start(fields, limiter = {}) {
  const started = await startProcess({ limiter, platform: [rule('api', 2, { key: 'attr.user', ...fields })] });
  const act = (verb, body) => started.call(`POST /documents/platform/rules/api/keys/${verb}`, body);
  return { ...started, act };
}

test('a look-up finds the count of a key whose anchor it is not told', async () => {
  const clock = () => Date.UTC(2027, 0, 14);
  const { act, limiter } = await start(
    { algorithm: 'fixed-window', window: 'calendar-month', anchor: 'attr.since' },
    { clock },
  );
  const request = { attributes: { user: 'ada', since: '2026-05-15' } };
  const lookUp = async () => (await act('lookup', { key: 'ada' })).body;
  await limiter.check(request);
  expect(await lookUp()).toMatchObject({ outcome: 'passed', used: 1, remaining: 1, resetAfterMs: DAY_MS });
  await limiter.check(request);
  expect(await lookUp()).toMatchObject({ outcome: 'limited', limit: 2, used: 2, retryAfterMs: DAY_MS });
  await act('block', { key: 'ada', duration: '2d' });
  expect(await lookUp()).toMatchObject({ blocked: true, outcome: 'blocked', used: 2, retryAfterMs: 2 * DAY_MS });
  await act('reset', { key: 'ada' });
  expect((await limiter.check(request)).remaining).toBe(1);
});

test('a key of `first` is named by one value, or by one for each source', async () => {
  const { act, limiter } = await start({ key: ['method', { first: ['attr.user', 'ip'] }], revealKey: true });
  const textOf = async (value) => (await act('lookup', { key: ['GET', value] })).body.key;
  expect(await Promise.all(['ada', '192.0.2.1', ['192.0.2.1', null]].map(textOf))).toEqual([
    'GET,(attr.user)ada',
    'GET,(ip)192.0.2.1',
    'GET,(attr.user)192.0.2.1',
  ]);
  await act('block', { key: ['GET', [null, '192.0.2.1']], duration: '1m' });
  expect((await limiter.check({ method: 'GET', ip: '192.0.2.1' })).outcome).toBe('blocked');
  for (const value of [['ada'], [{}, null], [['ada'], null]]) {
    expect((await act('lookup', { key: ['GET', value] })).status).toBe((await act('lookup', { key: {} })).status);
  }
});

test('`attributes` name a window that the process has not met', async () => {
  const { act, limiter } = await start({ window: { from: 'attr.window', default: '1m' } });
  await act('block', { key: 'ada', duration: '1m', attributes: { window: '1h' } });
  const request = { attributes: { user: 'ada', window: '1h' } };
  expect((await limiter.check(request)).outcome).toBe('blocked');
  expect((await act('unblock', { key: 'ada', attributes: { window: '1h' } })).body.found).toBe(true);
  expect((await limiter.check(request)).allowed).toBe(true);
});

test('a spent balance is shown without a reset or a wait, and an override tops it up', async () => {
  const { act, call, limiter, control } = await start({ algorithm: 'fixed-window', window: 'never', blockFor: '1h' });
  const request = { attributes: { user: 'ada' } };
  for (let i = 0; i < 2; i++) await limiter.check(request);
  const shown = async () =>
    JSON.stringify([
      (await act('lookup', { key: 'ada' })).body,
      (await call('POST /clients/lookup', { client: 'ada' })).body,
    ]);
  expect(await shown()).toContain('"status":"limited"');
  expect(await shown()).not.toMatch(/reset|retry/i);
  await limiter.check(request);
  expect(await shown()).toContain('"status":"blocked"');
  expect(await shown()).not.toMatch(/reset|retry/i);
  expect((await call('GET /blocks')).body.blocks).toMatchObject([{ rule: 'api' }]);
  await act('unblock', { key: 'ada' });
  await control.overrides.set({ rule: 'api', key: 'ada', limit: 3, window: 'never' });
  expect(await limiter.check(request)).toMatchObject({ allowed: true, remaining: 0 });
});
