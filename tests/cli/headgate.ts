import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Readable } from 'node:stream';
import { runCommand } from '@headgate/cli';
import { onTestFinished } from 'vitest';

/** Runs the command in this process. An argument that names one of `files` becomes its path. */
export async function headgate(args: string[], files = {}, stdin: Uint8Array[] = []) {
  const folder = mkdtempSync(path.join(tmpdir(), 'headgate-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  const output = { stdout: '', stderr: '' };
  const into = (name) => ({
    write(text) {
      output[name] += text;
    },
  });
  const code = await runCommand(
    args.map((arg) => (arg in files ? path.join(folder, arg) : arg)),
    { stdin: Readable.from(stdin), stdout: into('stdout'), stderr: into('stderr') },
  );
  return { code, ...output };
}

export const policyOf = (...rules) => JSON.stringify({ version: 1, rules }, null, 2);
