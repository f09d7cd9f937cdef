import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { fromCondaForge, onPath } from '../scripts/programs.mjs';
import { race } from './race.mjs';
import { percent, table, times, whole } from './report.mjs';

const USUAL = {
  Express: 'express-rate-limit',
  Fastify: '@fastify/rate-limit',
  Koa: 'koa-ratelimit',
  Hono: 'hono-rate-limiter',
  NestJS: '@nestjs/throttler',
};
const LIMITERS = ['none', 'Headgate', 'adaptive', 'usual', 'headers'];

const ROUND_MS = 250;
const WARM_UPS = 6;

const wrk = onPath('wrk') ?? fromCondaForge('wrk');
if (!wrk) throw new Error('The HTTP benchmark needs wrk. Install it with: sudo apt-get install wrk');

async function reportOf(url, triesLeft = 10) {
  const run = promisify(execFile)(wrk, ['--threads=1', '--connections=32', '--duration=1s', url]);
  // wrk takes no duration under a second, but reports when it is interrupted.
  setTimeout(() => run.child.kill('SIGINT'), ROUND_MS);
  try {
    return (await run).stdout;
  } catch (error) {
    // The interrupt kills a wrk that is still loading, as from a cold disk.
    if (error.signal === 'SIGINT' && triesLeft > 1) return reportOf(url, triesLeft - 1);
    throw error;
  }
}

async function load({ ready: { url } }, isFlooded) {
  const stdout = await reportOf(url);
  const refused = Number(stdout.match(/Non-2xx.*: (\d+)/)?.[1] ?? 0);
  const expected = isFlooded ? Number(stdout.match(/(\d+) requests in/)[1]) : 0;
  if (refused !== expected) throw new Error(`${refused} requests were refused, expected ${expected}:\n${stdout}`);
  return { perSecond: Number(stdout.match(/Requests\/sec:\s*([\d.]+)/)[1]) };
}

const run = (framework, limiters, isFlooded) =>
  race('http.mjs', Object.fromEntries(limiters.map((limiter) => [limiter, { framework, limiter, isFlooded }])), {
    measure: (contender) => load(contender, isFlooded),
    warmUps: WARM_UPS,
  });

const frameworks = process.env.FRAMEWORKS?.split(',') ?? Object.keys(USUAL);

const refusals = [];
for (const framework of frameworks) {
  const { Headgate: own, usual } = await run(framework, ['Headgate', 'usual'], true);
  const ratio = times(own.against('usual', 'perSecond'));
  refusals.push([framework, `${whole(own.perSecond)} (${ratio})`, `${whole(usual.perSecond)} (${USUAL[framework]})`]);
}
table('One flooding client', ['Refusals a second', 'Headgate', 'The usual limiter'], refusals);

const rows = [];
for (const framework of frameworks) {
  const results = await run(framework, LIMITERS, false);
  const bare = results.none.perSecond;
  const kept = (limiter) => percent(results[limiter].against('none', 'perSecond'));
  rows.push([
    framework,
    whole(bare),
    kept('Headgate'),
    kept('adaptive'),
    `${kept('usual')} (${USUAL[framework]})`,
    kept('headers'),
  ]);
}
table(
  'Hello-world throughput kept',
  ['', 'Requests a second, bare', 'Headgate', 'Its adaptive rule', 'The usual limiter', 'Two headers alone'],
  rows,
);
