// Joins the Lua files into one script, and embeds it in a module.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/** @param {string} name */
const read = (name) =>
  readFileSync(new URL(`src/lua/${name}.lua`, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('--'))
    .join('\n');

// Valkey runs the whole script on each call, so what few calls need is defined only on demand: all the general
// code by `general`, and these parts of it by `import`.
const ON_DEMAND = [
  'fixed-window',
  'sliding-window',
  'sliding-log',
  'bucket',
  'concurrency',
  'holds',
  'amend',
  'stored-log',
];

const source = [
  // The shebang makes Valkey refuse the script up front when it is full or read-only, rather than half way through.
  '#!lua',
  read('batch'),
  read('quick'),
  'local function general()',
  read('counter'),
  read('stored'),
  read('take'),
  'function define(name)',
  ...ON_DEMAND.map((name) => `if name == '${name}' then\n${read(name)}\nend`),
  'end',
  read('general'),
  'end',
  read('main'),
].join('\n');

const sha = createHash('sha1').update(source).digest('hex');
const text = `export const SCRIPT: string = ${JSON.stringify(source)};\nexport const SCRIPT_SHA: string = '${sha}';\n`;
const file = new URL('src/script/source.generated.ts', import.meta.url);
if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
