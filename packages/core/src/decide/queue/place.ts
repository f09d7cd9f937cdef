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
  const read = (lookups: Lookup[]): Place => readPlace(rule, view, cost, lookups);
  const conclude = (): Place => {
    const failed: Lookup[] = [];
    const place = read(failed);
    for (const { error } of failed) host.reporter.failed('lookup', rule, 'default', error as Error);
    return place;
  };
  const met: Lookup[] = [];
  const place = read(met);
  if (!met.some(isPending)) return met.length === 0 ? place : conclude();
  return afterLookups(host.lookupDeadlines, (pending) => {
    const lookups: Lookup[] = [];
    read(lookups);
    pending.push(...lookups.filter(isPending));
  }).then(conclude);
}

const isPending = ({ state }: Lookup): boolean => state === 'pending';

/** Adds to `lookups` those that have no value. */
export function readPlace(rule: CompiledRule, view: RequestView, cost: number | undefined, lookups: Lookup[]): Place {
  const { priority, fairBy, readsParams } = rule.queue as Queueing;
  const found = readsParams && rule.applies ? holdsUnderAnyReading(rule.applies, view) : undefined;
  const match = found instanceof Match ? found : UNDER_CLEANED_PATH;
  const known = <Value>(value: Value | Lookup): Value | undefined =>
    value instanceof Lookup ? void lookups.push(value) : value;
  return {
    priority: known(priority.read(view, match)) ?? priority.fallback ?? 0,
    client: known(fairBy.read(view, match, rule.id))?.toString() ?? MISSING_VALUE,
    cost: cost ?? known((rule.pricing.reserve ?? rule.pricing.cost)?.read(view, match)) ?? 1,
  };
}
