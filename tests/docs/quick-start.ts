import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { freePort } from '../support/valkey-server.mjs';

export const isQuickStart = (code) => /listen\(3000|port: 3000/.test(code);

/** Fastify calls the address `host`, and Hono calls it `hostname`. */
const onLoopback = (code, port) =>
  code
    .replace('listen(3000', `listen(${port}, '127.0.0.1'`)
    .replace('port: 3000', `port: ${port}, host: '127.0.0.1', hostname: '127.0.0.1'`);

/** Saves a program as `file`, runs it on a free port, and expects it to pass its whole limit and then refuse. */
export async function expectToServeAndRefuse(code, file) {
  const port = await freePort();
  writeFileSync(file, onLoopback(code, port));
  const child = spawn(process.execPath, [file], {
    cwd: path.dirname(file),
    env: {},
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => void child.kill());
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));

  const get = () => fetch(`http://127.0.0.1:${port}/`);
  let response: Response | undefined;
  async function hasAnsweredOrEnded() {
    response = await get().catch(() => undefined);
    return response !== undefined || child.exitCode !== null;
  }
  await expect.poll(hasAnsweredOrEnded, { interval: 25, timeout: 40_000 }).toBe(true);
  expect(response?.status, errors).toBe(200);

  const limit = Number(/;q=(\d+)/.exec(response.headers.get('ratelimit-policy'))[1]);
  let passed = 0;
  // The clock is real, and a window that turns lets a few more in.
  for (; response.status === 200 && passed < 2 * limit; passed++) {
    await response.arrayBuffer();
    response = await get();
  }
  expect(passed).toBeGreaterThanOrEqual(limit);
  expect(await response.json()).toMatchObject({ status: 429 });
  expect(response.status).toBe(429);
  expect(response.headers.get('retry-after')).toMatch(/^[1-9]\d*$/);
}
