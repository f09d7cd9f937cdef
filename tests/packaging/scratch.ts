import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, vi } from 'vitest';
import { root } from '../../scripts/run.mjs';

// These tests wait for the registry, and for whole builds.
vi.setConfig({ testTimeout: 600_000, hookTimeout: 900_000 });

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'headgate-packaging-')));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const PNPM = `npx --yes ${JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8')).packageManager}`;

const FROM_THIS_RUN =
  /^(npm_(package_|lifecycle_|config_(local_prefix|user_agent))|NODE_(PATH|ENV)$|VITEST|HEADGATE_|GIT_|VALKEY_URL$)/;

/** The environment of a user's terminal, in which nothing leads back to this checkout. */
export const USER_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !FROM_THIS_RUN.test(name))),
  PATH: process.env.PATH.split(path.delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(path.delimiter),
};

/** Runs a command line as a user would type it. Resolves to what it printed, or rejects with that. */
export async function sh(cwd, line) {
  const child = spawn('bash', ['-ec', line], { cwd, env: USER_ENV, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  let errors = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  child.stderr.on('data', (chunk) => (errors += chunk));
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`${line}\nended with ${status}:\n${output}${errors}`);
  return output.trim();
}

/** An empty folder outside the checkout, which is removed after this file's tests. */
export function newFolder(name) {
  const folder = path.join(scratch, name);
  mkdirSync(folder);
  return folder;
}

/** What a fresh clone would hold if the work in this checkout were committed. */
export async function freshClone(name = 'headgate') {
  const clone = newFolder(name);
  const files = (await sh(root, 'git ls-files -z --cached --others --exclude-standard')).split('\0');
  for (const file of files.filter((it) => it !== '' && existsSync(path.join(root, it)))) {
    cpSync(path.join(root, file), path.join(clone, file));
  }
  const git = 'git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false';
  await sh(clone, `git init -q -b main && git add -A && ${git} commit -q --no-verify -m Snapshot`);
  return clone;
}
