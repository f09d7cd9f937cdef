import { ConfigError } from '@headgate/core';
import { fromCloudflare, fromCosec, parsePolicy } from '@headgate/policy';
import { type Finding, fromNginx, NginxError, type NginxOptions, type Translation } from '@headgate/policy/internal';
import { Argument, type Command } from 'commander';
import { stringify } from 'yaml';
import { blaming, describeProblem, EXIT, Failure, type Problem } from '../failure.js';
import { nginxFiles } from '../input/nginx-files.js';
import { Source } from '../input/source.js';
import { counted, jsonLines, type Terminal } from '../terminal.js';
import type { OutputOptions } from './options.js';

const COSEC_MANNER = `for CoSec's manner, give the limiter combine: 'in-order' and headers: 'draft-6', and mount it after authorization`;

interface ImportOptions extends OutputOptions {
  readonly yaml?: boolean;
  readonly server?: string[];
  readonly appPaths?: boolean;
}

export function addImport(program: Command, terminal: Terminal): void {
  program
    .command('import')
    .description('print the policy for an nginx configuration, Cloudflare rules or a CoSec document')
    .addArgument(new Argument('<format>', 'what the file is').choices(['nginx', 'cosec', 'cloudflare']))
    .argument('<file>', 'the file, or - for the standard input')
    .argument('[more...]', 'for nginx: further files; any of them may be a folder')
    .option('--yaml', 'print the policy as YAML instead of JSON')
    .optionsGroup('For nginx:')
    .option('--server <name>', 'only the servers with this name, port or NAME:PORT; may be repeated', collect)
    .option('--app-paths', 'write paths as the app gets them, after proxy_pass and rewrite')
    .action(async (format: string, file: string, more: string[], _own, command: Command) => {
      const { json, yaml, server, appPaths } = command.optsWithGlobals<ImportOptions>();
      if (format !== 'nginx' && (more.length > 0 || server || appPaths)) {
        throw new Failure(EXIT.badUsage, [{ message: 'several files, --server and --app-paths are for nginx only' }]);
      }
      const open = (name: string): Source => new Source(name, terminal.streams.stdin);
      const source = open(file);
      const translation = await (format === 'nginx'
        ? importNginx([source, ...more.map(open)], { servers: server, appPaths })
        : importDocument(source, format === 'cloudflare' ? fromCloudflare : translateCosec));
      const shown = (findings: Finding[]): Problem[] => findings.map((it) => problemOf(it, source.name));
      const notes = shown(translation.notes);
      const policy = { version: 1, rules: translation.rules };
      const lines = yaml ? yamlLines(policy) : jsonLines(policy);
      const untranslated = [...shown(translation.untranslated), ...loadProblems(lines)];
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

function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

async function importNginx(sources: readonly Source[], options: NginxOptions): Promise<Translation> {
  try {
    return await fromNginx(nginxFiles(sources), options);
  } catch (error) {
    if (!(error instanceof NginxError)) throw error;
    const { finding } = error;
    throw new Failure(finding.file ? EXIT.badContent : EXIT.badUsage, [problemOf(finding)]);
  }
}

async function importDocument(source: Source, translate: (bytes: Uint8Array) => Translation): Promise<Translation> {
  const bytes = await source.bytes();
  return blaming(source.name, () => translate(bytes));
}

function translateCosec(bytes: Uint8Array): Translation {
  const { rules } = fromCosec(bytes);
  const message = rules.length > 0 ? COSEC_MANNER : 'it has no rateLimits';
  return { rules, untranslated: [], notes: [{ path: '', message }] };
}

function problemOf({ file, line, path, message }: Finding, given?: string): Problem {
  return { file: file ?? given, line, path: path || undefined, message };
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
