// Makes one script of main.lua and the files that it includes, and embeds that in a module.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/**
 * A file's code, without comments, and with each line `--include NAME` replaced by that file's.
 * @param {string} name
 * @returns {string}
 */
function codeOf(name) {
  return readFileSync(new URL(`src/lua/${name}.lua`, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .map((line) => line.trim().replace(/^--include (.+)$/, (_, included) => codeOf(included)))
    .filter((line) => line !== '' && !line.startsWith('--'))
    .join('\n');
}

// The shebang makes Valkey refuse the script up front when it is full or read-only, rather than half way through.
const source = `#!lua\n${codeOf('main')}`;
const sha = createHash('sha1').update(source).digest('hex');
const text = `export const SCRIPT: string = ${JSON.stringify(source)};\nexport const SCRIPT_SHA: string = '${sha}';\n`;
const file = new URL('src/script/source.generated.ts', import.meta.url);
if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
