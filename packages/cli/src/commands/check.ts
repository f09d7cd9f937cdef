import type { Command } from 'commander';
import { Source } from '../input/source.js';
import { counted, jsonLines, type Terminal, tableLines } from '../terminal.js';
import { Trial, type TrialOptions } from '../trial.js';
import { documentOption, type OutputOptions, POLICY_HELP } from './options.js';

export function addCheck(program: Command, terminal: Terminal): void {
  program
    .command('check')
    .description('validate a policy and list its rules')
    .argument('<policy>', POLICY_HELP)
    .addOption(documentOption())
    .action(async (policy: string, _own, command: Command) => {
      const options = command.optsWithGlobals<TrialOptions & OutputOptions>();
      const source = new Source(policy, terminal.streams.stdin);
      const trial = await Trial.open(source, options);
      const rules = trial.summaries.map(({ id, algorithm, description, keySources = [], dryRun, manual }) => {
        return { id, algorithm, description, key: keySources, dryRun, manual };
      });
      const notes = trial.rules.flatMap(({ id }, index) =>
        id === undefined ? `rules[${index}] has no id, which a limiter that is given a store requires` : [],
      );
      if (options.json) return terminal.print(jsonLines({ ok: true, rules, notes }));
      const rows = rules.map(({ id, algorithm, description, key, dryRun, manual }) => [
        `${id}${dryRun ? ' (dry run)' : ''}${manual ? ' (manual)' : ''}`,
        description,
        algorithm,
        key.join(', ') || 'one for all',
      ]);
      terminal.print([
        `${source.name} is valid: ${counted(rules.length, 'rule')}`,
        ...(rows.length > 0 ? ['', ...tableLines(['rule', 'limit', 'algorithm', 'key'], rows)] : []),
        ...notes.map((note) => `Note: ${note}.`),
      ]);
    });
}
