import type { EnforcedRule, PlainRule } from '../src/api/wire.js';
import { isAdaptive } from '../src/documents/algorithms.js';
import { formatValue, formatWindow } from './format.js';

type Fields = Readonly<Record<string, unknown>>;

/** What a rule in code has in place of a function or a value that is not shown. */
const WITHHELD = '…';
const LONGEST_CONDITION = 80;

/** A setting that depends on the request: looked up `by` a source, or read `from` an attribute. */
export interface Chosen {
  readonly by?: string;
  readonly from?: string;
  readonly values?: Fields;
  readonly default: unknown;
}

export function isChosen(setting: unknown): setting is Chosen {
  return typeof setting === 'object' && setting !== null;
}

/** A rule in a few phrases. `plain` is missing for the rules of the code and the routes, which have an outline. */
export function describeRule(enforced: EnforcedRule, plain?: PlainRule): string[] {
  const { algorithm, keyAlternatives, outline } = enforced;
  const rule: Fields = plain ?? outline ?? {};
  const parts = keyAlternatives?.map((sources) => sources.join(', else '));
  const counters = parts?.length === 0 ? 'one counter for all' : `by ${parts?.join(' + ') ?? 'a function'}`;
  const phrases = [
    describeRate(enforced, rule),
    rule.anchor && `starting at ${rule.anchor === 'first-request' ? 'the first request' : rule.anchor}`,
    rule.timeZone && `${rule.timeZone} time`,
    !isAdaptive(enforced) && counters,
    rule.match && describeCondition(rule.match),
    rule.skip && `except ${describeCondition(rule.skip)}`,
    rule.countMatch && `counts ${describeCondition(rule.countMatch)}`,
    rule.countWhen && `counts only responses with ${describeResponse(rule.countWhen)}`,
    rule.resetWhen && `cleared by ${describeResponse(rule.resetWhen)}`,
    String(rule.countRefused) === 'true' && 'counts refusals too',
    rule.cost !== undefined && describeCost(rule.cost),
    rule.blockFor && `blocks for ${[rule.blockFor].flat().join(', then ')}`,
    Number(rule.blockAfter) > 1 && `after ${rule.blockAfter} refusals`,
    ...(rule.queue || isAdaptive(enforced) ? describeQueue((rule.queue ?? {}) as Fields) : []),
    algorithm.replace('-', ' '),
  ];
  return phrases.filter((it) => typeof it === 'string');
}

function describeRate({ algorithm, limit, window }: EnforcedRule, rule: Fields): string {
  if (algorithm === 'adaptive') return 'finds its own limit, and sheds what the process cannot bear';
  const amount = limit === 'variable' ? describeChosen('limit', rule.limit) : String(limit);
  if (algorithm === 'concurrency') return `${amount} at once`;
  if (window === undefined) return limit === 0 ? 'refuses all' : amount;
  return `${amount} ${formatWindow(window === 'variable' ? describeChosen('window', rule.window) : window)}`;
}

function describeQueue({ timeout, fairBy, priority, size }: Fields): unknown[] {
  const sources = [fairBy ?? 'ip'].flat().map((part) => {
    if (typeof part === 'object') return [(part as Fields).first].flat().join(', else ');
    return part === WITHHELD ? 'a function' : part;
  });
  return [
    timeout && `requests wait up to ${timeout} for a turn`,
    sources.length > 0 ? `turns shared by ${sources.join(' + ')}` : 'one line for all',
    priority !== undefined && describePriority(priority),
    size && `at most ${size} waiting in a process`,
  ];
}

function describePriority(priority: unknown): string {
  if (!isChosen(priority)) return `priority ${priority}`;
  const text = describeChosen('priority', priority);
  if (priority.from) return `priority from ${text}`;
  return `priority by ${priority.by}${text.startsWith('(') ? ` ${text}` : ''}`;
}

function describeChosen(noun: string, setting: unknown): string {
  if (!isChosen(setting)) return `a varying ${noun}`;
  if (setting.from) return `${setting.from} (else ${setting.default})`;
  const rows = typeof setting.values === 'object' ? Object.entries(setting.values) : undefined;
  if (!rows || rows.length > 3) return `a ${noun} by ${setting.by}`;
  const table = [...rows.map(([value, amount]) => `${value} ${amount}`), `others ${setting.default}`].join(', ');
  return noun === 'limit' ? table : `(${table})`;
}

function describeCost(cost: unknown): string {
  if (cost === 'reported') return 'cost reported by the app';
  if (isChosen(cost) && 'responseHeader' in cost) return 'cost from a response header';
  return `costs ${isChosen(cost) || cost === WITHHELD ? describeChosen('cost', cost) : cost}`;
}

function describeResponse(condition: unknown): string {
  const { status, responseHeader } = condition as Fields;
  const parts = [status && `status ${[status].flat().join(', ')}`, responseHeader && 'a certain header'];
  return parts.filter(Boolean).join(' and ');
}

function describeCondition(condition: unknown): string {
  const text = wordsOf(condition);
  return text.length > LONGEST_CONDITION ? `${text.slice(0, LONGEST_CONDITION - 1)}…` : text;
}

function wordsOf(condition: unknown): string {
  if (condition === WITHHELD) return 'what a function chooses';
  const { method, path, not, ...rest } = condition as Fields;
  const list = (values: unknown): string =>
    [values]
      .flat()
      .map((it) => (typeof it === 'string' ? it : formatValue(it)))
      .join(', ');
  const others = Object.entries(rest).map(([name, it]) =>
    it === WITHHELD ? `for some ${name}` : `${name} ${formatValue(it)}`,
  );
  return [...[method, path].filter(Boolean).map(list), ...(not ? [`not (${wordsOf(not)})`] : []), ...others].join(' ');
}
