import { Command, CommanderError } from 'commander';
import { addCheck } from './commands/check.js';
import { addExplain } from './commands/explain.js';
import { addImport } from './commands/import.js';
import { addReplay } from './commands/replay.js';
import { describeProblem, EXIT, Failure } from './failure.js';
import { jsonLines, type Streams, Terminal } from './terminal.js';
import { VERSION } from './version.generated.js';

const EXAMPLES = `
Examples:
  headgate check limits.yaml
  headgate explain limits.yaml --method POST --url /login --ip 203.0.113.7
  headgate replay limits.yaml access.log.1.gz access.log
  headgate import nginx nginx.conf --yaml > limits.yaml

Exit codes: 0 done; 1 a file has problems, or was not fully translated;
2 the command line is wrong, or a file cannot be opened.`;

/**
 * Runs the `headgate` command, and resolves to its exit code.
 *
 * @example
 * process.exitCode = await runCommand(['check', 'limits.yaml']);
 */
export async function runCommand(args: readonly string[], streams: Streams = process): Promise<number> {
  const terminal = new Terminal(streams);
  const linesOf = (text: string): string[] => text.trimEnd().split('\n');
  const program = new Command('headgate')
    .description('Check, explain, replay and import rate limit policies.')
    .version(VERSION)
    .option('--json', 'print JSON, also for problems in a file')
    .addHelpText('after', EXAMPLES)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (it) => terminal.print(linesOf(it)), writeErr: (it) => terminal.warn(linesOf(it)) })
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride();
  for (const add of [addCheck, addExplain, addReplay, addImport]) add(program, terminal);
  try {
    await program.parseAsync(args, { from: 'user' });
    return EXIT.ok;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badUsage;
    if (!(error instanceof Failure)) throw error;
    const { problems, options, exitCode } = error;
    if (program.opts().json && !options.besideOutput) terminal.print(jsonLines({ ok: false, problems }));
    else terminal.warn(problems.map((problem) => `error: ${describeProblem(problem)}`));
    return exitCode;
  }
}
