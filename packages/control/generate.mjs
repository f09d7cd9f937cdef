// Embeds the dashboard, the OpenAPI file and the Lua scripts in modules, so that the package reads no file at run time.
// The types of the API's bodies come from the OpenAPI file too.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import openapiTS, { astToString } from 'openapi-typescript';
import { build } from 'rolldown';
import { parse } from 'yaml';

/** @param {string} name */
const at = (name) => path.join(import.meta.dirname, name);

/**
 * Browsers turn CRLF into LF before they hash a script or a style.
 * @param {string} name
 */
const read = (name) => readFileSync(at(name), 'utf8').replaceAll('\r\n', '\n');

/** @param {string} text */
const hashOf = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** @param {string[]} names */
const lua = (...names) => names.map((name) => read(`src/storage/lua/${name}.lua`).replace(/^\s*--.*\n/gm, '')).join('');

/**
 * Leaves an unchanged file alone, so that builds stay incremental.
 * @param {string} name
 * @param {string[]} lines
 */
function write(name, lines) {
  const text = `${lines.join('\n')}\n`;
  if (!existsSync(at(name)) || read(name) !== text) writeFileSync(at(name), text);
}

const { output } = await build({
  input: at('dashboard/main.tsx'),
  tsconfig: at('dashboard/tsconfig.json'),
  write: false,
  output: { format: 'iife', minify: true },
});
const licences = ['preact', '@noble/ciphers'].map(
  (it) => `/*! Includes ${it}.\n${read(`node_modules/${it}/LICENSE`)}*/\n`,
);
const script = licences.join('') + output[0].code;
if (/<\/script|<!--/i.test(script)) throw new Error('The script of the dashboard has text that would end its element');
const style = readdirSync(at('dashboard/styles'))
  .sort()
  .map((name) => read(`dashboard/styles/${name}`))
  .join('');
const icon = `data:image/svg+xml,${encodeURIComponent(read('dashboard/icon.svg'))}`;
const page = read('dashboard/index.html')
  .replace('icon.svg', () => icon)
  .replace('<!-- styles -->', () => `<style>${style}</style>`)
  .replace('<!-- script -->', () => `<script>${script}</script>`);
const policy = [
  `default-src 'none'`,
  `script-src ${hashOf(script)}`,
  `style-src ${hashOf(style)}`,
  `connect-src 'self'`,
  'img-src data:',
  `base-uri 'none'`,
  `form-action 'none'`,
  `frame-ancestors 'none'`,
  `require-trusted-types-for 'script'`,
].join('; ');

const openApi = JSON.stringify(parse(read('openapi.yaml'), { maxAliasCount: -1 }));
write('src/api/openapi.generated.ts', [astToString(await openapiTS(JSON.parse(openApi), { immutable: true }))]);
const pages = { DASHBOARD: page, DASHBOARD_POLICY: policy, OPENAPI: openApi };
write(
  'src/api/pages.generated.ts',
  Object.entries(pages).map(([name, text]) => `export const ${name}: string = ${JSON.stringify(text)};`),
);

const scripts = {
  changes: lua('scan', 'index', 'changes'),
  commit: lua('scan', 'index', 'commit'),
  ledgerRead: lua('scan', 'index', 'ledger-read'),
  ledgerSwap: lua('scan', 'index', 'ledger-swap'),
  history: lua('history'),
  command: lua('command'),
  tablePage: lua('scan', 'table-page'),
  addTraffic: lua('add-traffic'),
  readTraffic: lua('scan', 'read-traffic'),
};
write('src/storage/lua.generated.ts', [`export const LUA = ${JSON.stringify(scripts)};`]);
