// FRAMEWORKS, GUARDS and CASES each narrow the run to a list with commas. CHART names a file for the chart.
import { writeFileSync } from 'node:fs';
import { chartOf } from './chart.mjs';
import { capacityOf, offer } from './open-load.mjs';
import { enter } from './race.mjs';
import { percent, table, whole } from './report.mjs';

const WARM_MS = 1500;
const RUN_MS = 6000;
const LOADS = [0.5, 1, 1.2, 3, 6, 10];
const CROWD = { clients: 500 };

const chosen = (name, all) => process.env[name]?.split(',') ?? all;
const guardsOf = (framework) =>
  chosen('GUARDS', ['none', '@fastify/under-pressure', 'toobusy-js', 'Headgate']).filter(
    (guard) => framework === 'Fastify' || !guard.startsWith('@fastify'),
  );

/** A sender's `load` is a share of the capacity. With `of`, the figure is the share of that sender's requests. */
const CASES = {
  cpu: { title: 'CPU-bound, over open connections', work: 'cpu', senders: [{ load: 3, ...CROWD }] },
  connections: {
    title: 'The same, a new connection for each',
    work: 'cpu',
    connects: true,
    senders: [{ load: 3, ...CROWD }],
  },
  cold: { title: 'The same, from a start under load', work: 'cpu', isCold: true, senders: [{ load: 3, ...CROWD }] },
  query: { title: 'CPU-bound after a short query', work: 'query, then cpu', senders: [{ load: 3, ...CROWD }] },
  pool: { title: 'A slow database pool', work: 'pool', senders: [{ load: 3, ...CROWD }] },
  'cold-pool': {
    title: 'The same, from a start under load',
    work: 'pool',
    isCold: true,
    senders: [{ load: 3, ...CROWD }],
  },
  flood: {
    title: 'Quiet clients beside one flood: their requests',
    work: 'cpu',
    senders: [{ load: 2.7 }, { load: 0.3, name: 'quiet', clients: 20 }],
    of: 'quiet',
  },
  priority: {
    title: 'The top priority, a seventh of the load: its requests',
    work: 'cpu',
    senders: [
      { load: 18 / 7, ...CROWD },
      { load: 3 / 7, name: 'pro', plan: 'pro', ...CROWD },
    ],
    of: 'pro',
  },
  start: {
    title: '70% load, from the start: requests',
    work: 'cpu',
    isCold: true,
    senders: [{ load: 0.7, name: 'all' }],
    of: 'all',
  },
  stalls: {
    title: 'Half load, with stalls of 250 ms: requests',
    work: 'cpu',
    stallMs: 250,
    senders: [{ load: 0.5, name: 'all' }],
    of: 'all',
  },
  slower: {
    title: 'A dependency turns six times slower: requests',
    work: 'dependency',
    senders: [{ load: 0.5, name: 'all' }],
    of: 'all',
  },
};

async function withServer(settings, use) {
  const server = await enter('overload.mjs', settings);
  try {
    return await use(server);
  } finally {
    server.leave();
  }
}

const capacities = new Map();
async function capacityFor(framework, { work, connects }) {
  const name = `${framework} ${work} ${connects}`;
  const measure = ({ ready }) => capacityOf(ready.port, !connects);
  if (!capacities.has(name)) capacities.set(name, await withServer({ framework, guard: 'none', work }, measure));
  return capacities.get(name);
}

async function run(framework, guard, workload) {
  const { work, stallMs, connects, isCold, of } = workload;
  const capacity = await capacityFor(framework, workload);
  const senders = workload.senders.map((sender) => ({ ...sender, rate: sender.load * capacity }));
  const stages = [
    { ms: isCold ? 0 : WARM_MS, senders: [{ rate: capacity / 2, ...CROWD }] },
    { ms: RUN_MS, senders },
  ];
  const all = await withServer({ framework, guard, work, stallMs }, async (server) => {
    await server.ask({ slowsAfterMs: 2 * WARM_MS });
    return offer(server.ready.port, stages, !connects);
  });
  const requests = all.filter(({ stage, sender }) => stage === 1 && (!of || sender.name === of));
  const took = requests.flatMap(({ status, tookMs }) => (status === 200 ? tookMs : [])).sort((a, b) => a - b);
  return {
    share: took.length / (of ? requests.length : (capacity * RUN_MS) / 1000),
    p99: took[Math.floor(0.99 * took.length)],
    unanswered: requests.filter(({ status }) => status === undefined).length / requests.length,
  };
}

function cellOf({ share, p99, unanswered }) {
  const notes = [
    p99 === undefined ? [] : `${whole(p99)} ms`,
    unanswered >= 0.005 ? `${percent(unanswered)} hang` : [],
  ].flat();
  return `${percent(share)} (${notes.join(', ')})`;
}

async function race(framework, workload) {
  const results = [];
  for (const guard of guardsOf(framework)) results.push(await run(framework, guard, workload));
  return results;
}

const cases = chosen('CASES', [...Object.keys(CASES), 'loads']);
for (const framework of chosen('FRAMEWORKS', ['Fastify', 'Express'])) {
  const rows = [];
  for (const workload of cases.flatMap((name) => CASES[name] ?? [])) {
    rows.push([workload.title, ...(await race(framework, workload)).map(cellOf)]);
  }
  table(`Overload on ${framework}`, ['Answered 200 in time (p99)', ...guardsOf(framework)], rows);
}

if (cases.includes('loads')) {
  const [framework] = chosen('FRAMEWORKS', ['Fastify']);
  const panels = [];
  for (const [title, work] of [
    ['CPU-bound', 'cpu'],
    ['A slow database pool', 'pool'],
  ]) {
    const rows = [];
    for (const load of LOADS) rows.push(await race(framework, { work, senders: [{ load, ...CROWD }] }));
    const head = ['Offered load', ...guardsOf(framework)];
    table(
      `${title}, on ${framework}`,
      head,
      rows.map((row, i) => [`${LOADS[i]}×`, ...row.map(cellOf)]),
    );
    const lines = guardsOf(framework).map((name, i) => ({ name, shares: rows.map((row) => row[i].share) }));
    panels.push({ title, lines });
  }
  if (process.env.CHART) writeFileSync(process.env.CHART, chartOf(LOADS, panels));
}
