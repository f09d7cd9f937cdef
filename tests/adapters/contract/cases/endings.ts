import { expect, test } from 'vitest';
import { eventually } from '../../eventually.ts';

const SLOTS = { id: 'slots', algorithm: 'concurrency', limit: 5, key: [] };
const BUDGET = { id: 'budget', key: [], algorithm: 'fixed-window', limit: 100, window: '1h' };
const REPORTED = { ...BUDGET, cost: 'reported', reserve: 10 };
const PACED = { id: 'paced', algorithm: 'leaky-bucket', limit: 1, window: '1h', burst: 3 };
const HOLD = { 'x-hold': 'yes' };
const NEVER_RAN = { how: 'never-ran', tookMs: 0 };

export function endings({ serve }) {
  const serveWith = (rules, layout = {}) => serve({ rules }, { keepsPassages: true, ...layout });

  // These apps answer for a handler that throws, before the adapter hears of it.
  test.each(['/hello', '/throw'])('the lease of %s ends as answered, with the handler’s time', async (path) => {
    const app = await serveWith([SLOTS]);
    const { done } = app.begin(path, HOLD);
    await eventually(app.handled).toBe(1);
    await app.advance(250);
    expect(await app.endings()).toEqual(['open']);
    await app.release();
    await done;
    await app.advance(1000);
    expect([await app.endings(), await app.remaining('slots', [])]).toEqual([[{ how: 'answered', tookMs: 250 }], 5]);
  });

  test('the lease of a stream ends with its body', async () => {
    const app = await serveWith([SLOTS]);
    const { head, done } = app.begin('/stream');
    await head;
    await app.advance(250);
    await app.release();
    await done;
    expect(await app.endings()).toEqual([{ how: 'answered', tookMs: 250 }]);
  });

  test('a lease says that the client left, also once the handler has answered', async () => {
    const app = await serveWith([SLOTS]);
    const { leave } = app.begin('/hello', HOLD);
    await eventually(app.handled).toBe(1);
    await app.advance(250);
    leave();
    await eventually(app.endings).toEqual([{ how: 'left', tookMs: 250 }]);
    expect(await app.remaining('slots', [])).toBe(4);
    await app.advance(1000);
    await app.release();
    await eventually(() => app.remaining('slots', [])).toBe(5);
    expect(await app.endings()).toEqual([{ how: 'left', tookMs: 250 }]);
  });

  test('a request that is left while delayed never ran, and gets its reservation back', async () => {
    const app = await serveWith([PACED, REPORTED]);
    await app.send('/hello');
    const { leave } = app.begin('/hello');
    await eventually(() => app.remaining('budget', [])).toBe(80);
    await app.advance(250);
    leave();
    await eventually(app.endings).toEqual([{ how: 'answered', tookMs: 0 }, NEVER_RAN]);
    expect([await app.remaining('budget', []), await app.handled()]).toEqual([90, 1]);
  });

  test('a request that a later mount refuses never ran', async () => {
    const steps = [{ only: 'budget' }, { only: 'never' }];
    const app = await serveWith([REPORTED, { id: 'never', limit: 0 }], { steps });
    expect(await app.status('/hello')).toBe(429);
    expect([await app.endings(), await app.remaining('budget', [])]).toEqual([[NEVER_RAN], 100]);
  });
}
