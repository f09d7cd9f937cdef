import type { Amendment, Check, Mode, Terms, Verdict } from '../contract.js';
import { nameOf } from './names.js';

const LONGEST_MEMORY_MS = 1000;
/** A client that is refused now and then always gets a fresh answer, so an operator's reset shows at once. */
const REFUSALS_TO_REMEMBER = 3;
const MOST_ENTRIES = 10_000;
/** A counter comes with its companions. */
const MOST_NAMES = 4 * MOST_ENTRIES;
/** With no refusal for this long, everything goes, and requests skip the lookup again. */
const QUIET_MS = 5000;
/** The wait that stands for "when a reservation is settled". */
const RESERVED_WAIT_MS = 1000;

/** A request as it was sent. `now` is the injected clock's time. */
export interface Question {
  readonly checks: readonly Check[];
  readonly mode: Mode;
  readonly now: number | undefined;
}

interface Entry {
  readonly terms: readonly Terms[];
  readonly inOrder: boolean;
  readonly now: number | undefined;
  readonly verdicts: readonly Verdict[];
  readonly receivedAt: number;
  readonly validUntil: number;
  readonly streak: number;
}

/**
 * Spares a shared store the flood of a client that is already refused, by repeating a refusal that only time can lift.
 * The store tries `recall` before it asks, passes each answer to `note`, and makes each amendment inside `during`.
 */
export class Refusals {
  /** Those with entries. Two stores may use one server, and a reset through either must reach both. */
  private static readonly inUse = new Set<Refusals>();
  private readonly entries = new Map<string, Entry>();
  /** The entries that each counter has a part in refusing. */
  private readonly idsByName = new Map<string, Set<string>>();
  private latestAt = 0;

  /** `localTime` is monotonic, in ms. */
  constructor(private readonly localTime: () => number = () => performance.now()) {}

  /** Forgets what the amendments may lift: before they are made, and again for refusals that were on their way. */
  static during<T>(amendments: readonly Amendment[], now: number | undefined, amend: () => Promise<T>): Promise<T> {
    Refusals.forget(amendments, now);
    return amend().finally(() => Refusals.forget(amendments, now));
  }

  /** For a change to counters that cannot be named. */
  static forgetAll(): void {
    for (const refusals of Refusals.inUse) refusals.clear();
  }

  private static forget(amendments: readonly Amendment[], injectedNow: number | undefined): void {
    for (const refusals of Refusals.inUse) {
      if (injectedNow !== undefined) refusals.clear();
      for (const { check } of amendments) {
        const name = nameOf(check);
        for (const id of refusals.idsByName.get(name) ?? []) refusals.entries.delete(id);
        refusals.idsByName.delete(name);
      }
    }
  }

  recall(question: Question): Verdict[] | undefined {
    if (this.entries.size === 0 || question.mode.peek) return undefined;
    const time = this.localTime();
    if (time - this.latestAt > QUIET_MS) this.clear();
    const entry = this.entries.get(idOf(question));
    if (!entry || entry.streak < REFUSALS_TO_REMEMBER || time >= entry.validUntil) return undefined;
    // Under an injected clock every figure must be exact, so only the same instant will do.
    if (entry.now !== question.now || !asksTheSame(entry, question)) return undefined;
    const elapsedMs = question.now === undefined ? Math.floor(time - entry.receivedAt) : 0;
    return entry.verdicts.map((verdict) => agedBy(elapsedMs, verdict));
  }

  /** `sentAt` is by `localTime`, and no later than the sending. */
  note(question: Question, verdicts: readonly Verdict[], sentAt: number): void {
    if (question.mode.peek) return;
    const lifetimeMs = lifetimeOf(question.checks, verdicts);
    if (lifetimeMs === 0) {
      if (question.now !== undefined) Refusals.forget([], question.now);
      else if (this.entries.size > 0) this.entries.delete(idOf(question));
      return;
    }
    if (this.entries.size >= MOST_ENTRIES || this.idsByName.size >= MOST_NAMES) this.clear();
    const id = idOf(question);
    const earlier = this.entries.get(id);
    this.latestAt = this.localTime();
    this.entries.set(id, {
      terms: question.checks.map((check) => check.terms),
      inOrder: question.mode.inOrder,
      now: question.now,
      verdicts,
      receivedAt: this.latestAt,
      validUntil: sentAt + lifetimeMs,
      streak: earlier && asksTheSame(earlier, question) ? earlier.streak + 1 : 1,
    });
    if (earlier?.verdicts.every((it, i) => it.outcome === verdicts[i]?.outcome)) return;
    Refusals.inUse.add(this);
    for (const [i, check] of question.checks.entries()) {
      if (!verdicts[i] || verdicts[i].outcome === 'passed') continue;
      for (const terms of [check.terms, ...(check.terms.companions ?? [])]) this.index(nameOf({ ...check, terms }), id);
    }
  }

  clear(): void {
    this.entries.clear();
    this.idsByName.clear();
    Refusals.inUse.delete(this);
  }

  private index(name: string, id: string): void {
    const ids = this.idsByName.get(name) ?? new Set();
    this.idsByName.set(name, ids.add(id));
    // Entries that were dropped one by one leave their ids here.
    if (ids.size > MOST_ENTRIES) this.clear();
  }
}

function idOf({ checks }: Question): string {
  return checks.length === 1 ? nameOf(checks[0] as Check) : checks.map(nameOf).join(' ');
}

function agedBy(ms: number, verdict: Verdict): Verdict {
  const { now, waitMs, nextUnitMs } = verdict;
  return {
    ...verdict,
    now: now + ms,
    waitMs: Math.max(0, waitMs - ms),
    nextUnitMs: nextUnitMs && Math.max(1, nextUnitMs - ms),
  };
}

/** How long the same request would get the same refusal and change nothing. 0 if that is not known. */
function lifetimeOf(checks: readonly Check[], verdicts: readonly Verdict[]): number {
  let lifetimeMs = LONGEST_MEMORY_MS;
  let refused = false;
  for (let i = 0; i < verdicts.length; i++) {
    const { outcome, charged, waitMs } = verdicts[i] as Verdict;
    const { terms } = checks[i] as Check;
    if (charged > 0) return 0;
    if (outcome === 'passed') continue;
    if (terms.countRefused || terms.zone.algorithm === 'concurrency') return 0;
    if (outcome === 'blocked' ? waitMs === RESERVED_WAIT_MS : outcome !== 'limited' || terms.blockMs > 0) return 0;
    refused ||= terms.role === 'enforced';
    // The server's clock was read in whole milliseconds.
    lifetimeMs = Math.min(lifetimeMs, waitMs - 1);
  }
  return refused ? lifetimeMs : 0;
}

const COMPARED = [
  'limit',
  'capacity',
  'need',
  'charge',
  'blockMs',
  'leaseMs',
  'countRefused',
  'role',
  'anchor',
  'spaced',
] as const;

function asksTheSame(entry: Entry, { checks, mode }: Question): boolean {
  return (
    entry.inOrder === mode.inOrder &&
    checks.every(
      ({ terms }, i) => terms === entry.terms[i] || COMPARED.every((it) => terms[it] === entry.terms[i]?.[it]),
    )
  );
}
