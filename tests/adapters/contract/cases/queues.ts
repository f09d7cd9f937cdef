import { expect, test } from 'vitest';
import { eventually } from '../../eventually.ts';

const HOLD = { 'x-hold': 'yes' };
const SLOT = { id: 'slot', algorithm: 'concurrency', key: [], limit: 1 };
const QUOTA = { id: 'quota', algorithm: 'fixed-window', key: [], limit: 100, window: '1h' };
const LOAD = { id: 'load', algorithm: 'adaptive' };
const FAIR = { timeout: '1h', fairBy: 'attr.account', priority: { by: 'attr.plan', values: { pro: 1 }, default: 0 } };
const attributes = { account: { use: 'account' }, plan: { use: 'plan' } };

export function queues({ serve }) {
  /** Each name is an account's letter and a number. They join one after the other. */
  async function join(app, names) {
    const requests = [];
    for (const name of names) {
      const plan = name[0] === 'p' ? 'pro' : 'free';
      requests.push(app.begin('/hello', { 'x-tag': name, 'x-account': name[0], 'x-plan': plan }));
      await eventually(app.waiting).toBe(requests.length);
    }
    return requests;
  }

  const tagsOf = async (app) => (await app.counts()).visits.flatMap(({ tag }) => tag || []);
  const statusesOf = (requests) => Promise.all(requests.map(async ({ done }) => (await done).status));

  async function serveFull(queue) {
    const app = await serve({ attributes, rules: [{ ...SLOT, queue }, QUOTA] });
    const first = app.begin('/hello', HOLD);
    await eventually(app.handled).toBe(1);
    return { ...app, first };
  }

  test('waiters go by priority, take turns, and are charged once, when they are admitted', async () => {
    const app = await serveFull(FAIR);
    const requests = await join(app, ['a1', 'a2', 'a3', 'b1', 'b2', 'p1']);
    expect(await app.remaining('quota', [])).toBe(99);
    await app.release();
    expect(await statusesOf(requests)).toEqual(Array(6).fill(200));
    expect([await tagsOf(app), await app.remaining('quota', [])]).toEqual([['p1', 'a1', 'b1', 'a2', 'b2', 'a3'], 93]);
  });

  test('a waiter whose time is up gets the rule’s status, and is charged nothing', async () => {
    const app = await serveFull({ timeout: '20ms' });
    expect(await app.send('/hello')).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
    expect([await app.handled(), await app.remaining('quota', [])]).toEqual([1, 99]);
  });

  test('a client that leaves gives up its place, and its handler never runs', async () => {
    const app = await serveFull(FAIR);
    const [leaving, staying] = await join(app, ['a1', 'b1']);
    leaving.leave();
    await eventually(app.waiting).toBe(1);
    await app.release();
    await staying.done;
    expect([await tagsOf(app), await app.remaining('quota', [])]).toEqual([['b1'], 98]);
  });

  test('in a full queue, the busiest client loses a place', async () => {
    const app = await serveFull({ ...FAIR, size: 3 });
    const requests = await join(app, ['a1', 'a2', 'b1']);
    requests.push(app.begin('/hello', { 'x-account': 'c', 'x-plan': 'free' }));
    expect((await requests[1].done).status).toBe(429);
    await app.release();
    expect(await statusesOf(requests)).toEqual([200, 429, 200, 200]);
  });

  test('an adaptive rule that is calm passes everything, adds no header, and hears of every end', async () => {
    const app = await serve({ algorithm: 'adaptive' });
    const { status, headers } = await app.send('/hello');
    expect([status, Object.keys(headers).filter((name) => name.includes('ratelimit'))]).toEqual([200, []]);
    for (const path of ['/throw', '/redirect', '/raw', '/missing']) await app.send(path);
    // A stream counts until its response begins.
    await app.begin('/stream').head;
    await eventually(app.inFlight).toBe(0);
  });

  test('a request that is shed gets a 503, and costs no quota', async () => {
    const app = await serve({ rules: [QUOTA, { ...LOAD, skip: { path: '/health' }, queue: { timeout: '20ms' } }] });
    await app.saturate('load');
    const { status, headers, body } = await app.send('/hello');
    expect([status, headers['cache-control'], headers.ratelimit]).toEqual([503, 'no-store', undefined]);
    expect(headers['retry-after']).toMatch(/^[123]$/);
    expect(JSON.parse(body)).toMatchObject({ title: 'Temporary Reduced Capacity', 'violated-policies': ['load'] });
    expect([await app.handled(), await app.remaining('quota', [])]).toEqual([0, 100]);
    expect(await app.status('/health')).toBe(200);
  });

  test('an adaptive rule serves the top priority first, and not a client that has left', async () => {
    const app = await serve({ attributes, rules: [{ ...LOAD, queue: FAIR }] });
    await app.saturate('load');
    const [leaving, ...requests] = await join(app, ['c1', 'a1', 'a2', 'b1', 'p1']);
    leaving.leave();
    await eventually(app.waiting).toBe(4);
    await app.relieve();
    expect(await statusesOf(requests)).toEqual(Array(4).fill(200));
    expect((await tagsOf(app)).map((tag) => tag[0]).join('')).toBe('paba');
  });
}
