import { ConfigError } from '@headgate/core';
import { decode } from './decode.js';
import { MOST_TOKENS } from './limits.js';
import { parseSyntax } from './syntax.js';
import { Tree } from './tree.js';

const MOST_PROBLEMS = 100;

/** Gives the data in a JSON or YAML text to `use`. The problems in a `ConfigError` from there get their lines. */
export function withDocument<Result>(
  source: string | Uint8Array,
  use: (data: unknown) => Result,
  mostTokens = MOST_TOKENS,
): Result {
  const tree = new Tree(parseSyntax(decode(source), mostTokens));
  try {
    return use(tree.value);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const problems = error.problems
      .map((problem) => ({ ...problem, line: tree.lineOf(problem.steps ?? []) }))
      .sort((one, other) => one.line - other.line);
    const leftOut = problems.splice(MOST_PROBLEMS).length;
    throw new ConfigError(leftOut > 0 ? [...problems, { path: '', message: `and ${leftOut} more` }] : problems);
  }
}
