import { exponential } from './world.ts';

export const RUN_MS = 15_000;
/** A warm run has half of the capacity until then. */
export const ONSET_MS = 3000;

const varying = (mean) => (random) => exponential(random, mean);
const around = (mean) => (random) => mean * (0.5 + random());
const from = (at, before, after) => (time) => (time < at ? before : after);

/** At ten times the load, reading and refusing the requests takes much of the CPU, or all of it. */
const QUICK = { loads: [1.2, 3] };

/** Each with its capacity in requests a second, what its requests do, and where less is `expected` than of the others. */
export const APPS = {
  'CPU, 1 ms': { capacity: 900, work: { cpuMs: 1 }, expected: QUICK },
  'CPU, 5 ms': { capacity: 197, work: { cpuMs: 5 } },
  'CPU, 5 ms, new connections': { capacity: 196, work: { cpuMs: 5 }, connects: true, expected: { leastShare: 0.8 } },
  'CPU, 5 ms on average': { capacity: 197, work: { cpuMs: varying(5) } },
  'CPU, 20 ms': { capacity: 49, work: { cpuMs: 20 }, expected: { mostMs: 450 } },
  'CPU, 5 ms, after a query': { capacity: 197, work: { sleepMs: 2, cpuMs: 5 }, expected: { leastShare: 0.8 } },
  'CPU, 3 ms, after a slow query': {
    capacity: 325,
    work: { sleepMs: around(30), cpuMs: 3 },
    expected: { ...QUICK, leastShare: 0.8 },
  },
  'pool of 10, 20 ms': { capacity: 497, pool: 10, work: { queryMs: 20 } },
  'pool of 10, 20 ms on average': { capacity: 497, pool: 10, work: { queryMs: varying(20) } },
  'pool of 10, 50 ms': { capacity: 199, pool: 10, work: { queryMs: around(50) } },
  'pool of 2, 10 ms': { capacity: 198, pool: 2, work: { queryMs: 10 } },
  'pool of 4, 40 ms': { capacity: 99, pool: 4, work: { queryMs: 40 }, expected: { mostMs: 300 } },
  'pool of 50, 60 ms': { capacity: 830, pool: 50, work: { queryMs: around(60) } },
  'pool of 10, 20 ms, with most from a cache': {
    capacity: 1490,
    pool: 10,
    work: { queryMs: (random) => (random() < 1 / 3 ? 20 : 0), cpuMs: 0.02 },
    expected: QUICK,
  },
  'pool of 20, 200 ms': {
    capacity: 99,
    pool: 20,
    work: { queryMs: around(200) },
    expected: { mostMs: 850, unanswered: 0.03 },
  },
  'pool that turns slow': {
    capacity: 165,
    pool: 10,
    work: { queryMs: (_, time) => (time < ONSET_MS ? 5 : 60) },
    changesAt: ONSET_MS,
    expected: QUICK,
  },
};

/** `loadAt` gives the offered load as a share of the capacity. */
export function loaded(app, loadAt, more = {}) {
  const { capacity, work, ...rest } = app;
  const sources = [{ ...work, clients: more.clients ?? 1, rate: (time) => capacity * loadAt(time) }];
  return { ms: RUN_MS, ...rest, sources, ...more };
}

export const warm = (load) => from(ONSET_MS, 0.5, load);

const slowing =
  (before, after, shape = (ms) => () => ms) =>
  (random, time) =>
    shape(time < 5000 ? before : after)(random);
const calm = (sources, more = {}) => ({ ms: RUN_MS, sources, patienceMs: 60_000, ...more });
const cpu = APPS['CPU, 5 ms'];
const everySecond = (ms) => Array.from({ length: 10 }, (_, i) => [1000 + i * 1300, ms]);

/** Nothing may be shed in these. */
export const HARMLESS = {
  'half load with stalls of 250 ms': loaded(cpu, () => 0.5, { stalls: everySecond(250) }),
  'half load of a pool with stalls of 250 ms': loaded(APPS['pool of 10, 20 ms'], () => 0.5, {
    stalls: everySecond(250),
  }),
  'half load of a query and CPU with stalls': loaded(APPS['CPU, 5 ms, after a query'], () => 0.5, {
    stalls: everySecond(250),
  }),
  'a long collection at 70%': loaded(cpu, () => 0.7, { stalls: [[4000, 700]], patienceMs: 60_000 }),
  'a long collection, with new connections': loaded(APPS['CPU, 1 ms'], () => 0.6, {
    stalls: [[4000, 700]],
    connects: true,
    patienceMs: 60_000,
  }),
  'a slow first request': loaded(cpu, () => 0.7, { stalls: [[5, 500]] }),
  'code that is compiled as it runs': calm([{ rate: 2000, cpuMs: (_, time) => 0.3 + 0.6 * Math.exp(-time / 500) }]),
  'a busy neighbour that takes half of the core': calm([{ rate: 70, cpuMs: slowing(5, 10, around) }]),
  'a burst on an idle CPU': calm([{ rate: 0, bursts: [[100, 120]], cpuMs: 5 }]),
  'a burst on an idle pool': calm([{ rate: 0, bursts: [[100, 250]], queryMs: 20 }], { pool: 10 }),
  'a burst of slow requests': calm([{ rate: 0, bursts: [[100, 2000]], sleepMs: around(300) }]),
  'a start with requests of 2 s': calm([{ rate: 200, sleepMs: around(2000) }]),
  'a start with requests of 3 s on average': calm([{ rate: 100, sleepMs: varying(3000) }]),
  'a start with requests of 200 ms on average': calm([{ rate: 1000, sleepMs: varying(200) }]),
  'ten times the load, which the app bears': calm([{ rate: from(5000, 200, 2000), sleepMs: around(100) }]),
  'fast and slow routes': calm([
    { rate: 500, sleepMs: 2 },
    { rate: 50, sleepMs: around(800) },
  ]),
  'a slow route that comes into use': calm([
    { rate: 500, sleepMs: 2 },
    { rate: from(4000, 0, 100), sleepMs: varying(1500) },
  ]),
  'a slow route after health checks': calm([
    { rate: from(4000, 20, 0), cpuMs: 0.1 },
    { rate: from(4000, 0, 40), sleepMs: around(4000) },
  ]),
  'fast and slow routes on the CPU': calm([
    { rate: 300, cpuMs: 0.5 },
    { rate: 8, cpuMs: 50 },
  ]),
  'fast and slow queries in one pool': calm(
    [
      { rate: 400, queryMs: 5 },
      { rate: 20, queryMs: around(200) },
    ],
    { pool: 10 },
  ),
  'long polls': calm([
    { rate: 200, sleepMs: 10 },
    { rate: 50, sleepMs: around(8000) },
  ]),
  '20 ms turn into 120': calm([{ rate: 500, sleepMs: slowing(20, 120) }]),
  '20 ms turn into 120 on average': calm([{ rate: 500, sleepMs: slowing(20, 120, varying) }]),
  '100 ms turn into 600': calm([{ rate: 200, sleepMs: slowing(100, 600) }], { patienceMs: 1000 }),
  '100 ms turn into about 600': calm([{ rate: 300, sleepMs: slowing(100, 600, around) }]),
  '100 ms turn into 600 on average': calm([{ rate: 300, sleepMs: slowing(100, 600, varying) }]),
  '20 ms creep to 120': calm([{ rate: 500, sleepMs: (_, time) => 20 + Math.min(100, time / 50) }]),
  '100 ms creep to 600': calm([{ rate: 200, sleepMs: (_, time) => 100 + Math.min(500, time / 20) }]),
};
