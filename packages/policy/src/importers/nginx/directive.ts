import type { Finding, Statement } from '../findings.js';
import { remembered } from './lookups.js';

/** In `geo` and `map`, its word is a value. */
export interface Directive extends Statement {
  /** The word in lower case. */
  readonly name: string;
  readonly block: Block | undefined;
}

export type Block = readonly Directive[];

/** A shorter block is quicker to search again. */
const LONG_BLOCK = 16;
/** An outer block is searched once for each server and location inside it. */
const searches = new WeakMap<Block, Map<string, Block>>();

export function named(block: Block | undefined = [], ...names: string[]): Block {
  const search = (): Block => block.filter(({ name }) => names.includes(name));
  if (block.length < LONG_BLOCK) return search();
  const earlier = remembered(searches, block, () => new Map<string, Block>());
  return remembered(earlier, names.join(), search);
}

/** Every directive, at any depth. The entries of tables are no directives. */
export function* descendants(block: Block): Generator<Directive> {
  for (const directive of block) {
    yield directive;
    if (directive.block && !isTable(directive.name)) yield* descendants(directive.block);
  }
}

export function isTable(name: string): boolean {
  return ['geo', 'map', 'types', 'split_clients', 'charset_map'].includes(name);
}

/** The import gives no rules at all. Without a file, the options are at fault. */
export class NginxError extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}

/** A configuration that nginx would not load either, or that is past a limit. */
export function malformed({ file, line }: { file: string; line?: number }, message: string): NginxError {
  return new NginxError({ file, ...(line !== undefined && { line }), path: '', message });
}
