import { isIP } from 'node:net';
import { typedUrl } from '@headgate/policy/internal';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { Source } from '../input/source.js';
import { parseTime } from '../logs/time.js';
import { jsonLines, type Terminal, tableLines } from '../terminal.js';
import { isAdaptive, Trial, type TrialOptions } from '../trial.js';
import { addTrialOptions, type OutputOptions, POLICY_HELP } from './options.js';

const UNDER_LOAD = 'it would pass while the process keeps up. Under overload it would wait, and might be shed';

interface ExplainOptions extends TrialOptions, OutputOptions {
  readonly ip: string;
  readonly method: string;
  readonly url: string;
  readonly path?: string;
  readonly action?: string;
  readonly at?: number;
}

export function addExplain(program: Command, terminal: Terminal): void {
  const command = program
    .command('explain')
    .description('say which rules a request meets, and why the others pass it by')
    .argument('<policy>', POLICY_HELP)
    .option('--ip <address>', `the socket's peer`, readAddress, '203.0.113.1')
    .option('-X, --method <method>', 'the HTTP method', 'GET')
    .option('--url <target>', 'a path with its query, or a whole URL', '/')
    .addOption(new Option('--path <target>', 'another name for --url').conflicts('url'))
    .option('--action <name>', 'an action, such as order:cancel')
    .option('--at <time>', 'when the request comes, in ISO 8601 (now by default)', readTime);
  addTrialOptions(command).action(async (policy: string) => {
    const options = command.optsWithGlobals<ExplainOptions>();
    const { ip, method, path, url, action, at } = options;
    const trial = await Trial.open(new Source(policy, terminal.streams.stdin), options);
    trial.now = at ?? trial.now;
    const request = trial.complete({ ip, method, url: typedUrl(path ?? url), action });
    const adaptive = new Set(trial.summaries.filter(isAdaptive).map(({ id }) => id));
    // The limiter's own reason is about this command's process, which is idle.
    const rules = (await trial.limiter.explain(request)).map((it) =>
      adaptive.has(it.ruleId) && it.outcome === 'passed'
        ? { ...it, reason: UNDER_LOAD + (it.dryRun ? ' (dry run)' : '') }
        : it,
    );
    const { allowed, outcome, status, ruleId } = trial.limiter.checkSync(request);
    const notes = trial.badValues.size > 0 ? [...trial.badValues.values()] : undefined;
    if (options.json) return terminal.print(jsonLines({ allowed, outcome, status, ruleId, rules, notes }));
    const verdict = allowed ? 'would pass' : `would be refused by ${ruleId}, with status ${status}`;
    const rows = rules.map(({ ruleId, applies, key = '-', reason }) => [ruleId, applies ? 'yes' : 'no', key, reason]);
    terminal.print([
      `${method.toUpperCase()} ${path ?? url} from ${ip}, as a first request, ${verdict}`,
      ...(rows.length > 0 ? ['', ...tableLines(['rule', 'applies', 'key', 'reason'], rows)] : []),
      ...(notes ? ['', ...notes.map((note) => `Note: ${note}.`)] : []),
    ]);
  });
}

function readAddress(text: string): string {
  if (text === 'unix' || isIP(text) !== 0) return text;
  throw new InvalidArgumentError('Give an IPv4 or IPv6 address, or unix.');
}

function readTime(text: string): number {
  const time = parseTime(text) ?? parseTime(`${text}T00:00Z`);
  if (time === undefined) throw new InvalidArgumentError('Give a time such as 2027-01-31T22:00:00Z.');
  return time;
}
