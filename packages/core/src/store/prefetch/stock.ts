import { andThen, attempt, toError } from '../../async/answer.js';
import type { Amendment, Answer, Check, Terms, Verdict } from '../../contract.js';
import { Batch, Portion, SPENDING_MS } from './batch.js';

/** A batch is what its key asked for in this long. */
const RECENT_MS = 500;
const BATCHES_IN_CAPACITY = 100;
/** So that batches shrink as the limit nears, and several processes find room for theirs. */
const BATCHES_IN_REMAINDER = 10;
/** Recent requests below which a batch saves no calls, since it takes two. */
const FEWEST_REQUESTS = 3;
/** The next batch is asked for this long before the last runs out. */
const LEAD_MS = 125;

/** The store, as a stock needs it. */
export interface Supplier {
  readonly synchronous: boolean;
  take(check: Check): Answer<Verdict[]>;
  amend(amendments: Amendment[]): Answer<unknown>;
  /** Units could not be given back. They stay counted. */
  onLost(check: Check, error: Error): void;
}

/** The failure, if there was one. It never rejects. */
export type Ending = Answer<Error | undefined>;

/** What this process holds of one counter. */
export class Stock {
  /** Sweeps since the latest request. */
  idleSweeps = 0;
  /** Those that can be set aside, oldest first. */
  private open: Batch[] = [];
  /** Those that the store has, or will have, a reservation for. */
  private readonly unsettled = new Set<Batch>();
  private readonly demand: Demand;
  /** As the store last said. Nothing is fetched until it has. */
  private remaining = 0;
  private unitsOnTheirWay = 0;
  private givingBack: Promise<Error | undefined> | undefined = undefined;
  private draining: Promise<Error | undefined> | undefined = undefined;

  /** `latest` is the check of the key's latest request. */
  constructor(
    private latest: Check,
    time: number,
    private readonly supplier: Supplier,
  ) {
    this.demand = new Demand(time);
  }

  get isSettled(): boolean {
    return this.unsettled.size === 0 && !this.givingBack;
  }

  /** Undefined if the request must ask the store by itself. */
  setAside(check: Check, time: number): Portion | undefined {
    const { terms } = check;
    const earlier = this.latest.terms;
    if (terms !== earlier) {
      this.latest = check;
      if (!allowTheSame(terms, earlier)) this.revoke();
    }
    this.idleSweeps = 0;
    const demand = this.demand.add(terms.need, time);
    const batch = this.batchWith(terms.need, time) ?? this.fetch(demand, time);
    if (!batch) return undefined;
    const portion = new Portion(batch, terms.need);
    const endsSoon = batch.left < (demand * LEAD_MS) / RECENT_MS || time - batch.askedAt > SPENDING_MS - LEAD_MS;
    // A synchronous store would make this request wait in place of a later one.
    if (endsSoon && this.open.length === 1 && batch.taken && !this.supplier.synchronous) this.fetch(demand, time);
    return portion;
  }

  /** Learns from what the store said of this counter. */
  note({ blockMs }: Terms, { outcome, remaining }: Verdict): void {
    this.remaining = remaining;
    if (outcome === 'blocked' || (outcome === 'limited' && blockMs > 0)) this.revoke();
  }

  /** For when the counter or its limit has changed: the next request asks the store. */
  revoke(): void {
    this.remaining = 0;
    this.open = [];
    for (const batch of this.unsettled) batch.revoke();
    this.giveBack(this.unsettled);
  }

  /** Gives everything back, so that the store refuses no request for what this process holds. */
  drain(): Ending {
    if (this.draining || this.isSettled) return this.draining;
    this.open = [];
    const arrivals = [...this.unsettled].flatMap(({ arrival }) => arrival ?? []);
    const ending = andThen(arrivals.length > 0 ? Promise.all(arrivals) : [], () => this.giveBack(this.unsettled));
    if (!(ending instanceof Promise)) return ending;
    this.draining = ending.finally(() => {
      this.draining = undefined;
    });
    return this.draining;
  }

  /** Settles the batches that are spent or due. `time` is the monotonic clock's. */
  sweep(time: number): void {
    if (this.unsettled.size === 0) return;
    this.open = this.open.filter((batch) => time < batch.dueAt && batch.left > 0);
    this.giveBack([...this.unsettled].filter((batch) => !this.open.includes(batch)));
  }

  private batchWith(units: number, time: number): Batch | undefined {
    for (let batch = this.open[0]; batch; batch = this.open[0]) {
      if (batch.left >= units && batch.isGoodAt(time)) return batch;
      this.open.shift();
      if (batch.left > 0) this.giveBack([batch]);
    }
    return undefined;
  }

  /** Undefined if no batch is worth having. */
  private fetch(demand: number, time: number): Batch | undefined {
    const { need, capacity } = this.latest.terms;
    if (this.draining || demand < FEWEST_REQUESTS * need) return undefined;
    const room = this.remaining - this.unitsOnTheirWay;
    const requests = Math.floor(Math.min(demand, capacity / BATCHES_IN_CAPACITY, room / BATCHES_IN_REMAINDER) / need);
    if (requests < 2) return undefined;
    const batch = new Batch(this.latest, requests * need, time);
    this.open.push(batch);
    this.unsettled.add(batch);
    this.unitsOnTheirWay += batch.size;
    const onAnswer = ([verdict]: Verdict[]): void => this.arrived(batch, verdict);
    const onFailure = (thrown: unknown): void => {
      batch.failure = toError(thrown);
      this.arrived(batch, undefined);
    };
    const arrival = attempt(() => andThen(this.supplier.take(batch.check), onAnswer), onFailure);
    if (arrival instanceof Promise) batch.arrival = arrival;
    return batch;
  }

  private arrived(batch: Batch, verdict: Verdict | undefined): void {
    batch.arrival = undefined;
    this.unitsOnTheirWay -= batch.size;
    if (verdict?.outcome === 'passed') {
      batch.receive(verdict);
    } else {
      this.unsettled.delete(batch);
      this.open = this.open.filter((other) => other !== batch);
    }
    if (verdict) this.note(batch.check.terms, verdict);
    else this.remaining = 0;
  }

  /**
   * Ends when the store has all that was given back so far. Nothing is sent twice, since a refund may have been made.
   */
  private giveBack(batches: Iterable<Batch>): Ending {
    const amendments: Amendment[] = [];
    for (const batch of batches) {
      if (batch.arrival) continue;
      // The latest terms, since a bucket refills by the limit of whoever touches it.
      amendments.push(...batch.surrender(this.latest.terms));
      if (batch.openPortions === 0) this.unsettled.delete(batch);
    }
    if (amendments.length === 0) return this.givingBack;
    const ending = this.send(amendments);
    if (!(ending instanceof Promise)) return ending;
    const all: Promise<Error | undefined> = Promise.all([ending, this.givingBack]).then(([failure]) => {
      if (this.givingBack === all) this.givingBack = undefined;
      return failure;
    });
    this.givingBack = all;
    return all;
  }

  private send(amendments: Amendment[]): Ending {
    const lost = (thrown: unknown): Error => {
      const error = toError(thrown);
      this.supplier.onLost(this.latest, error);
      return error;
    };
    return attempt<Error | undefined>(() => andThen(this.supplier.amend(amendments), () => undefined), lost);
  }
}

/** Whether units taken under the one may be spent under the other. */
function allowTheSame(one: Terms, other: Terms): boolean {
  return (
    one.limit === other.limit &&
    one.capacity === other.capacity &&
    one.role === other.role &&
    one.anchor === other.anchor
  );
}

/** The units that a key has asked of this process lately: a sliding window of `RECENT_MS`. */
class Demand {
  private current = 0;
  private previous = 0;

  constructor(private startedAt: number) {}

  /** Counts the units, and gives the recent total. */
  add(units: number, time: number): number {
    let elapsedMs = time - this.startedAt;
    if (elapsedMs >= RECENT_MS || elapsedMs < 0) {
      const isNext = elapsedMs > 0 && elapsedMs < 2 * RECENT_MS;
      this.previous = isNext ? this.current : 0;
      this.current = 0;
      elapsedMs = isNext ? elapsedMs - RECENT_MS : 0;
      this.startedAt = time - elapsedMs;
    }
    this.current += units;
    return this.current + this.previous * (1 - elapsedMs / RECENT_MS);
  }
}
