import { describe, expect, test } from 'vitest';
import { APPS, HARMLESS, loaded, ONSET_MS, RUN_MS, warm } from './workloads.ts';
import { figuresOf, simulate } from './world.ts';

const SEEDS = [1, 2];
/** Before its first answers, nothing tells a full pool from a slow one, so what is admitted then may take longer. */
const SETTLED_MS = 3000;

const since = (requests, ms) => requests.filter(({ sentAt }) => sentAt >= ms);

describe.each(Object.entries(APPS))('%s', (_, app) => {
  const { loads = [1.2, 3, 10], leastShare = 0.85, mostMs = 250, unanswered = 0.01 } = app.expected ?? {};

  test.each(
    loads.flatMap((load) => [
      [load, 'after a calm spell'],
      [load, 'from the start'],
    ]),
  )('at %d times its capacity, %s, nearly all of that is served, and soon', (load, when) => {
    const onsetMs = when === 'from the start' ? 0 : ONSET_MS;
    const workload = loaded(app, onsetMs === 0 ? () => load : warm(load), { clients: load === 3 ? 1 : 500 });
    const requests = since(simulate(workload, 1), onsetMs);
    const figures = figuresOf(requests);
    expect(figures.served / ((app.capacity * (RUN_MS - onsetMs)) / 1000)).toBeGreaterThan(leastShare);
    expect(figures.unanswered).toBeLessThan(unanswered);
    expect(figuresOf(since(requests, Math.max(onsetMs, app.changesAt ?? 0) + SETTLED_MS)).p99).toBeLessThan(mostMs);
  });

  test('nothing is shed at 70%', () => {
    for (const seed of SEEDS)
      expect(
        figuresOf(
          simulate(
            loaded(app, () => 0.7),
            seed,
          ),
        ).share,
      ).toBe(1);
  });

  test('refusals stop within a second of the overload’s end', () => {
    const refused = simulate(
      loaded(app, (time) => (time < 6000 ? 3 : 0.7)),
      1,
    ).filter(({ status }) => status === 503);
    const lastAt = refused.reduce((latest, { sentAt, tookMs }) => Math.max(latest, sentAt + tookMs), 0);
    expect(lastAt).toBeGreaterThan(5500);
    expect(lastAt).toBeLessThan(7000);
  });
});

test.each(Object.entries(HARMLESS))('nothing is shed for %s', (_, workload) => {
  for (const seed of SEEDS) expect(figuresOf(simulate(workload, seed)).share).toBe(1);
});

describe.each([
  'CPU, 5 ms',
  'CPU, 5 ms, new connections',
  'CPU, 5 ms, after a query',
  'pool of 10, 20 ms',
  'pool of 10, 50 ms',
])('%s, at three times its capacity', (name) => {
  const { capacity, work, ...app } = APPS[name];
  const shareOf = (others, favoured) => {
    const sources = [others, favoured].map(({ load, ...source }) => ({ ...work, ...source, rate: load * capacity }));
    const requests = simulate({ ms: RUN_MS, ...app, sources }, 1);
    return figuresOf(requests.filter(({ source }) => source === sources[1])).share;
  };

  // With many floods a round of turns outlasts a wait, and a quiet client may send twice within one.
  test.each([
    [1, 0.99],
    [30, 0.9],
  ])('quiet clients are served beside %i that flood', (clients, leastShare) => {
    expect(shareOf({ load: 2.8, clients }, { load: 0.2, clients: 100, name: 'quiet' })).toBeGreaterThan(leastShare);
  });

  test('the top priority is served', () => {
    expect(shareOf({ load: 18 / 7, clients: 500 }, { load: 3 / 7, clients: 500, priority: 1 })).toBeGreaterThan(0.99);
  });
});

test('when a dependency hangs, requests are shed once clients give up, and served again when it is back', () => {
  const hangs = (time) => time > 3000 && time < 9000;
  const requests = simulate(
    { ms: RUN_MS, sources: [{ rate: 200, sleepMs: (_, time) => (hangs(time) ? 9010 - time : 10) }] },
    1,
  );
  const during = figuresOf(since(requests, 5000).filter(({ sentAt }) => sentAt < 8000));
  expect([during.served, during.unanswered < 0.06]).toEqual([0, true]);
  expect(figuresOf(since(requests, 10_000)).share).toBe(1);
});

test('requests that never answer take no room from the others', () => {
  const { capacity, work, pool } = APPS['pool of 10, 20 ms'];
  const sources = [
    { ...work, rate: 3 * capacity },
    { rate: 5, isEndless: true, name: 'sockets' },
  ];
  expect(figuresOf(simulate({ ms: RUN_MS, pool, sources }, 1)).served / ((capacity * RUN_MS) / 1000)).toBeGreaterThan(
    0.85,
  );
});
