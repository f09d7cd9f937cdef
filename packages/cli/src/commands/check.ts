import type { Rule } from '@headgate/core';
import type { Command } from 'commander';
import { Source } from '../input/source.js';
import { counted, jsonLines, type Terminal, tableLines } from '../terminal.js';
import { isAdaptive, Trial, type TrialOptions } from '../trial.js';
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
      const rules = trial.summaries.map((summary, index) => {
        const { id, algorithm, description, keySources = [], dryRun, manual } = summary;
        const queue = trial.rules[index]?.queue ?? (isAdaptive(summary) ? {} : undefined);
        return { id, algorithm, description, key: keySources, dryRun, manual, queue };
      });
      const notes = trial.rules.flatMap(({ id }, index) =>
        id === undefined ? `rules[${index}] has no id, which a limiter that is given a store requires` : [],
      );
      if (options.json) return terminal.print(jsonLines({ ok: true, rules, notes }));
      const hasQueues = rules.some(({ queue }) => queue);
      const header = ['rule', 'limit', 'algorithm', 'key', ...(hasQueues ? ['queue'] : [])];
      const rows = rules.map(({ id, algorithm, description, key, dryRun, manual, queue }) => [
        `${id}${dryRun ? ' (dry run)' : ''}${manual ? ' (manual)' : ''}`,
        description,
        algorithm,
        algorithm === 'adaptive' ? '-' : key.join(', ') || 'one for all',
        ...(hasQueues ? [queue ? describeQueue(queue) : '-'] : []),
      ]);
      terminal.print([
        `${source.name} is valid: ${counted(rules.length, 'rule')}`,
        ...(rows.length > 0 ? ['', ...tableLines(header, rows)] : []),
        ...notes.map((note) => `Note: ${note}.`),
      ]);
    });
}

function describeQueue({ timeout, fairBy = 'ip', priority, size }: NonNullable<Rule['queue']>): string {
  const sources = [fairBy].flat().map((part) => (typeof part === 'object' ? part.first.join(' or ') : part));
  const rank = typeof priority === 'object' ? `by ${'from' in priority ? priority.from : priority.by}` : priority;
  const phrases = [
    timeout !== undefined && `up to ${timeout}`,
    sources.length > 0 ? `fair by ${sources.join(' + ')}` : 'one line for all',
    rank !== undefined && `priority ${rank}`,
    size !== undefined && `size ${size}`,
  ];
  return phrases.filter(Boolean).join(', ');
}
