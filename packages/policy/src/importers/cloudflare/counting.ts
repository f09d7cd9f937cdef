import type { Condition, ResponseCondition } from '@headgate/core';
import type { Outcome } from '../conditions.js';
import { type Remarks, Untranslatable } from '../findings.js';
import { statusTestOf } from './comparison.js';
import { ConditionWriter } from './condition.js';
import type { Comparison, Expression } from './expression.js';
import { oneOrMany } from './text-match.js';

const STATUSES = Array.from({ length: 500 }, (_, offset) => 100 + offset);
/** The expression is written out once for each group of statuses that it tells apart. */
const MOST_GROUPS = 16;
const INSEPARABLE =
  'rules count by one test of the request and one of the response, and this does not split into those';

interface Counting {
  readonly request: Outcome;
  readonly response: ResponseCondition;
}

/** Splits a counting expression into the requests that count, and the responses. */
export function translateCounting(expression: Expression, remarks: Remarks): Counting {
  const writer = new ConditionWriter(remarks);
  const groups = statusGroups(expression)
    .map(({ statuses, known }) => ({ statuses, outcome: writer.write(expression, known) }))
    .filter(({ outcome }) => outcome !== false);
  if (new Set(groups.map(({ outcome }) => JSON.stringify(outcome))).size > 1) throw new Untranslatable(INSEPARABLE);
  const outcome = groups[0]?.outcome ?? false;
  const statuses = groups.flatMap((it) => it.statuses).sort();
  const status = statuses.length < STATUSES.length && { status: oneOrMany(withClasses(statuses)) };
  if (typeof outcome === 'boolean') return { request: outcome, response: { ...status } };
  const { responseHeader, ...request } = outcome as Condition & ResponseCondition;
  if (readsResponse(request)) throw new Untranslatable(INSEPARABLE);
  return {
    request: Object.keys(request).length === 0 || request,
    response: { ...status, ...(responseHeader && { responseHeader }) },
  };
}

export function readsResponse(condition: Condition): boolean {
  const { all = [], any = [], not } = condition;
  return 'responseHeader' in condition || [...all, ...any, ...(not ? [not] : [])].some(readsResponse);
}

function statusGroups(expression: Expression): { statuses: number[]; known: Map<Comparison, boolean> }[] {
  const tests = comparisonsIn(expression).flatMap((comparison) => {
    const passes = statusTestOf(comparison);
    return passes ? { comparison, passes } : [];
  });
  const groups = new Map<string, number[]>();
  for (const status of STATUSES) {
    const results = tests.map(({ passes }) => Number(passes(status))).join('');
    if (!groups.get(results)?.push(status)) groups.set(results, [status]);
  }
  if (groups.size > MOST_GROUPS) {
    throw new Untranslatable(`it tells more than ${MOST_GROUPS} groups of statuses apart: put them in one set`);
  }
  return [...groups].map(([results, statuses]) => ({
    statuses,
    known: new Map(tests.map(({ comparison }, place) => [comparison, results[place] === '1'])),
  }));
}

function comparisonsIn(expression: Expression): Comparison[] {
  if (expression.kind === 'comparison') return [expression];
  return expression.kind === 'not' ? comparisonsIn(expression.item) : expression.items.flatMap(comparisonsIn);
}

function withClasses(statuses: readonly number[]): (number | string)[] {
  return [1, 2, 3, 4, 5].flatMap((digit): (number | string)[] => {
    const own = statuses.filter((status) => Math.floor(status / 100) === digit);
    return own.length === 100 ? [`${digit}xx`] : own;
  });
}
