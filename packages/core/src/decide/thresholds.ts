import { ANCHOR_SLACK_MS } from '../algorithms/anchor.js';
import { windowEndAt } from '../algorithms/fixed-window.js';
import { andThen } from '../async/and-then.js';
import type { Answer, Check, Verdict } from '../contract.js';
import type { ThresholdEvent } from '../reporting/events.js';
import type { RuleCheck, RuleTerms } from '../rules/compiled-rule.js';
import { isDigest, type KeyReader } from '../rules/keys/key.js';
import { keyValue } from '../rules/keys/spelling.js';
import { sideTerms } from '../rules/window.js';

// The store keeps the highest share that has been announced in a key's period, and is asked for it with each charge.
// Whoever finds a higher share reached claims it there, and announces it. So a share is not missed when the reply to
// its charge is lost, or when a lower limit puts the key past it.

/** A share as it is stored: in billionths. */
const storedShare = (fraction: number): number => Math.max(1, Math.round(fraction * 1e9));

interface Subject {
  /** The key's raw values. */
  readonly values: readonly unknown[];
  /** False if a caller left out what the limit is read from. The `default` then says little about what was reached. */
  readonly knowsLimit: boolean;
}

/** A count, just after a charge of 0 or more. */
export interface Count {
  readonly charged: number;
  readonly used: number;
  readonly endsAt: number;
}

export interface Announcer {
  /** Undefined if the store fails. */
  claim(check: Check): Answer<Verdict | undefined>;
  emit(event: ThresholdEvent): void;
}

/** The check of a rule with `notifyAt`. The key's raw values are private, so that they reach no store. */
export class NotifyingCheck implements RuleCheck {
  readonly #subject: Subject;

  constructor(
    readonly terms: RuleTerms,
    readonly key: string,
    readonly ticket: number,
    subject: Subject,
  ) {
    this.#subject = subject;
  }

  /** Reads what has been announced. */
  get notified(): Check {
    return { terms: this.terms.period.window.notifiedTerms, key: this.key, ticket: 0 };
  }

  withTerms(terms: RuleTerms): NotifyingCheck {
    return new NotifyingCheck(terms, this.key, this.ticket, this.#subject);
  }

  /** `notified` is what the store had for `this.notified` at the charge. */
  announce(count: Count, notified: Omit<Count, 'charged'>, announcer: Announcer): Answer<void> {
    const { rule, limit, isUnlimited } = this.terms;
    if (isUnlimited) return;
    // A quotient is rounded as the fraction was, where 0.07 * 100 would be above 7.
    const reached = rule.notifyAt?.filter((fraction) => count.used / limit >= fraction) ?? [];
    if (reached.length === 0) return;
    const crossed = reached.filter((fraction) => (count.used - count.charged) / limit < fraction);
    const announced = notified.endsAt >= count.endsAt ? notified.used : 0;
    const emit = (fractions: number[]): void => {
      const { key } = this;
      for (const fraction of fractions) {
        const [resetsAt, values] = [new Date(count.endsAt), [...this.#subject.values]];
        announcer.emit({ ruleId: rule.id, fraction, used: count.used, limit, resetsAt, key, values });
      }
    };
    // The key has been back under these, and nobody else will take them for missed.
    emit(crossed.filter((fraction) => storedShare(fraction) <= announced));
    return andThen(this.claim(this.#subject.knowsLimit ? reached : crossed, announced, count, announcer), emit);
  }

  /** Gives the shares that are this caller's to announce. */
  private claim(fractions: number[], announced: number, count: Count, announcer: Announcer): Answer<number[]> {
    const { endsAt, charged } = count;
    const open = fractions.filter((fraction) => storedShare(fraction) > announced);
    if (open.length === 0) return open;
    const highest = storedShare(open.at(-1) as number);
    const { name, tenant } = this.notified.terms.zone;
    // An anchor may put the period's end off a little, or start a new period before it.
    const period =
      this.terms.zone.windowMs > 0
        ? sideTerms(name, tenant, endsAt)
        : { ...sideTerms(name, tenant, endsAt + ANCHOR_SLACK_MS), anchor: endsAt, renewsBefore: endsAt };
    const terms = {
      ...period,
      ...{ limit: highest, capacity: highest, need: highest - announced, charge: highest - announced },
      role: 'enforced' as const,
    };
    return andThen(announcer.claim({ terms, key: this.key, ticket: 0 }), (verdict) => {
      if (verdict?.outcome === 'limited') return this.claim(open, verdict.used, count, announcer);
      // If the store fails, twice is better than never, but not once for each refusal of a flood.
      return verdict || charged > 0 ? open : [];
    });
  }
}

/** The same counter under other terms. A notifying check stays one. */
export function withTerms(check: RuleCheck, terms: RuleTerms): RuleCheck {
  return check instanceof NotifyingCheck ? check.withTerms(terms) : { ...check, terms };
}

/** Undefined for a refusal that is not due to the count. */
export function countOf({ terms }: RuleCheck, verdict: Verdict): Count | undefined {
  const { outcome, charged, used, now, waitMs, at, blockedUntil } = verdict;
  if (outcome !== 'passed' && outcome !== 'limited') return undefined;
  const waitsForBlock = outcome === 'limited' && (blockedUntil ?? 0) >= now + waitMs;
  return { charged, used, endsAt: waitsForBlock ? windowEndAt(terms, at) : now + waitMs };
}

/** Of a key that a caller gives. A `{ digest }` has none. */
export function rawValuesOf({ sources }: KeyReader, given: unknown): unknown[] {
  if (!Array.isArray(given)) return given === undefined || isDigest(given) ? [] : [given];
  // A list in the place of one value has an item for each source of a `first`.
  const values: unknown[] = sources?.length === 1 ? [given.flat()] : given;
  return values.map((value) => (Array.isArray(value) ? value.find((it) => keyValue(it) !== undefined) : value));
}
