import { EXIT, Failure, type Problem } from '../failure.js';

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

export function named(block: Block | undefined, ...names: string[]): Directive[] {
  return block?.filter(({ name }) => names.includes(name)) ?? [];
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
export function malformed({ file, line }: Pick<Problem, 'file' | 'line'>, message: string): Failure {
  return new Failure(EXIT.badContent, [{ file, line, message }]);
}
