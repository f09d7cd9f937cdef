import { ConfigError } from '@headgate/core';
import { fromCosec, parsePolicy } from '@headgate/policy';
import { Argument, type Command } from 'commander';
import { stringify } from 'yaml';
import { blaming, describeProblem, EXIT, Failure, type Problem } from '../failure.js';
import { Source } from '../input/source.js';
import { importNginx, type Translation } from '../nginx/import-nginx.js';
import { counted, jsonLines, type Terminal } from '../terminal.js';
import type { OutputOptions } from './options.js';

const COSEC_MANNER = `for CoSec's manner, give the limiter combine: 'in-order' and headers: 'draft-6', and mount it after authorization`;

export function addImport(program: Command, terminal: Terminal): void {
  program
    .command('import')
    .description('print the policy for an nginx configuration or a CoSec document')
    .addArgument(new Argument('<format>', 'what the file is').choices(['nginx', 'cosec']))
    .argument('<file>', 'the file, or - for the standard input')
    .option('--yaml', 'print the policy as YAML instead of JSON')
    .action(async (format: string, file: string, _own, command: Command) => {
      const { json, yaml } = command.optsWithGlobals<OutputOptions & { yaml?: boolean }>();
      const source = new Source(file, terminal.streams.stdin);
      const translation = await (format === 'nginx' ? importNginx : importCosec)(source);
      const { rules, notes } = translation;
      const policy = { version: 1, rules };
      const lines = yaml ? yamlLines(policy) : jsonLines(policy);
      const untranslated = [...translation.untranslated, ...loadProblems(lines)];
      terminal.print(lines);
      if (json) terminal.warn(jsonLines({ untranslated, notes }));
      else {
        terminal.warn(notes.map((note) => `Note: ${describeProblem(note)}`));
        terminal.warn(untranslated.map((problem) => `Not translated: ${describeProblem(problem)}`));
      }
      if (untranslated.length === 0) return;
      const message = `the policy lacks ${counted(untranslated.length, 'part')} of its source, so it may be looser`;
      throw new Failure(EXIT.badContent, json ? [] : [{ message }], { besideOutput: true });
    });
}

async function importCosec(source: Source): Promise<Translation> {
  const bytes = await source.bytes();
  const { rules } = blaming(source.name, () => fromCosec(bytes));
  const message = rules.length > 0 ? COSEC_MANNER : 'it has no rateLimits';
  return { rules, untranslated: [], notes: [{ file: source.name, message }] };
}

/** A long list of addresses can make a policy larger than a file may be. */
function loadProblems(lines: readonly string[]): Problem[] {
  try {
    parsePolicy(lines.join('\n'));
    return [];
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return error.problems.map(({ message }) => ({ message: `the policy would not load, since ${message}` }));
  }
}

/** Text beyond ASCII is written as JSON writes it, which YAML reads too, so that printing cannot change it. */
function yamlLines(policy: object): string[] {
  const escapedText = {
    tag: 'tag:yaml.org,2002:str',
    default: true,
    identify: (value: unknown) => typeof value === 'string' && /[^ -~]/.test(value),
    resolve: (text: string) => text,
    stringify: ({ value }: { value: unknown }) => jsonLines(value).join(''),
  };
  const options = { aliasDuplicateObjects: false, lineWidth: 0 };
  return stringify(policy, { ...options, customTags: (tags) => [escapedText, ...tags] })
    .trimEnd()
    .split('\n');
}
