import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { root } from '../../scripts/run.mjs';
import { newFolder, PNPM, sh, USER_ENV } from '../packaging/scratch.ts';
import { freePort } from '../support/valkey-server.mjs';

/** Installs and builds the example, with the routes of nextjs-probes beside its own. */
export async function buildApp() {
  const app = newFolder('nextjs');
  const filter = (file) => !['node_modules', '.next'].includes(path.basename(file));
  cpSync(path.join(root, 'examples/nextjs'), app, { recursive: true, filter });
  cpSync(path.join(import.meta.dirname, 'nextjs-probes'), app, { recursive: true });
  // For /client alone, the example's proxy passes on none of the request's headers.
  const proxy = path.join(app, 'proxy.ts');
  const replacing = `(it) => NextResponse.next(it.url.endsWith('/client') ? { request: { headers: new Headers({ a: 'b' }) } } : {})`;
  writeFileSync(proxy, readFileSync(proxy, 'utf8').replace('() => NextResponse.next()', replacing));
  await sh(root, `${PNPM} --filter @headgate/fetch... pack --pack-destination "${app}"`);
  await sh(app, 'npm install --no-save --no-audit ./headgate-*.tgz && NEXT_TELEMETRY_DISABLED=1 npm run build');
  return app;
}

/** Runs `next start` until the test ends. It has had no request yet, so the test's first one loads its route. */
export async function startApp(app, settings = {}) {
  const port = await freePort();
  const args = ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1', '--port', String(port)];
  const env = { ...USER_ENV, NEXT_TELEMETRY_DISABLED: '1', ...settings };
  const server = spawn(process.execPath, args, { cwd: app, env, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  server.stderr.on('data', (chunk) => (log += chunk));
  onTestFinished(async () => void (server.kill('SIGKILL') && (await once(server, 'exit'))));
  const accepts = async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect').finally(() => socket.destroy());
  };
  await vi.waitFor(accepts, { timeout: 60_000 });
  return { port, origin: `http://127.0.0.1:${port}`, log: () => log };
}

/** A request from the loopback address `client`, which the caller must end. */
export function open({ port }, client, target, options = {}) {
  const sent = request({ host: '127.0.0.1', port, localAddress: client, path: target, agent: false, ...options });
  const answer = once(sent, 'response').then(async ([response]) => ({
    status: response.statusCode,
    headers: response.headers,
    body: await text(response),
    isReused: sent.reusedSocket,
  }));
  return { sent, answer };
}

export function send(server, client, target, { body, ...options } = {}) {
  const { sent, answer } = open(server, client, target, options);
  sent.end(body);
  return answer;
}
