// One of several processes on one file, with default settings. It takes a line of JSON, and answers with one.
import { statSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { createLimiter } from '@headgate/core';
import { DRIVERS } from './drivers.mjs';

const { driver, rules } = JSON.parse(process.argv[2]);
const say = (message) => writeSync(1, `${JSON.stringify(message)}\n`);
const limiters = new Map();
const failures = new Set();

function limiterOn(file) {
  if (!limiters.has(file)) {
    limiters.set(file, createLimiter({ store: DRIVERS[driver].storeAt(file), rules, logger: false }));
    limiters.get(file).on('failure', ({ error }) => failures.add(error.message));
  }
  return limiters.get(file);
}

const TASKS = {
  async burst({ file, id, requests, spread = false }) {
    const consume = (_, i) => limiterOn(file).consume(id, spread ? `10.0.${i >> 8}.${i & 255}` : '203.0.113.7');
    const decisions = await Promise.all(Array.from({ length: requests }, consume));
    return { allowed: decisions.filter(({ allowed }) => allowed).length, failures: [...failures] };
  },
  /** As fast as it can, with no turn for timers. */
  async hammer({ file, id, requests, keys }) {
    let logBytes = 0;
    for (let i = 0; i < requests; i++) {
      await limiterOn(file).consume(id, `10.0.${(i % keys) >> 8}.${(i % keys) & 255}`);
      logBytes = Math.max(logBytes, statSync(`${file}-wal`).size);
    }
    return { logBytes, failures: [...failures] };
  },
  /** Says so after each request that it admits, until it is killed. */
  flood({ file }) {
    for (;;) if (limiterOn(file).checkSync({ ip: '203.0.113.7' }).allowed) say(failures.size === 0);
  },
  async used({ file }) {
    const decisions = await Promise.all(rules.map(({ id }) => limiterOn(file).peek(id, '203.0.113.7')));
    const database = DRIVERS[driver].open(file);
    const { integrity_check } = database.prepare('PRAGMA integrity_check').get();
    database.close();
    return { used: decisions.map(({ results }) => results[0].used), integrity: integrity_check };
  },
};

say('ready');
for await (const line of createInterface({ input: process.stdin })) {
  const { task, ...details } = JSON.parse(line);
  say(await TASKS[task](details));
}
