import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { root } from './run.mjs';

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function onPath(name) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.join(folder, name)).find((file) => existsSync(file));
}

/**
 * Installs a program into the ignored `.tools` folder, once. Undefined without micromamba or conda, or if they fail.
 * @param {string} program
 * @param {string} spec A conda-forge package, such as `nodejs=24`.
 * @returns {string | undefined}
 */
export function fromCondaForge(program, spec = program) {
  const prefix = path.join(root, '.tools', spec.replace(/[^\w.-]+/g, '-'));
  const file = path.join(prefix, 'bin', program);
  const installer = onPath('micromamba') ?? onPath('conda');
  if (!existsSync(file) && installer) {
    console.error(`Installing ${spec} from conda-forge into ${path.relative(root, prefix)}`);
    const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', spec];
    spawnSync(installer, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  }
  return existsSync(file) ? file : undefined;
}

/**
 * The server for tests and benchmarks. `VALKEY_SERVER` names another, such as a Redis.
 * @returns {string}
 */
export function findValkeyServer() {
  const found =
    process.env.VALKEY_SERVER || (onPath('valkey-server') ?? fromCondaForge('valkey-server') ?? onPath('redis-server'));
  if (found) return found;
  const command = process.platform === 'darwin' ? 'brew install valkey' : 'sudo apt-get install redis-server';
  throw new Error(`The tests need a real Valkey or Redis, and none was found. Install one with: ${command}`);
}
