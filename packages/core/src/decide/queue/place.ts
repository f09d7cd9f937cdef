import { andThen } from '../../async/answer.js';
import type { Answer } from '../../contract.js';
import type { Reporter } from '../../reporting/reporter.js';
import { Lookup } from '../../request/lookup.js';
import type { RequestView } from '../../request/view.js';
import type { CompiledRule } from '../../rules/compiled-rule.js';
import { Match, UNDER_CLEANED_PATH } from '../../rules/conditions/match.js';
import { holdsUnderAnyReading } from '../../rules/conditions/test.js';
import { MISSING_VALUE } from '../../rules/keys/key-text.js';
import type { Queueing } from '../../rules/queueing.js';
import type { Deadlines } from '../../store/deadline.js';
import { afterLookups } from '../lookup-wait.js';
import type { Place } from './fair-order.js';

interface Host {
  readonly lookupDeadlines: Deadlines;
  readonly reporter: Reporter;
}

/** A request's place in a rule's queue. A lookup that fails decides only the order, so the default stands in for it. */
export function placeOf(host: Host, rule: CompiledRule, view: RequestView, cost: number | undefined): Answer<Place> {
  const read = (pending: Lookup[]): [Place, Lookup[]] => {
    const failed: Lookup[] = [];
    return [readPlace(rule, view, cost, failed, pending), failed];
  };
  const pending: Lookup[] = [];
  const atOnce = read(pending);
  return andThen(pending.length > 0 ? afterLookups(host.lookupDeadlines, read) : atOnce, ([place, failed]) => {
    for (const { error } of failed) host.reporter.failed('lookup', rule, 'default', error as Error);
    return place;
  });
}

/** The lookups that have no value go to `failed` or `pending`. */
export function readPlace(
  rule: CompiledRule,
  view: RequestView,
  cost: number | undefined,
  failed: Lookup[],
  pending: Lookup[] = [],
): Place {
  const { priority, fairBy, readsParams } = rule.queue as Queueing;
  const found = readsParams && rule.applies ? holdsUnderAnyReading(rule.applies, view) : undefined;
  const match = found instanceof Match ? found : UNDER_CLEANED_PATH;
  const known = <Value>(value: Value | Lookup): Value | undefined =>
    value instanceof Lookup ? void (value.state === 'pending' ? pending : failed).push(value) : value;
  return {
    priority: known(priority.read(view, match)) ?? priority.fallback ?? 0,
    client: known(fairBy.read(view, match, rule.id))?.toString() ?? MISSING_VALUE,
    cost: cost ?? known((rule.pricing.reserve ?? rule.pricing.cost)?.read(view, match)) ?? 1,
  };
}
