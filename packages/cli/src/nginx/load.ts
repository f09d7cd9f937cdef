import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { encodingOf } from '@headgate/policy/internal';
import { globSync } from 'tinyglobby';
import { Source } from '../input/source.js';
import { type Block, type Directive, malformed } from './directive.js';
import type { Findings } from './findings.js';
import { MOST_DEPTH, parseNginx } from './syntax.js';

const MOST_BYTES = 4 * 1024 * 1024;
const MOST_FILES = 10_000;
/** Files that come with nginx or Certbot, and hold no limits. */
const STOCK_FILE = /(?:^|\/)(?:mime\.types|\w+_params|fastcgi\.conf|options-ssl-nginx\.conf)$|modules[\w-]*\/\*\.conf$/;

/** Reads a configuration, with the directives of included files in place of each `include`. */
export class Loader {
  private bytes = 0;
  private files = 0;
  /** nginx resolves every relative include against the main file's folder. */
  private readonly folder: string;

  constructor(
    private readonly main: Source,
    private readonly findings: Findings,
  ) {
    this.folder = path.dirname(main.path);
  }

  async load(source = this.main, depth = 0): Promise<Directive[]> {
    const bytes = await source.bytes(MOST_BYTES);
    const file = source.name;
    this.bytes += bytes.length;
    if (this.bytes > MOST_BYTES || ++this.files > MOST_FILES) {
      throw malformed({ file }, `the configuration is too large: the limit is 4 MiB and ${MOST_FILES} files in all`);
    }
    const text = new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, '\n');
    if (text.includes('\0')) throw malformed({ file }, 'this is not UTF-8 or UTF-16 text');
    return this.expand(parseNginx(text, file), depth);
  }

  private async expand(block: Block, depth: number): Promise<Directive[]> {
    const expanded: Directive[][] = [];
    for (const directive of block) {
      if (depth > MOST_DEPTH) throw malformed(directive, `blocks and includes are nested more than ${MOST_DEPTH} deep`);
      if (directive.name === 'include') expanded.push(await this.include(directive, depth + 1));
      else expanded.push([{ ...directive, block: directive.block && (await this.expand(directive.block, depth + 1)) }]);
    }
    return expanded.flat();
  }

  private async include(directive: Directive, depth: number): Promise<Directive[]> {
    const [pattern = ''] = directive.args;
    const files = this.find(pattern);
    if (!files && !STOCK_FILE.test(pattern)) {
      this.findings.untranslated(directive, 'it was not found, so any limits in it are missing');
    }
    const blocks: Directive[][] = [];
    for (const file of files ?? []) blocks.push(await this.load(new Source(file), depth));
    return blocks.flat();
  }

  /** Undefined if the file, or the folder of a pattern, is not there. */
  private find(pattern: string): string[] | undefined {
    const segments = pattern.split('/');
    const wild = segments.findIndex((segment) => /[*?[]/.test(segment));
    const fixed = wild < 0 ? pattern : segments.slice(0, wild).join('/');
    const base = path.isAbsolute(pattern) ? fixed || '/' : path.join(this.folder, fixed);
    if (!existsSync(base)) return undefined;
    if (wild < 0) return statSync(base).isFile() ? [base] : undefined;
    const glob = segments.slice(wild).join('/');
    const files = globSync(glob, { cwd: base, expandDirectories: false, globstar: false });
    return files.sort().map((file) => path.join(base, file));
  }
}
