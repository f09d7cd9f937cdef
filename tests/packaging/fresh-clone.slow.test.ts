import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { startValkey } from '../support/valkey-server.mjs';
import { freshClone, sh, USER_ENV } from './scratch.ts';

/** Whether any process was there to get the signal. */
function signalGroup({ pid }, signal) {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

/** Runs `npm start` and the curl line that it prints, and then presses Ctrl-C. */
async function expectToStart(clone, env = {}) {
  const npm = spawn('npm', ['start'], { cwd: clone, env: { ...USER_ENV, ...env, PORT: '0' }, detached: true });
  onTestFinished(() => void signalGroup(npm, 'SIGKILL'));
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (chunk) => (output += chunk));
  const curlLine = () => /^ +(curl .*)\n/m.exec(output)?.[1];
  await expect.poll(() => curlLine() !== undefined || npm.exitCode !== null, { timeout: 500_000 }).toBe(true);
  expect(curlLine(), output).toBeDefined();

  const statuses = (await sh(clone, curlLine())).match(/(?<=HTTP\/1\.1 )\d+/g);
  expect([statuses[0], statuses.at(-1)]).toEqual(['200', '429']);

  // The output closes only when the last process that holds it has ended.
  const closed = once(npm, 'close');
  signalGroup(npm, 'SIGINT');
  await closed;
  await expect(sh(clone, curlLine())).rejects.toThrow('ended with 7');
  expect(await sh(clone, 'git status --porcelain')).toBe('');
}

test('npm start serves from memory and from Valkey, and an npm install afterwards does no harm', async () => {
  const clone = await freshClone('started');
  await expectToStart(clone);
  expect(existsSync(path.join(clone, 'dist')), 'only an install by npm builds the root package').toBe(false);

  await sh(clone, 'npm install');
  const valkey = await startValkey();
  onTestFinished(() => valkey.stop());
  await expectToStart(clone, { VALKEY_URL: valkey.url });
  const client = new Redis(valkey.url);
  onTestFinished(() => client.disconnect());
  expect(await client.keys('rl:v1:*')).not.toEqual([]);
});

test('after npm install, the other scripts work', async () => {
  const clone = await freshClone('installed');
  await sh(clone, 'npm install && npm run build');
  expect(await sh(clone, 'npm test -- tests/conformance')).toMatch(/\d+ passed/);
  expect(await sh(clone, 'git status --porcelain')).toBe('');
});
