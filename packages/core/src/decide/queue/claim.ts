import { IN_FLIGHT_RETRY_MS } from '../../algorithms/concurrency.js';
import { andThen } from '../../async/answer.js';
import { ALL_OR_NOTHING, type Answer, type Check, type Mode, type Terms, type Verdict } from '../../contract.js';
import type { CompiledRule, RuleCheck, RuleVerdict } from '../../rules/compiled-rule.js';
import { sideTerms } from '../../rules/window.js';
import type { GuardedStore } from '../../store/guarded-store.js';
import type { Key } from '../../store/memory/fingerprint.js';
import { nextTicket } from '../../store/names.js';

// Processes cannot see each other's waiters, so the quickest, or the one with the smallest costs, would get every unit.
// A line that has been passed over therefore takes the one slot of a counter beside the key's. The others read that
// counter with each ask, and stand back while it is taken.

/** A line that the store refuses again is passed over only if it has waited this long. */
const LEAST_WAIT_MS = 100;
/** A claim ends with the first admission after this. */
const SLICE_MS = 250;
/** Longer than three naps, and what the others lose if its process dies. */
const LEAST_LEASE_MS = 3000;

const readings = new WeakMap<CompiledRule, Terms>();

/** Tests whether the key is claimed. */
function readingOf(rule: CompiledRule): Terms {
  const known = readings.get(rule);
  if (known) return known;
  const side = sideTerms(`${rule.policyName}:turn`, rule.zone.tenant);
  const zone = { ...side.zone, algorithm: 'concurrency' } as const;
  const terms: Terms = { ...side, zone, need: 1, role: 'enforced', windowBounds: undefined };
  readings.set(rule, terms);
  return terms;
}

/** Asks for the checks, and in the same call for the claims of those that defer. In order, a claim goes before its check. */
export function takeUnlessClaimed(
  checks: readonly RuleCheck[],
  mode: Mode,
  defers: (check: RuleCheck) => boolean,
  take: (checks: readonly RuleCheck[]) => Answer<Verdict[]>,
): Answer<Verdict[]> {
  const claims = checks.map(
    (it) => defers(it) && ({ terms: readingOf(it.terms.rule), key: it.key, ticket: 0 } as RuleCheck),
  );
  const listed = mode.inOrder ? checks.flatMap((check, i) => [claims[i], check]) : [...checks, ...claims];
  const all = listed.filter((it) => !!it);
  return andThen(take(all), (answers) =>
    checks.flatMap((check, i) => {
      const verdict = answers[all.indexOf(check)];
      const claim = claims[i] && answers[all.indexOf(claims[i])];
      if (!claim || claim.outcome === 'passed') return verdict ?? [];
      if (verdict && verdict.outcome !== 'passed') return { ...verdict, isDeferred: true };
      return { ...(verdict ?? claim), outcome: 'crowded', remaining: 0, waitMs: IN_FLIGHT_RETRY_MS, isDeferred: true };
    }),
  );
}

/** One line's claim. Times are the store's. It fails quietly, since the line's own asks report that. */
export class Claim {
  private dueAt: number | undefined = undefined;
  private held: { check: Check<Key>; store: GuardedStore; origin: Verdict; renewedAt: number } | undefined = undefined;
  private hasHadSlots = false;
  private isAsking = false;
  private isWanted = false;

  constructor(private readonly onGranted: () => void) {}

  get isOwn(): boolean {
    return this.held !== undefined || this.isAsking;
  }

  refused(check: RuleCheck, verdict: RuleVerdict, store: GuardedStore, napMs: number): void {
    const { now, waitMs, outcome, isFallback, isDeferred } = verdict;
    if (isFallback || this.isAsking) return;
    if (outcome === 'blocked') return void this.release();
    if (this.held) return void this.renew(now);
    this.dueAt ??= now + Math.max(LEAST_WAIT_MS, waitMs);
    const isDue = now >= this.dueAt + (this.hasHadSlots ? IN_FLIGHT_RETRY_MS : 0);
    if (isDue && !isDeferred) void this.take(check, store, Math.max(LEAST_LEASE_MS, 3 * napMs));
  }

  /** A line that gets some slots may still have far fewer than its share, so it only waits longer for the claim. */
  admitted({ terms }: RuleCheck, { now }: RuleVerdict): void {
    if (this.held && now - this.held.origin.now >= SLICE_MS) this.release();
    else if (terms.zone.algorithm !== 'concurrency') this.dueAt = undefined;
    else this.hasHadSlots = true;
  }

  release(): void {
    const { held } = this;
    this.held = undefined;
    this.dueAt = undefined;
    this.hasHadSlots = false;
    this.isWanted = false;
    if (held) void amend(held, 'release');
  }

  private async take(own: RuleCheck, store: GuardedStore, leaseMs: number): Promise<void> {
    const check = { terms: { ...readingOf(own.terms.rule), charge: 1, leaseMs }, key: own.key, ticket: nextTicket() };
    this.isAsking = true;
    this.isWanted = true;
    const [origin] = await (async () => store.take([check], ALL_OR_NOTHING))().catch(() => []);
    this.isAsking = false;
    if (origin?.outcome !== 'passed') return;
    this.held = { check, store, origin, renewedAt: origin.now };
    if (this.isWanted) this.onGranted();
    else this.release();
  }

  private async renew(now: number): Promise<void> {
    const { held } = this;
    if (!held || Math.abs(now - held.renewedAt) < held.check.terms.leaseMs / 3) return;
    held.renewedAt = now;
    if (!(await amend(held, 'renew')) && this.held === held) this.release();
  }
}

/** Resolves to whether the claim was still held. */
async function amend(
  { check, store, origin }: NonNullable<Claim['held']>,
  action: 'renew' | 'release',
): Promise<boolean> {
  try {
    return (await store.amend([{ action, check, origin }]))[0]?.wasHeld === true;
  } catch {
    return false;
  }
}
