// Nest's packages find each other by name, so an alias cannot give an older major. This folder has its own install.
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const require = createRequire(import.meta.url);

/** From a copy in this folder, where it finds Nest 11, and by `require`, as most Nest 11 apps load it. */
function loadAdapter() {
  const cache = path.join(import.meta.dirname, 'node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const copy = mkdtempSync(path.join(cache, 'headgate-'));
  try {
    cpSync(path.join(import.meta.dirname, '../../../packages/nestjs/dist/cjs'), copy, { recursive: true });
    return require(path.join(copy, 'index.js'));
  } finally {
    rmSync(copy, { recursive: true });
  }
}

export const headgate = loadAdapter();
export const load = (name) => require(`@nestjs/${name}`);
