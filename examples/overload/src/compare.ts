import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { CAPACITY } from './database.js';

const SECONDS = Number(process.env.SECONDS_OF_LOAD ?? 5);
const PER_SECOND = 3 * CAPACITY;
const PATIENCE_MS = 1000;

interface Answer {
  readonly isQuiet: boolean;
  /** Undefined if the client gave up. */
  readonly status: number | undefined;
}

function send(url: string, customer: string): Promise<number | undefined> {
  return new Promise((resolve) => {
    const options = { headers: { 'x-customer': customer }, signal: AbortSignal.timeout(PATIENCE_MS) };
    get(url, options, (response) => resolve(response.resume().statusCode)).on('error', () => resolve(undefined));
  });
}

/** One request in twenty is from one of ten quiet customers, and the rest are from one that floods. */
async function overload(url: string): Promise<Answer[]> {
  const answers: Promise<Answer>[] = [];
  const startedAt = performance.now();
  for (let i = 0; i < SECONDS * PER_SECOND; i++) {
    const earlyMs = startedAt + (i * 1000) / PER_SECOND - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
    const isQuiet = i % 20 === 0;
    answers.push(send(url, isQuiet ? `quiet-${i % 200}` : 'flood').then((status) => ({ isQuiet, status })));
  }
  return Promise.all(answers);
}

async function run(args: string[]): Promise<Record<string, number | string>> {
  const script = fileURLToPath(new URL('server.js', import.meta.url));
  const server = spawn(process.execPath, [script, ...args], {
    env: { PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [greeting] = await once(server.stdout, 'data');
    const answers = await overload(String(greeting).replace('Listening on', '').trim());
    const count = (among: Answer[], status: number | undefined): number =>
      among.filter((it) => it.status === status).length;
    const quiet = answers.filter(({ isQuiet }) => isQuiet);
    return {
      served: count(answers, 200),
      'told to retry': count(answers, 503),
      'no answer in 1 s': count(answers, undefined),
      'quiet customers served': `${count(quiet, 200)} of ${quiet.length}`,
    };
  } finally {
    server.kill();
  }
}

console.log(`The app can serve ${CAPACITY} requests a second. It gets ${PER_SECOND} a second for ${SECONDS} s, twice.`);
console.table({ 'without the rule': await run(['--without-the-rule']), 'with the rule': await run([]) });
