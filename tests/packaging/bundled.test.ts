import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { expect, onTestFinished, test } from 'vitest';

const APP = `
const limiter = createLimiter({ logger: false, limit: 0, match: { path: { regex: '^/v[0-9]+/' } } });
console.log(['/v1/a', '/va/a'].map((url) => limiter.checkSync({ url }).allowed).join());
`;

const IMPORTS = {
  'app.mjs': `import '@headgate/policy'; import { createLimiter } from '@headgate/fetch';`,
  'app.cjs': `require('@headgate/policy'); const { createLimiter } = require('@headgate/fetch');`,
};

test.each([
  ['app.mjs', { platform: 'node' }],
  ['app.cjs', { platform: 'node' }],
  ['app.mjs', { platform: 'node', resolve: { conditionNames: ['require'] } }],
  ['app.mjs', { platform: 'browser', external: [/^node:/] }],
])('regex works in %s once it is bundled with %j', async (name, options) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'headgate-bundle-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [input, file, modules] = [name, 'bundle.mjs', 'node_modules'].map((it) => path.join(folder, it));
  symlinkSync(fileURLToPath(new URL('../node_modules', import.meta.url)), modules, 'junction');
  writeFileSync(input, IMPORTS[name] + APP);
  await build({ input, ...options, output: { file, minify: true } });
  rmSync(modules);
  expect(execFileSync(process.execPath, [file], { encoding: 'utf8' })).toBe('false,true\n');
});
