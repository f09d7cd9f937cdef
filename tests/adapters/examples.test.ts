import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

test.each(['express', 'koa', 'fastify', 'hono', 'nestjs'])('the %s example starts, and refuses', async (name) => {
  const script = path.join(import.meta.dirname, '../../examples', name, 'dist/esm/server.js');
  const child = spawn(process.execPath, [script], { env: { PORT: '0' } });
  onTestFinished(() => void child.kill());
  const [greeting] = await Promise.race([once(child.stdout, 'data'), once(child.stderr, 'data')]);
  expect(String(greeting)).toMatch(/^Listening on /);
  const [url] = /http:\S+/.exec(greeting);

  expect(await (await fetch(url)).json()).toEqual({ hello: 'world', remaining: 4 });
  const statuses = [];
  // The clock is real, and a minute that turns may let one more in.
  for (let i = 0; i < 6; i++) statuses.push((await fetch(url)).status);
  expect([...statuses.slice(0, 4), statuses.at(-1)]).toEqual([200, 200, 200, 200, 429]);
});

test('the overload example accounts for every request, and only the rule tells clients to retry', async () => {
  const script = path.join(import.meta.dirname, '../../examples/overload/dist/esm/compare.js');
  const { stdout } = await promisify(execFile)(process.execPath, [script], { env: { SECONDS_OF_LOAD: '1' } });
  const rows = [...stdout.matchAll(/the rule\s*│\s*(\d+)\s*│\s*(\d+)\s*│\s*(\d+)/g)].map((it) =>
    it.slice(1).map(Number),
  );
  expect(rows.map(([served, shed, unanswered]) => served + shed + unanswered)).toEqual([600, 600]);
  expect(rows[0][1]).toBe(0);
});
