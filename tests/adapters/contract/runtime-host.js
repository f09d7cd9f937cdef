// Runs in Bun or Deno. It starts apps and calls their probes as the tests ask, one line of JSON for each call.
import process from 'node:process';
import { createInterface } from 'node:readline';
import { start } from './frameworks.js';

const apps = [];

async function perform({ app, method, args }) {
  if (method !== 'start') return apps[app][method](...args);
  const started = await start(...args);
  return {
    app: apps.push(started) - 1,
    port: started.port,
    methods: Object.keys(started).filter((it) => it !== 'port'),
  };
}

createInterface({ input: process.stdin })
  .on('line', async (line) => {
    const { id, ...call } = JSON.parse(line);
    const answer = await perform(call).then(
      (value) => ({ value }),
      (error) => ({ error: error.stack }),
    );
    console.log(JSON.stringify({ id, ...answer }));
  })
  .on('close', () => process.exit());
