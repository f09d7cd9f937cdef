import type { Rule } from '@headgate/core';
import { parseDuration, type RuleSummary } from '@headgate/core/internal';
import { describeProblem } from '../failure.js';
import { counted, formatCount, tableLines } from '../terminal.js';
import { isAdaptive, type Trial } from '../trial.js';
import type { ClientCount } from './client-tally.js';
import type { Findings } from './findings.js';
import { MOST_IN_FLIGHT } from './in-flight.js';
import type { Outcomes, Replayer, RuleTally } from './replayer.js';
import { HELD_LINES } from './time-order.js';

type Counts = Omit<Outcomes, 'add'>;

interface RuleReport extends Counts {
  readonly id: string;
  readonly dryRun: boolean;
  /** Pairs of an address and a key that were refused or delayed. */
  readonly clientCount: number;
  readonly clientsPartial: boolean;
  readonly clients: readonly ClientCount[];
}

/** What `--json` prints. */
interface Report extends Counts, Omit<Findings, 'problems'> {
  readonly late: number;
  readonly from: string | undefined;
  readonly to: string | undefined;
  readonly rules: readonly RuleReport[];
  /** The ids of the adaptive rules, which are in no count. */
  readonly notJudged: readonly string[];
}

export function reportOf(trial: Trial, replayer: Replayer, findings: Findings, top: number): Report {
  const { outcomes, late, firstTime, lastTime } = replayer;
  const tallyOf = (id: string): RuleTally => replayer.rules.get(id) as RuleTally;
  const notes = trial.summaries.flatMap((summary, index) =>
    caveats(trial.rules[index] as Rule, summary, tallyOf(summary.id), replayer).map((it) => `${summary.id}: ${it}`),
  );
  if (late > 0) {
    const distance = `more than about ${formatCount(HELD_LINES)} lines out of order`;
    notes.push(
      `${counted(late, 'request')} came ${distance}, and counted as arriving later. Very slow requests do that, and so do logs that are joined in a pipe: name those as files`,
    );
  }
  if (replayer.withoutStatus < outcomes.requests && replayer.withoutStatus > outcomes.requests / 4) {
    const twice = 'If the app logs a request both as it arrives and as it ends, it counts twice';
    notes.push(`${counted(replayer.withoutStatus, 'request')} had no status, unlike the rest. ${twice}`);
  }
  if (replayer.inFlight.cutShort > 0) {
    const crowd = `more than ${formatCount(MOST_IN_FLIGHT)} requests were in flight`;
    notes.push(`${crowd}, so ${formatCount(replayer.inFlight.cutShort)} gave up their slots early`);
  }
  return {
    ...outcomes,
    formats: findings.formats,
    unreadable: findings.unreadable,
    skipped: findings.skipped,
    late,
    from: firstTime === undefined ? undefined : new Date(firstTime).toISOString(),
    to: firstTime === undefined ? undefined : new Date(lastTime).toISOString(),
    rules: trial.summaries
      .filter((it) => !isAdaptive(it))
      .map(({ id, dryRun }) => {
        const { outcomes, clients } = tallyOf(id);
        const { size: clientCount, partial: clientsPartial } = clients;
        return { id, dryRun, ...outcomes, clientCount, clientsPartial, clients: clients.top(top) };
      }),
    notJudged: trial.summaries.filter(isAdaptive).map(({ id }) => id),
    unreadableExamples: findings.unreadableExamples,
    notes: [...findings.notes, ...notes, ...trial.badValues.values(), ...trial.warnings],
  };
}

/** Where the log holds too little for a rule's figures to be taken as they are. */
function caveats(rule: Rule, summary: RuleSummary, tally: RuleTally, replayer: Replayer): string[] {
  const { requests, refused, delayed } = tally.outcomes;
  if (isAdaptive(summary)) {
    return ['it is adaptive, and a log does not show what a process can bear, so it is left out of all counts'];
  }
  if (summary.manual) return ['it is manual, so no request of a log meets it'];
  if (requests === 0 && replayer.hasMetBadValue(summary.id)) return [];
  if (requests === 0) return ['it applied to no request. The log may lack a host, header or attribute that it reads'];
  const notes = [...queueCaveats(rule, tally.outcomes), ...replayer.absentSources.notesOn(rule)];
  if (summary.algorithm === 'concurrency' && tally.withoutDuration === requests) {
    const advice = 'If the log has one, name it as $request_time in --log-format';
    notes.push(`requests take no time without a logged duration, so none are in flight together. ${advice}`);
  } else if (summary.algorithm === 'concurrency' && tally.withoutDuration > 0) {
    notes.push(`${counted(tally.withoutDuration, 'request')} had no duration, so its figures may be too low`);
  }
  if (tally.withoutKey > 0) {
    const lacking = `${counted(tally.withoutKey, 'request')} lacked a value of its key (${summary.keySources?.join(', ')})`;
    const shared = (summary.keySources?.length ?? 1) > 1 ? 'were counted by the rest of it' : 'shared a counter';
    notes.push(`${lacking} and ${shared}, so its figures may be too high`);
  }
  if (rule.cost === 'reported') notes.push('a log has no reported costs, so each request cost its reserve');
  const costsByHeader = typeof rule.cost === 'object' && 'responseHeader' in rule.cost;
  if (costsByHeader || rule.countWhen?.responseHeader || rule.resetWhen?.responseHeader) {
    notes.push('it reads a response header, which a log lacks');
  }
  if ((rule.countWhen || rule.resetWhen) && replayer.withoutStatus > 0) {
    notes.push('lines without a status were counted, whatever their response was');
  }
  const window = typeof rule.window === 'object' ? rule.window.default : rule.window;
  const isFine = /bucket|concurrency/.test(summary.algorithm) || (parseDuration(window ?? '') ?? 1000) < 1000;
  if (isFine && !replayer.hasMilliseconds && refused + delayed > 0) {
    notes.push(
      `the log has whole seconds only, so each second's requests came at once and its figures may be too high`,
    );
  }
  return notes;
}

function queueCaveats({ queue, blockFor, countRefused }: Rule, { refused, mayWait }: Counts): string[] {
  if (mayWait === 0) return [];
  const share = `${formatCount(mayWait)} of its ${counted(refused, 'refusal')}`;
  const notes = [
    `a replay makes nobody wait, so ${share} would have been a wait of up to ${queue?.timeout} in its queue. It cannot tell which of those would have had their turn, ahead of requests that passed here`,
  ];
  if (blockFor) notes.push('waiting starts no block, but those refusals did, so its figures may be too high');
  if (String(countRefused) === 'true') {
    notes.push('waiting is not counted, but those refusals were, so its figures may be too high');
  }
  return notes;
}

export function reportLines(report: Report): string[] {
  const { requests, passed, delayed, refused, mayWait, unreadable, from, to, rules, notes } = report;
  const share = requests > 0 ? ` (${((100 * refused) / requests).toFixed(2)}%)` : '';
  const waiters = mayWait > 0 ? `, of which ${formatCount(mayWait)} would wait in a queue and might pass` : '';
  const hasWaiters = rules.some((it) => it.mayWait > 0);
  const header = ['rule', 'requests', 'passed', 'delayed', 'refused', ...(hasWaiters ? ['of which may wait'] : [])];
  const rows = rules.map((it) =>
    [nameOf(it), it.requests, it.passed, it.delayed, it.refused, it.mayWait].slice(0, header.length),
  );
  const sections = [
    [
      `${counted(requests, 'request')}${from ? ` from ${from} to ${to}` : ''}`,
      `${formatCount(passed)} passed, ${formatCount(delayed)} delayed, ${formatCount(refused)} refused${share}${waiters}`,
      ...formatLines(report),
    ],
    rows.length > 0 ? tableLines(header, rows) : [],
    ...rules.filter(({ clients }) => clients.length > 0).map(clientLines),
    unreadable > 0
      ? [counted(unreadable, 'unreadable line'), ...report.unreadableExamples.map((it) => `  ${describeProblem(it)}`)]
      : [],
    notes.map((note) => `Note: ${note}.`),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).slice(1);
}

function formatLines({ formats, skipped }: Report): string[] {
  const lines = formats.map(
    ({ name, requests }) => `Log format: ${name}${formats.length > 1 ? ` (${counted(requests, 'request')})` : ''}`,
  );
  return skipped > 0 ? [...lines, `${counted(skipped, 'other line')} skipped`] : lines;
}

function nameOf({ id, dryRun }: RuleReport): string {
  return dryRun ? `${id} (dry run)` : id;
}

function clientLines(rule: RuleReport): string[] {
  const { clients, clientCount, clientsPartial, longestDelayMs } = rule;
  const total = `${clientsPartial ? 'at least ' : ''}${counted(clientCount, 'client')}`;
  const delay = longestDelayMs > 0 ? `, for up to ${formatCount(longestDelayMs)} ms` : '';
  const rows = clients.map(({ client = '-', refused, delayed, key }) => [client, refused, delayed, key]);
  return [
    `${nameOf(rule)} holds back ${total}${delay}`,
    ...tableLines(['client', 'refused', 'delayed', 'key'], rows).map((line) => `  ${line}`),
  ];
}
