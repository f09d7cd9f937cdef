import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { start } from './frameworks.js';

const bin = (name) => path.join(import.meta.dirname, '../../node_modules/.bin', name);

const COMMANDS = {
  Node: [process.execPath],
  Bun: [bin('bun'), '--no-install'],
  Deno: [bin('deno'), 'run', '--allow-all', '--no-lock', '--no-config', '--node-modules-dir=manual'],
};

export function runScript(runtime, script, ...args) {
  const [command, ...options] = COMMANDS[runtime];
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
  return spawn(command, [...options, path.join(import.meta.dirname, script), ...args], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
}

/** Starts apps in a runtime: Node's in this process, and the others' in a child that `stop` ends. */
export function openRuntime(runtime) {
  if (runtime === 'Node') return { start, stop() {} };
  const child = runScript(runtime, 'runtime-host.js');
  const exited = once(child, 'exit');
  const died = exited.then(([code]) => ({ error: `${runtime} exited with ${code}` }));
  const waiting = [];
  createInterface({ input: child.stdout }).on('line', (line) => {
    const { id, ...answer } = JSON.parse(line);
    waiting[id](answer);
  });
  async function call(app, method, ...args) {
    child.stdin.write(`${JSON.stringify({ id: waiting.length, app, method, args })}\n`);
    const { value, error } = await Promise.race([died, new Promise((resolve) => waiting.push(resolve))]);
    if (error) throw new Error(error);
    return value;
  }
  return {
    async start(framework, description) {
      const { app, port, methods } = await call(undefined, 'start', framework, description);
      return { port, ...Object.fromEntries(methods.map((name) => [name, (...args) => call(app, name, ...args)])) };
    },
    stop() {
      child.stdin.end();
      return exited;
    },
  };
}
