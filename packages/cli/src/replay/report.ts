import type { Rule } from '@headgate/core';
import { parseDuration, type RuleSummary } from '@headgate/core/internal';
import { describeProblem, type Problem } from '../failure.js';
import { counted, formatCount, tableLines } from '../terminal.js';
import type { Trial } from '../trial.js';
import type { ClientCount } from './client-tally.js';
import type { Unreadable } from './read-logs.js';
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
export interface Report extends Counts {
  readonly unreadable: number;
  readonly late: number;
  readonly from: string | undefined;
  readonly to: string | undefined;
  readonly rules: readonly RuleReport[];
  readonly unreadableExamples: readonly Problem[];
  readonly notes: readonly string[];
}

export function reportOf(trial: Trial, replayer: Replayer, unreadable: Unreadable, top: number): Report {
  const { outcomes, late, firstTime, lastTime } = replayer;
  const tallyOf = (id: string): RuleTally => replayer.rules.get(id) as RuleTally;
  const notes = trial.summaries.flatMap((summary, index) =>
    caveats(trial.rules[index] as Rule, summary, tallyOf(summary.id), replayer).map((it) => `${summary.id}: ${it}`),
  );
  if (late > 0) {
    const distance = `more than about ${formatCount(HELD_LINES)} lines out of order`;
    notes.push(
      `${counted(late, 'request')} came ${distance}, and counted as arriving later. Name the logs as files, not joined in a pipe`,
    );
  }
  return {
    ...outcomes,
    unreadable: unreadable.count,
    late,
    from: firstTime === undefined ? undefined : new Date(firstTime).toISOString(),
    to: firstTime === undefined ? undefined : new Date(lastTime).toISOString(),
    rules: trial.summaries.map(({ id, dryRun }) => {
      const { outcomes, clients } = tallyOf(id);
      const { size: clientCount, partial: clientsPartial } = clients;
      return { id, dryRun, ...outcomes, clientCount, clientsPartial, clients: clients.top(top) };
    }),
    unreadableExamples: unreadable.examples,
    notes: [...notes, ...trial.warnings],
  };
}

/** Where the log holds too little for a rule's figures to be taken as they are. */
function caveats(rule: Rule, summary: RuleSummary, tally: RuleTally, replayer: Replayer): string[] {
  const { requests, refused, delayed } = tally.outcomes;
  if (summary.manual) return ['it is manual, so no request of a log meets it'];
  if (requests === 0) return ['it applied to no request. The log may lack a host, header or attribute that it reads'];
  const notes: string[] = [];
  if (summary.algorithm === 'concurrency')
    notes.push('requests take no time in a replay, so none are in flight together');
  if (tally.withoutKey > 0) {
    const lacking = `${counted(tally.withoutKey, 'request')} lacked a value of its key (${summary.keySources?.join(', ')})`;
    notes.push(`${lacking} and shared a counter, so its figures may be too high`);
  }
  if (rule.cost === 'reported') notes.push('a log has no reported costs, so each request cost its reserve');
  if (typeof rule.cost === 'object' || rule.countWhen?.responseHeader || rule.resetWhen?.responseHeader) {
    notes.push('it reads a response header, which a log lacks');
  }
  if ((rule.countWhen || rule.resetWhen) && replayer.withoutStatus > 0) {
    notes.push('lines without a status were counted, whatever their response was');
  }
  const isFine = summary.algorithm.endsWith('bucket') || (parseDuration(rule.window ?? '') ?? 1000) < 1000;
  if (isFine && !replayer.hasMilliseconds && refused + delayed > 0) {
    notes.push(
      `the log has whole seconds only, so each second's requests came at once and its figures may be too high`,
    );
  }
  return notes;
}

export function reportLines(report: Report): string[] {
  const { requests, passed, delayed, refused, unreadable, from, to, rules, notes } = report;
  const share = requests > 0 ? ` (${((100 * refused) / requests).toFixed(2)}%)` : '';
  const rows = rules.map((it) => [nameOf(it), it.requests, it.passed, it.delayed, it.refused]);
  const sections = [
    [
      `${counted(requests, 'request')}${from ? ` from ${from} to ${to}` : ''}`,
      `${formatCount(passed)} passed, ${formatCount(delayed)} delayed, ${formatCount(refused)} refused${share}`,
    ],
    rows.length > 0 ? tableLines(['rule', 'requests', 'passed', 'delayed', 'refused'], rows) : [],
    ...rules.filter(({ clients }) => clients.length > 0).map(clientLines),
    unreadable > 0
      ? [counted(unreadable, 'unreadable line'), ...report.unreadableExamples.map((it) => `  ${describeProblem(it)}`)]
      : [],
    notes.map((note) => `Note: ${note}.`),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).slice(1);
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
