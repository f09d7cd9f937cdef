/** Something to tell the user about a configuration. */
export interface Problem {
  readonly file: string;
  readonly line?: number | undefined;
  readonly message: string;
}

/** The configuration is malformed or past a limit, so it gives no rules at all. */
export class NginxError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** The caller asked for a server that the configuration lacks. */
export class UnknownServer extends Error {}
