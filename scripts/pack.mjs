// Packs every package into tarballs/, as it would be published.
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cleanBuild } from './clean-build.mjs';
import { packages } from './packages.mjs';
import { pnpm, root } from './run.mjs';

const folder = path.join(root, 'tarballs');

cleanBuild();
rmSync(folder, { recursive: true, force: true });
pnpm('--filter', '@headgate/*', 'pack', '--pack-destination', folder, '--silent');

/** @type {Record<string, string>} */
const tarballs = Object.fromEntries(
  packages.map(({ name, manifest }) => [manifest.name, path.join(folder, `headgate-${name}-${manifest.version}.tgz`)]),
);

// pnpm looks for a tarball's dependencies in the registry, unless it is told where they are.
const overrides = path.join(folder, 'pnpm-overrides.yaml');
const lines = Object.entries(tarballs).map(([name, file]) => `  "${name}": ${JSON.stringify(`file:${file}`)}\n`);
writeFileSync(overrides, `\noverrides:\n${lines.join('')}`);

/** @param {string[]} names */
const quoted = (...names) => names.map((name) => `"${tarballs[`@headgate/${name}`]}"`).join(' ');

console.log(`Packed ${packages.length} packages into ${folder}. In an Express app, run:
  npm install ${quoted('core', 'memory', 'express')}
or:
  cat "${overrides}" >> pnpm-workspace.yaml
  pnpm add ${quoted('express')}`);
