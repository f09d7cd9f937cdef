import { expect, test } from 'vitest';
import { freshFile } from './files.ts';
import { start } from './runtimes.ts';

const LIMIT = 100;
// Long enough that nothing refills, and no window ends, during the test.
const window = '10000d';
const ALGORITHMS = [
  { algorithm: 'fixed-window', window },
  { algorithm: 'sliding-window', window },
  { algorithm: 'sliding-log', window },
  { algorithm: 'token-bucket', window },
  { algorithm: 'leaky-bucket', window, burst: LIMIT - 1, delayAfter: LIMIT - 1 },
  { algorithm: 'concurrency' },
].map((rule) => ({ ...rule, id: rule.algorithm, limit: LIMIT }));
const ROOMY = ['first', 'second'].map((id) => ({ id, limit: 1e9, window, algorithm: 'fixed-window' }));

async function worker(runtime, rules, wrapper = []) {
  const child = start(runtime, 'worker.mjs', { rules }, wrapper);
  expect(await child.next()).toBe('ready');
  return child;
}

export async function expectExactLimit(runtimes) {
  const workers = await Promise.all(runtimes.map((runtime) => worker(runtime, ALGORITHMS)));
  // The first burst on each file creates it.
  const files = [freshFile(), freshFile(), freshFile()];
  for (const [i, { id }] of ALGORITHMS.entries()) {
    const task = { task: 'burst', file: files[i % files.length], id, requests: 300 };
    const answers = await Promise.all(workers.map(({ ask }) => ask(task)));
    expect(answers.flatMap(({ failures }) => failures)).toEqual([]);
    expect({ id, allowed: answers.reduce((sum, { allowed }) => sum + allowed, 0) }).toEqual({ id, allowed: LIMIT });
  }
}

/** Each task is a worker's. One is `roomy` and admits all, one is a `long` log, and one `tight`. */
export async function expectSmallLog(runtime, tasks) {
  const rules = [
    { id: 'roomy', limit: 1e9, window },
    { id: 'long', limit: 10_000, window, algorithm: 'sliding-log' },
    { id: 'tight', limit: 5, window },
  ];
  const file = freshFile();
  const workers = await Promise.all(tasks.map(() => worker(runtime, rules)));
  const answers = await Promise.all(workers.map(({ ask }, i) => ask({ task: 'hammer', file, ...tasks[i] })));
  expect(answers.flatMap(({ failures }) => failures)).toEqual([]);
  expect(Math.max(...answers.map(({ logBytes }) => logBytes))).toBeLessThan(64e6);
  expect((await workers[0].ask({ task: 'used', file })).integrity).toBe('ok');
}

/** What holds for each driver in each runtime. */
export function runtimeSuite(runtime) {
  test.each(['suite', 'faults'])('passes the cases: %s', async (kind) => {
    const cases = Object.entries(await start(runtime, 'case-host.mjs', { kind, file: freshFile() }).next());
    expect(cases.length).toBeGreaterThan(10);
    expect(cases.filter(([, failure]) => failure)).toEqual([]);
  });

  test('four processes that each send 300 requests at once admit 100, also as they create the file', () =>
    expectExactLimit(Array(4).fill(runtime)));

  test('a worker killed as it writes loses nothing that it admitted, and leaves no half request', async () => {
    const file = freshFile();
    let admitted = 0;
    let kills = 0;
    for (const killAfter of [40, 1300]) {
      const child = await worker(runtime, ROOMY);
      let count = 0;
      for (let counted = await child.ask({ task: 'flood', file }); counted !== null; counted = await child.next()) {
        expect(counted).toBe(true);
        if (++count === killAfter) child.kill();
      }
      admitted += count;
      kills++;
    }
    const { used, integrity } = await (await worker(runtime, ROOMY)).ask({ task: 'used', file });
    expect({ integrity, second: used[1] }).toEqual({ integrity: 'ok', second: used[0] });
    // Each may have died between a commit and its report.
    expect(used[0] - admitted).toBeGreaterThanOrEqual(0);
    expect(used[0] - admitted).toBeLessThanOrEqual(kills);
  });

  test('a file that cannot grow is a store failure, keeps its counts, and holds no process open', async () => {
    const file = freshFile();
    const cramped = await worker(runtime, ROOMY, ['sh', '-c', 'trap "" XFSZ; ulimit -f 400; exec "$@"', 'sh']);
    const burst = { task: 'burst', file, id: 'first' };
    expect(await cramped.ask({ ...burst, requests: 5 })).toEqual({ allowed: 5, failures: [] });
    const { failures } = await cramped.ask({ ...burst, requests: 300, spread: true });
    expect(failures).toEqual([expect.stringMatching(/limits\.db: (disk I\/O error|database or disk is full)/)]);
    cramped.end();
    expect(await cramped.exited).toEqual([0, null]);
    expect(await (await worker(runtime, ROOMY)).ask({ task: 'used', file })).toEqual({ used: [5, 0], integrity: 'ok' });
  });
}
