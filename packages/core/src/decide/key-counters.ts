import { markOf } from '../algorithms/block.js';
import { companionOf } from '../algorithms/companions.js';
import type { Amendment, Check, Verdict } from '../contract.js';
import { BOUNDLESS, type CompiledRule, type RuleCheck } from '../rules/compiled-rule.js';
import type { Period } from '../rules/window.js';
import type { Key } from '../store/memory/fingerprint.js';

interface Clock {
  now(): number;
}

/**
 * A check that reads a key's counter, and asks for nothing. Without a limit it takes the least rate, which hardly
 * refills a bucket and does not turn a sliding window into a pause.
 */
export function readingOf(rule: CompiledRule, key: Key, period: Period, limit = 0, capacity = BOUNDLESS): RuleCheck {
  const rate = limit || (rule.rate.spacesOne ? 2 : 1);
  // With room for everything only a block refuses, a dry run's too. With less, a refusal would hide the reset.
  const involvement = capacity === BOUNDLESS && limit === 0 ? 'tested' : 'counted';
  const terms = rule.terms.of(rule, involvement, rate, Math.max(1, capacity), 0, undefined, period);
  return { terms, key, ticket: 0 };
}

/** Names every counter that a key may have, as far as this process knows. The first is of the rule's usual window. */
export function bareChecks(rule: CompiledRule, key: Key, clock: Clock): RuleCheck[] {
  const { windows, usualWindow, anchor } = rule.rate;
  // The window of the key's override is then among the rule's.
  windows.named(rule.overrides.ofKey(rule, key, clock)?.plain.window);
  const periods = [...new Set([usualWindow, ...windows.all()])].flatMap((window): Period[] => {
    const period = window.periodAt(clock, undefined);
    return anchor && window.anchoredZone ? [period, { ...period, zone: window.anchoredZone }] : [period];
  });
  return periods.map((period) => readingOf(rule, key, period));
}

/** Blocks, unblocks or resets a key in these of its counters, and in the companion that speaks for all the others. */
export function amendmentsOfKey(
  checks: readonly RuleCheck[],
  action: 'block' | 'unblock' | 'reset',
  amount = 0,
): Amendment<Key>[] {
  const [first] = checks as [RuleCheck];
  const block: Check<Key> = { terms: first.terms.rule.companions[0], key: first.key, ticket: markOf(first.terms.zone) };
  const amendments = [...checks, block].map((check): Amendment<Key> => ({ action, check, amount }));
  if (action !== 'reset') return amendments;
  const windows = first.terms.rule.notifyAt ? new Set(checks.map(({ terms }) => terms.period.window)) : [];
  const notified = [...windows].map(({ notifiedTerms: terms }) => ({ terms, key: first.key, ticket: 0 }));
  return [...amendments, ...forgetOffences(...checks), ...notified.map((check) => ({ action, check }))];
}

/** For checks of one key: forgets its blocks so far, and its refusals towards the next. */
export function forgetOffences(...checks: readonly Check<Key>[]): Amendment<Key>[] {
  const byZone = new Map<string, Amendment<Key>>();
  for (const { terms: own, key } of checks) {
    for (const terms of [companionOf(own, 'offences'), companionOf(own, 'refusals')]) {
      if (terms) byZone.set(terms.zone.name, { action: 'reset', check: { terms, key, ticket: 0 } });
    }
  }
  return [...byZone.values()];
}

/** Takes back a charge that was not reserved. It has no generation, which would keep the refund out of the next window. */
export function refundOfFinal(check: Check<Key>, origin: Omit<Verdict, 'outcome'>, now: number): Amendment<Key>[] {
  const isOver = check.terms.zone.algorithm === 'fixed-window' && now >= origin.now + origin.waitMs;
  return isOver || origin.charged === 0 ? [] : [{ action: 'refund', check, amount: origin.charged, origin }];
}
