import { ConfigError } from '@headgate/core';

export const EXIT = { ok: 0, badContent: 1, badUsage: 2 } as const;

/** Something to tell the user about a file. */
export interface Problem {
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  /** A field, such as `rules[2].window`. */
  readonly path?: string | undefined;
  readonly message: string;
}

/** Ends a command with a message and no stack. */
export class Failure extends Error {
  constructor(
    readonly exitCode: number,
    readonly problems: readonly Problem[],
    /** `besideOutput`: the command has printed its result, and nothing may be added to that. */
    readonly options: { readonly besideOutput?: boolean } = {},
  ) {
    super(problems.map(describeProblem).join('\n'));
  }
}

export function describeProblem({ file, line, path, message }: Problem): string {
  return [file, line && `line ${line}`, path, message].filter(Boolean).join(': ');
}

/** Runs `work`, and blames a `ConfigError` on the file. Without a file, the command line is at fault. */
export function blaming<Result>(file: string | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const problems = error.problems.map(({ line, path, message }) => ({ file, line, path, message }));
    throw new Failure(file === undefined ? EXIT.badUsage : EXIT.badContent, problems);
  }
}
