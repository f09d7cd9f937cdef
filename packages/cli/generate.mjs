// The two builds have no common way to find package.json at run time.
import { readFileSync, writeFileSync } from 'node:fs';

const { version } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));
writeFileSync(new URL('src/version.generated.ts', import.meta.url), `export const VERSION = '${version}';\n`);
