import { amendInBulk, inBulks } from '../../algorithms/amend.js';
import { ANCHOR_SLACK_MS } from '../../algorithms/anchor.js';
import type { Stub, Stubs } from '../../algorithms/bundles.js';
import { Counter, keptUntil } from '../../algorithms/counter.js';
import { addHold, dropLapsedHolds, lastLeaseEnd, removeHold } from '../../algorithms/holds.js';
import { takeFromCounters } from '../../algorithms/take.js';
import { type Amendment, type Check, END_OF_TIME, type Mode, type Receipt, type Verdict } from '../../contract.js';
import { nameOf, pageZoneOf, ruleOfZone } from '../names.js';
import { isReadinessCheck } from '../readiness.js';
import type { Draft } from './draft.js';
import { mapped } from './mapped.js';

/** A row outlives its counter by this much, since an injected clock need not keep pace with the database's. */
const EXPIRY_MARGIN_MS = 30_000;

function pageNameOf(check: Check): string | undefined {
  const zone = pageZoneOf(check);
  return zone && `${zone} ${check.key}`;
}

/** The rule whose counter a row holds. */
export const ruleOfRow = (name: string): string => ruleOfZone(name.split(' ', 1)[0] as string);

/** The names of the rows that these checks need, each once. */
export function rowNames(checks: readonly Check[], withPages = true): string[] {
  const names = mapped(checks, nameOf);
  for (let i = 0; withPages && i < checks.length; i++) {
    const page = pageNameOf(checks[i] as Check);
    if (page) names.push(page);
  }
  return names.length > 1 ? [...new Set(names)] : names;
}

/** Does the arithmetic of one transaction, on drafts of its rows. */
export class LockedCounters implements Stubs {
  /** `now` is the database's time. */
  constructor(
    private readonly now: number,
    private readonly draftNamed: (name: string) => Draft,
  ) {
    if (!Number.isSafeInteger(now)) throw new Error(`the database's time is ${now}, and not whole epoch ms`);
  }

  /** If it throws a `CounterError`, nothing has changed. So it is with `amend`. */
  take(checks: readonly Check[], mode: Mode, now = this.now): Verdict[] {
    const drafts = mapped(checks, (check) => this.draftOf(check));
    const counters = mapped(drafts, (draft) => draft.workingCopy());
    const verdicts = takeFromCounters(counters, checks, mode, now, this);
    for (let i = 0; i < checks.length; i++)
      this.keep(drafts[i] as Draft, counters[i] as Counter, checks[i] as Check, now);
    // A database that can only be read is not ready. Deleting a row that holds nothing shows that it takes writes.
    if (mode.peek) for (const check of checks.filter(isReadinessCheck)) this.draftOf(check).remove();
    return verdicts;
  }

  amend(amendments: readonly Amendment[], now = this.now): Receipt[] {
    for (const { action, check } of amendments) if (action !== 'reset') this.draftOf(check).load();
    return inBulks(amendments).flatMap((bulk) => {
      const [amendment] = bulk;
      const draft = this.draftOf(amendment.check);
      const counter = amendment.action === 'reset' ? copyToReset(draft) : draft.workingCopy();
      const receipt = amendInBulk(counter, bulk, now, this);
      this.keep(draft, counter, amendment.check, now);
      return bulk.map(() => receipt);
    });
  }

  addStub(check: Check, { units, bundle, until }: Stub, now: number): boolean {
    const add = (page: Counter): boolean => {
      addHold(page, { ticket: check.ticket, units, at: bundle, until });
      page.changed = true;
      return true;
    };
    return this.onPage(check, now, add) ?? false;
  }

  removeStub(check: Check, now: number): Stub | undefined {
    const hold = this.onPage(check, now, (page) => removeHold(page, check.ticket));
    return hold && { units: hold.units, bundle: hold.at, until: hold.until };
  }

  /** A page that cannot be read fails no request: new holds stay loose, and those that it had last out their lease. */
  private onPage<Result>(check: Check, now: number, change: (page: Counter) => Result): Result | undefined {
    const name = pageNameOf(check);
    if (!name) return undefined;
    const draft = this.draftNamed(name);
    const page = copyIfReadable(draft);
    if (!page) return undefined;
    page.stamp = now;
    dropLapsedHolds(page);
    const result = change(page);
    page.endsAt = lastLeaseEnd(page);
    this.keep(draft, page, check, now);
    return result;
  }

  private draftOf(check: Check): Draft {
    return this.draftNamed(nameOf(check));
  }

  private keep(draft: Draft, counter: Counter, { terms }: Check, now: number): void {
    if (!counter.changed) return;
    const endsAt = keptUntil(counter);
    // A slightly later anchor may yet put the end off.
    const marginMs = EXPIRY_MARGIN_MS + (terms.anchor === undefined ? 0 : ANCHOR_SLACK_MS);
    if (endsAt === 0) draft.remove();
    else draft.keep(counter, Math.min(Math.ceil(this.now + (endsAt - now) + marginMs), END_OF_TIME));
  }
}

function copyIfReadable(draft: Draft): Counter | undefined {
  try {
    return draft.workingCopy();
  } catch {
    return undefined;
  }
}

/** A reset is how an operator gets rid of a row that cannot be read, so that row stands for a live counter. */
function copyToReset(draft: Draft): Counter {
  return copyIfReadable(draft) ?? Object.assign(new Counter(), { endsAt: Number.POSITIVE_INFINITY });
}
