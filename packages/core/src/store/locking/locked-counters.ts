import { amendInBulk, inBulks } from '../../algorithms/amend.js';
import { ANCHOR_SLACK_MS } from '../../algorithms/anchor.js';
import type { Stub, Stubs } from '../../algorithms/bundles.js';
import { Counter, keptUntil } from '../../algorithms/counter.js';
import { addHold, dropLapsedHolds, lastLeaseEnd, removeHold } from '../../algorithms/holds.js';
import { takeWithStubs } from '../../algorithms/take.js';
import type { Amendment, Check, Mode, Receipt, Verdict } from '../../contract.js';
import { decodeCounter, encodeCounter } from '../counter-bytes.js';
import { nameOf } from '../counter-name.js';
import { pageZoneOf } from '../pages.js';
import { isReadinessCheck } from '../readiness.js';
import { ruleOfZone } from '../rule-of-zone.js';
import type { RowChange, Rows, SyncBackend } from './backend.js';

/** A row outlives its counter by this much, since an injected clock need not keep pace with the database's. */
const EXPIRY_MARGIN_MS = 30_000;
/** The last time that a `Date` holds. */
const LATEST_EXPIRY = 8.64e15;

function pageNameOf(check: Check): string | undefined {
  const zone = pageZoneOf(check);
  return zone && `${zone} ${check.key}`;
}

/** The rule whose counter a row holds. */
export const ruleOfRow = (name: string): string => ruleOfZone(name.split(' ', 1)[0] as string);

/** The names of the rows that these checks need, each once. */
export function rowNames(checks: readonly Check[], withPages = true): string[] {
  const names = new Set<string>();
  for (const check of checks) {
    names.add(nameOf(check));
    const page = withPages ? pageNameOf(check) : undefined;
    if (page) names.add(page);
  }
  return [...names];
}

interface Row {
  readonly name: string;
  readonly stored: Uint8Array | undefined;
  uses: number;
  /** Once it has been decoded for all that use it. */
  counter: Counter | undefined;
  /** Once it has changed. 0 if it is to be deleted. */
  expiresAt: number | undefined;
}

/** The counters of one transaction. Each is decoded and encoded once, however many requests it serves. */
export class LockedCounters implements Stubs {
  private readonly rows = new Map<string, Row>();
  private readonly now: number;

  /** `readPage` is needed if the names are without pages. */
  constructor(
    names: readonly string[],
    { values, now }: Rows,
    private readonly readPage?: SyncBackend['readAlso'],
  ) {
    // A missing value would pass for an unused counter.
    if (values.length !== names.length) throw new Error(`the database read ${values.length} of ${names.length} rows`);
    if (!Number.isSafeInteger(now)) throw new Error(`the database's time is ${now}, and not whole epoch ms`);
    for (let i = 0; i < names.length; i++) this.addRow(names[i] as string, values[i]);
    this.now = now;
  }

  /** If it throws a `CounterError`, nothing has changed. So it is with `amend`. */
  take(checks: readonly Check[], mode: Mode, now = this.now): Verdict[] {
    const [rows, counters]: [Row[], Counter[]] = [[], []];
    for (const check of checks) {
      const row = this.rowOf(check);
      rows.push(row);
      counters.push(workingCopy(row));
    }
    const verdicts = takeWithStubs(counters, checks, mode, now, this);
    for (let i = 0; i < rows.length; i++) this.keep(rows[i] as Row, counters[i] as Counter, checks[i] as Check, now);
    // A database that can only be read is not ready. Deleting a row that holds nothing shows that it takes writes.
    if (mode.peek) for (const check of checks.filter(isReadinessCheck)) this.rowOf(check).expiresAt = 0;
    return verdicts;
  }

  amend(amendments: readonly Amendment[], now = this.now): Receipt[] {
    for (const { action, check } of amendments) if (action !== 'reset') load(this.rowOf(check));
    return inBulks(amendments).flatMap((bulk) => {
      const [amendment] = bulk;
      const row = this.rowOf(amendment.check);
      const counter = amendment.action === 'reset' ? copyToReset(row) : workingCopy(row);
      const receipt = amendInBulk(counter, bulk, now, this);
      this.keep(row, counter, amendment.check, now);
      return bulk.map(() => receipt);
    });
  }

  changes(): RowChange[] {
    const changes: RowChange[] = [];
    for (const row of this.rows.values()) {
      const { name, expiresAt } = row;
      if (expiresAt === undefined) continue;
      changes.push({ name, bytes: expiresAt === 0 ? undefined : encodeCounter(load(row)), expiresAt });
    }
    return changes;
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
    const row = this.rows.get(name) ?? this.addRow(name, this.readPage?.(name));
    const page = copyIfReadable(row);
    if (!page) return undefined;
    page.stamp = now;
    dropLapsedHolds(page);
    const result = change(page);
    page.endsAt = lastLeaseEnd(page);
    this.keep(row, page, check, now);
    return result;
  }

  private addRow(name: string, stored: Uint8Array | undefined): Row {
    const row = { name, stored, uses: 0, counter: undefined, expiresAt: undefined };
    this.rows.set(name, row);
    return row;
  }

  private rowOf(check: Check): Row {
    return this.rows.get(nameOf(check)) as Row;
  }

  private keep(row: Row, counter: Counter, { terms }: Check, now: number): void {
    if (!counter.changed) return;
    const endsAt = keptUntil(counter);
    // A slightly later anchor may yet put the end off.
    const marginMs = EXPIRY_MARGIN_MS + (terms.anchor === undefined ? 0 : ANCHOR_SLACK_MS);
    const expiresAt = Math.min(Math.ceil(this.now + (endsAt - now) + marginMs), LATEST_EXPIRY);
    // An empty counter's row is deleted, so the next request must not find its stamp either.
    row.counter = endsAt === 0 ? new Counter() : counter;
    row.expiresAt = endsAt === 0 ? 0 : expiresAt;
  }
}

const decoded = ({ stored, name }: Row): Counter => (stored ? decodeCounter(stored, name) : new Counter());

function load(row: Row): Counter {
  row.counter ??= decoded(row);
  return row.counter;
}

function workingCopy(row: Row): Counter {
  // Most rows serve one request, which can have the decoded counter itself: it is kept only if it changes.
  if (row.uses++ === 0 && row.counter === undefined) return decoded(row);
  const copy = Object.assign(new Counter(), load(row));
  copy.changed = false;
  return copy;
}

function copyIfReadable(row: Row): Counter | undefined {
  try {
    return workingCopy(row);
  } catch {
    return undefined;
  }
}

/** A reset is how an operator gets rid of a row that cannot be read, so that row stands for a live counter. */
function copyToReset(row: Row): Counter {
  return copyIfReadable(row) ?? Object.assign(new Counter(), { endsAt: Number.POSITIVE_INFINITY });
}
