import { remembered } from './maps.js';
import { NginxError, type Problem } from './problem.js';

export interface Directive {
  /** As written. In `geo` and `map` it is a value. */
  readonly word: string;
  /** In lower case. */
  readonly name: string;
  readonly args: readonly string[];
  readonly block: Block | undefined;
  readonly file: string;
  readonly line: number;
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

/** A configuration that nginx would not load either. */
export function malformed({ file, line }: Pick<Problem, 'file' | 'line'>, message: string): NginxError {
  return new NginxError({ file, line, message });
}
