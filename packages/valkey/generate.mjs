// Writes two modules: the one script that the files in src/lua make, and the constants of protocol.mjs.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { CODES, FLAGS, RECORDS } from './protocol.mjs';

const FIELD_SIZE = 8;

/**
 * @type {Map<string, string | number>} Lua's constants. They are written in place, since a variable costs each call.
 */
const constants = new Map();
/** @type {string[]} */
const declarations = [];

/** @param {string} name */
const upper = (name) => name.toUpperCase().replaceAll('-', '_');

/** @param {string} name @param {unknown} value */
const declare = (name, value) => declarations.push(`export const ${name} = ${JSON.stringify(value)} as const;`);

for (const [list, names] of Object.entries(CODES)) {
  declare(list, Object.fromEntries(names.map((name, i) => [name, i + 1])));
  for (const [i, name] of names.entries()) constants.set(`${list}_${upper(name)}`, i + 1);
}

declare('FLAG', FLAGS);
for (const [name, bit] of Object.entries(FLAGS)) constants.set(`FLAG_${upper(name)}`, bit);

for (const [record, fields] of Object.entries(RECORDS)) {
  const offsets = Object.fromEntries(fields.map((field, i) => [field, i * FIELD_SIZE]));
  declare(record, { ...offsets, size: fields.length * FIELD_SIZE });
  constants.set(`${record}_FIELDS`, fields.join(', '));
  constants.set(`${record}_SIZE`, fields.length * FIELD_SIZE);
  constants.set(`${record}_FORMAT`, `'<${'d'.repeat(fields.length)}'`);
}

/** @type {Map<string, string>} By file name, without comments or what is defined for all the files. */
const files = new Map();
/** @type {Map<string, string>} The bodies of the functions marked `--inline`. */
const inlines = new Map();

/** @template T @param {Map<string, T>} map @param {string} name @param {T} value */
function define(map, name, value) {
  if (map.has(name)) throw new Error(`${name} is defined twice in Lua`);
  map.set(name, value);
  return '';
}

const folder = new URL('src/lua/', import.meta.url);
for (const file of readdirSync(folder)) {
  const code = readFileSync(new URL(file, folder), 'utf8')
    .replaceAll('\r', '')
    .replace(/^ *-- .*\n|^ *--\n/gm, '')
    .replace(/^local ([A-Z_]+) = ([\d'(].*)$/gm, (_, name, value) => define(constants, name, value))
    .replace(/^--inline\nfunction ([\w.]+)\(\)\n(.*?)\nend$/gms, (_, name, body) => define(inlines, name, body));
  files.set(file.replace(/\.lua$/, ''), code);
}

/**
 * Replaces each `--include NAME` by that file, and each call of an inline function by its body.
 * @param {string} code
 * @returns {string}
 */
function expand(code) {
  return code.replace(/--include (\S+)|([\w.]+)\(\)/g, (text, file, name) => {
    if (!file) return inlines.has(name) ? `do\n${expand(inlines.get(name) ?? '')}\nend` : text;
    if (!files.has(file)) throw new Error(`there is no ${file}.lua`);
    return expand(files.get(file) ?? '');
  });
}

/**
 * Replaces each name in capitals, other than Valkey's own.
 * @param {string} code
 */
function withConstants(code) {
  return code.replace(/'[^']*'|\b[A-Z][A-Z_]+\b/g, (word) => {
    if (word.startsWith("'") || word === 'KEYS' || word === 'ARGV') return word;
    if (!constants.has(word)) throw new Error(`the Lua constant ${word} is not defined`);
    return String(constants.get(word));
  });
}

/** @param {string} name @param {string[]} lines */
function write(name, lines) {
  const file = new URL(`src/script/${name}.generated.ts`, import.meta.url);
  const text = `${lines.join('\n')}\n`;
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
}

const body = withConstants(expand('--include main')).replace(/^\s+/gm, '');

/** @param {string} firstLine */
function scriptWith(firstLine) {
  const sha = createHash('sha1').update(`${firstLine}\n${body}`).digest('hex');
  return `{ source: '${firstLine}\\n' + BODY, sha: '${sha}' }`;
}

// The first line makes Valkey refuse the script up front when it is full or read-only, rather than half way through.
write('source', [
  `const BODY: string = ${JSON.stringify(body)};`,
  `export const SCRIPT = ${scriptWith('#!lua')};`,
  `export const SCRIPT_WHEN_FULL = ${scriptWith('#!lua flags=allow-oom')};`,
]);
write('protocol', declarations);
