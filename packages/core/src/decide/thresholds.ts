import { ANCHOR_SLACK_MS } from '../algorithms/anchor.js';
import { windowEndAt } from '../algorithms/fixed-window.js';
import { andThen } from '../async/answer.js';
import type { Amendment, Answer, Check, Mode, Receipt, Terms, Verdict } from '../contract.js';
import type { Reporter } from '../reporting/reporter.js';
import type { RuleCheck, RuleTerms } from '../rules/compiled-rule.js';
import { isDigest, type KeyReader } from '../rules/keys/key.js';
import { keyValue } from '../rules/keys/spelling.js';
import { sideTerms } from '../rules/window.js';
import type { GuardedStore } from '../store/guarded-store.js';
import type { Key } from '../store/memory/fingerprint.js';
import { readingOf } from './key-counters.js';

// The store keeps the highest share that has been announced in a key's period, and is asked for it with each charge.
// Whoever finds a higher share reached claims it there, and announces it. So a share is not missed when the reply to
// its charge is lost, or when a lower limit puts the key past it.

/** A share as it is stored: in billionths. */
const storedShare = (fraction: number): number => Math.max(1, Math.round(fraction * 1e9));

/** Times that differ at all are different anchors when multiplied by this. A power of 2 keeps them exact. */
const BEYOND_SLACK = 2 ** Math.ceil(Math.log2(ANCHOR_SLACK_MS + 1));

interface KeyFacts {
  /** The key's raw values. */
  readonly values: readonly unknown[];
  /** False if a caller left out what the limit is read from. The `default` then says little about what was reached. */
  readonly knowsLimit: boolean;
}

/** A count, just after a charge of 0 or more. */
interface Count {
  readonly charged: number;
  readonly used: number;
  readonly endsAt: number;
}

export interface Announcer {
  readonly reporter: Reporter;
  readonly guarded: GuardedStore;
  /** Takes a share for the key of `check`. Undefined if the store fails. */
  claim(share: Check<Key>, check: RuleCheck): Answer<Verdict | undefined>;
}

/** The check of a rule with `notifyAt`. The key's raw values are private, so that they reach no store. */
export class NotifyingCheck implements RuleCheck {
  readonly #facts: KeyFacts;

  constructor(
    readonly terms: RuleTerms,
    readonly key: Key,
    readonly ticket: number,
    facts: KeyFacts,
  ) {
    this.#facts = facts;
  }

  /** Reads what has been announced. */
  get notified(): Check<Key> {
    return { terms: this.terms.period.window.notifiedTerms, key: this.key, ticket: 0 };
  }

  withTerms(terms: RuleTerms): NotifyingCheck {
    return new NotifyingCheck(terms, this.key, this.ticket, this.#facts);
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
      for (const fraction of fractions) {
        const [resetsAt, values] = [new Date(count.endsAt), [...this.#facts.values]];
        const event = { ruleId: rule.id, fraction, used: count.used, limit, resetsAt, key: String(this.key), values };
        announcer.reporter.events.emit('threshold', event);
      }
    };
    // The key has been back under these, and nobody else will take them for missed.
    emit(crossed.filter((fraction) => storedShare(fraction) <= announced));
    return andThen(this.claim(this.#facts.knowsLimit ? reached : crossed, announced, count, announcer), emit);
  }

  /** Gives the shares that are this caller's to announce. */
  private claim(fractions: number[], announced: number, count: Count, announcer: Announcer): Answer<number[]> {
    const { endsAt, charged } = count;
    const open = fractions.filter((fraction) => storedShare(fraction) > announced);
    if (open.length === 0) return open;
    const highest = storedShare(open.at(-1) as number);
    const period = this.notifiedUntil(endsAt);
    const need = highest - announced;
    const terms: Terms = { ...period, limit: highest, capacity: highest, need, charge: need, role: 'enforced' };
    return andThen(announcer.claim({ terms, key: this.key, ticket: 0 }, this), (verdict) => {
      if (verdict?.outcome === 'limited') return this.claim(open, verdict.used, count, announcer);
      // If the store fails, twice is better than never, but not once for each refusal of a flood.
      return verdict || charged > 0 ? open : [];
    });
  }

  /** Terms that keep what has been announced for as long as the count that ends then. */
  private notifiedUntil(endsAt: number): Terms {
    const { name, tenant } = this.notified.terms.zone;
    const { zone, startsAtCharge } = this.terms;
    const renewing = (end: number, anchor: number): Terms => ({
      ...sideTerms(name, tenant, end),
      anchor,
      renewsBefore: endsAt,
    });
    // A count that was emptied starts another window, which may end only a millisecond later.
    if (startsAtCharge) return renewing(endsAt, endsAt * BEYOND_SLACK);
    if (zone.windowMs > 0 || zone.isBalance) return sideTerms(name, tenant, endsAt);
    // An anchor may put the period's end off a little, or start a new period before it.
    return renewing(endsAt + ANCHOR_SLACK_MS, endsAt);
  }
}

/** The same counter under other terms. A notifying check stays one. */
export function withTerms(check: RuleCheck, terms: RuleTerms): RuleCheck {
  return check instanceof NotifyingCheck ? check.withTerms(terms) : { ...check, terms };
}

const isNotifying = (check: RuleCheck): check is NotifyingCheck => check instanceof NotifyingCheck;

/** Asks for the checks and for what has been announced in one call, and emits the events that are due. */
export function takeAndAnnounce(
  checks: readonly RuleCheck[],
  mode: Mode,
  now: number | undefined,
  announcer: Announcer,
): Answer<Verdict[]> {
  // They go first, since in order a refusal ends the asking.
  const readings = checks.filter(isNotifying).map(({ notified }) => notified);
  return andThen(announcer.guarded.take([...readings, ...checks], mode, now), (answers) => {
    const verdicts = answers.slice(readings.length);
    let read = 0;
    const work = verdicts.map((verdict, i) => {
      const check = checks[i] as RuleCheck;
      if (!isNotifying(check)) return undefined;
      const { used, now, waitMs } = answers[read++] as Verdict;
      const announce = (count: Count | undefined): Answer<void> =>
        count && check.announce(count, { used, endsAt: now + waitMs }, announcer);
      return andThen(countOf(check, verdict, announcer), announce);
    });
    return work.some((it) => it instanceof Promise) ? Promise.all(work).then(() => verdicts) : verdicts;
  });
}

/** The same for amendments that end with a charge. */
export function amendAndAnnounce(
  check: NotifyingCheck,
  amendments: readonly Amendment<Key>[],
  amend: (amendments: readonly Amendment<Key>[]) => Answer<Receipt[]>,
  announcer: Announcer,
): Answer<Receipt[]> {
  const reading = { action: 'charge', check: check.notified, amount: 0 } as const;
  return andThen(amend([reading, ...amendments]), ([notified, ...receipts]) => {
    const { used, endsAt } = receipts.at(-1) as Receipt;
    if (!(used >= 0 && endsAt >= 0)) throw new TypeError(`the store's receipt for a charge lacks used or endsAt`);
    const count = { charged: amendments.at(-1)?.amount ?? 0, used, endsAt };
    return andThen(check.announce(count, notified as Receipt, announcer), () => receipts);
  });
}

/** Undefined for a refusal that is not due to the count. */
function countOf(check: RuleCheck, verdict: Verdict, announcer: Announcer): Answer<Count | undefined> {
  const { terms, key } = check;
  const { outcome, charged, used, now, waitMs, at, blockedUntil } = verdict;
  if (outcome !== 'passed' && outcome !== 'limited') return undefined;
  const waitsForBlock = outcome === 'limited' && (blockedUntil ?? 0) >= now + waitMs;
  if (!waitsForBlock) return { charged, used, endsAt: now + waitMs };
  if (!terms.startsAtCharge) return { charged, used, endsAt: windowEndAt(terms, at) };
  // The block's wait hides the end of the window, which only the store knows.
  const reading = readingOf(terms.rule, key, terms.period, terms.limit, terms.capacity);
  return andThen(announcer.claim(reading, check), (read) =>
    read?.used ? { charged, used, endsAt: read.now + read.waitMs } : undefined,
  );
}

/** Of a key that a caller gives. A `{ digest }` has none. */
export function rawValuesOf({ sources }: KeyReader, given: unknown): unknown[] {
  if (!Array.isArray(given)) return given === undefined || isDigest(given) ? [] : [given];
  // A list in the place of one value has an item for each source of a `first`.
  const values: unknown[] = sources?.length === 1 ? [given.flat()] : given;
  return values.map((value) => (Array.isArray(value) ? value.find((it) => keyValue(it) !== undefined) : value));
}
