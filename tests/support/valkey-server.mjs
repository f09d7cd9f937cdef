import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findValkeyServer } from '../../scripts/programs.mjs';

const running = new Set();
process.once('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A real server on loopback. It can be stopped and started again with the same port and files. */
export class ValkeyServer {
  /** `config` is lines of valkey.conf. `args` go on the command line, such as `--sentinel`. */
  constructor(port, config = [], args = []) {
    this.port = port;
    this.url = `redis://127.0.0.1:${port}`;
    this.args = args;
    this.folder = mkdtempSync(path.join(tmpdir(), 'headgate-valkey-'));
    const lines = [`port ${port}`, 'bind 127.0.0.1', ...(args.includes('--sentinel') ? [] : ['save ""']), ...config];
    writeFileSync(path.join(this.folder, 'valkey.conf'), lines.join('\n'));
  }

  async start() {
    const child = spawn(findValkeyServer(), ['valkey.conf', ...this.args], { cwd: this.folder });
    running.add(child);
    child.once('exit', () => running.delete(child));
    this.child = child;
    let output = '';
    await new Promise((resolve, reject) => {
      const read = (chunk) => {
        output = output.slice(-4000) + chunk;
        if (/Ready to accept connections|\+monitor/i.test(output)) resolve();
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.once('error', reject);
      child.once('exit', () => reject(new Error(`Valkey did not start:\n${output}`)));
    });
    return this;
  }

  /** SIGSTOP freezes it, and SIGCONT thaws it. */
  signal(name) {
    this.child.kill(name);
  }

  async kill() {
    const { child } = this;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill('SIGKILL');
    await once(child, 'exit');
  }

  async stop() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export async function startValkey(config = [], args = []) {
  // Another process can take a free port before the server binds it.
  for (let attempt = 1; ; attempt++) {
    const server = new ValkeyServer(await freePort(), config, args);
    try {
      return await server.start();
    } catch (error) {
      await server.stop();
      if (attempt === 3) throw error;
    }
  }
}
