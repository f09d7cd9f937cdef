import { decoderFor } from '../../text/decode.js';
import type { Findings } from '../findings.js';
import type { Budget } from './budget.js';
import { type Block, type Directive, malformed, named } from './directive.js';
import { MOST_DEPTH, parseNginx } from './syntax.js';

const MOST_BYTES = 4 * 1024 * 1024;
const MOST_FILES = 10_000;
const MOST_INCLUDES = 50_000;
/** As on Linux. */
const LONGEST_PATH = 4096;
const TOO_LARGE = `the configuration is too large: the limit is 4 MiB, ${MOST_FILES} files and ${MOST_INCLUDES} includes in all`;
/** Files that come with nginx or Certbot, and hold no limits. */
const STOCK_FILE = /(?:^|\/)(?:mime\.types|\w+_params|fastcgi\.conf|options-ssl-nginx\.conf)$|modules[\w-]*\/\*\.conf$/;

export interface NginxFile {
  readonly name: string;
  /** The same under each of the file's names. */
  readonly id: string;
  /** All of it, or enough to show that it has more than `most` bytes. */
  bytes(most: number): Promise<Uint8Array>;
}

export interface Included {
  /** In order. */
  readonly files: readonly NginxFile[];
  /** Whether a file, or the folder of a pattern, is not there. */
  readonly isIncomplete: boolean;
  /** Where they were looked for, if the user could expect another place. */
  readonly takenFrom?: string | undefined;
}

export interface NginxFiles {
  /** A main file, or parts of an `http` block, or both. At least one. */
  readonly given: readonly NginxFile[];
  /** The files of an `include` that was reached from a given file. */
  find(pattern: string, given: NginxFile): Included;
}

/** Reads a configuration, with the directives of included files in place of each `include`. */
export class Loader {
  private bytes = 0;
  private opened = 0;
  private includes = 0;
  private readonly included = new Set<string>();

  constructor(
    private readonly files: NginxFiles,
    private readonly findings: Findings,
    private readonly budget: Budget,
  ) {}

  /** A given file that another includes counts only in that place. */
  async loadAll(): Promise<Directive[]> {
    const loaded = new Map<string, Directive[]>();
    for (const file of this.files.given) {
      if (!this.included.has(file.id) && !loaded.has(file.id)) loaded.set(file.id, await this.load(file, file, 0));
    }
    const blocks = [...loaded].flatMap(([id, block]) => (this.included.has(id) ? [] : [block]));
    const [first, second] = blocks.flatMap((block) => named(block, 'http').slice(0, 1));
    if (second) throw malformed(second, `this is a whole configuration, and so is ${first?.file}: give one of them`);
    return blocks.flat();
  }

  private async load(source: NginxFile, given: NginxFile, depth: number): Promise<Directive[]> {
    const bytes = await source.bytes(MOST_BYTES);
    const file = source.name;
    this.bytes += bytes.length;
    if (this.bytes > MOST_BYTES || ++this.opened > MOST_FILES) throw malformed({ file }, TOO_LARGE);
    const text = decoderFor(bytes).decode(bytes).replace(/\r\n?/g, '\n');
    if (text.includes('\0')) throw malformed({ file }, 'this is not UTF-8 or UTF-16 text');
    return this.expand(parseNginx(text, file, this.budget), given, depth);
  }

  private async expand(block: Block, given: NginxFile, depth: number): Promise<Directive[]> {
    const expanded: (Directive | Directive[])[] = [];
    for (const directive of block) {
      if (depth > MOST_DEPTH) throw malformed(directive, `blocks and includes are nested more than ${MOST_DEPTH} deep`);
      if (directive.name === 'include') expanded.push(await this.include(directive, given, depth + 1));
      else if (!directive.block) expanded.push(directive);
      else expanded.push({ ...directive, block: await this.expand(directive.block, given, depth + 1) });
    }
    return expanded.flat();
  }

  private async include(directive: Directive, given: NginxFile, depth: number): Promise<Directive[]> {
    const [pattern = ''] = directive.args;
    if (++this.includes > MOST_INCLUDES) throw malformed(directive, TOO_LARGE);
    if (pattern.length > LONGEST_PATH) throw malformed(directive, `a path may have ${LONGEST_PATH} characters`);
    const { files, isIncomplete, takenFrom } = this.files.find(pattern, given);
    if (!STOCK_FILE.test(pattern)) {
      const where = takenFrom ? ` at ${takenFrom}` : '';
      if (isIncomplete)
        this.findings.at(directive).untranslated(`it was not found${where}, so any limits in it are missing`);
      else if (files.length === 0) this.findings.at(directive).note(`no file fits it${where}`);
      else if (takenFrom) this.findings.at(directive).note(`it was taken from ${takenFrom}`);
    }
    const blocks: Directive[][] = [];
    for (const file of files) {
      this.included.add(file.id);
      blocks.push(await this.load(file, given, depth));
    }
    return blocks.flat();
  }
}
