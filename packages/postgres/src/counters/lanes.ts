import { afterPendingIo, mapped, rowNames, ServerClock } from '@headgate/core/internal';
import { CounterError, type Deadline } from '@headgate/core/store';
import { isInterruption, timedOut } from '../session.js';
import { type Batch, endBatch, takeBatch } from './batch.js';
import { type Desk, Exchange } from './exchange.js';
import { KnownRows } from './known-rows.js';
import { Lane, remainingMs } from './lane.js';
import { Call, type Job, type Row } from './rows.js';
import type { Reply, Swap } from './swap.js';

/** What calls get beyond their timeout if the store has to connect, and perhaps to create a table. */
const START_MS = 1000;
/** And for sending long counters: the pace of a slow link. */
const BYTES_PER_MS = 1000;
/** After this long with no answer a connection may be dead and the clock off, so calls read first. */
const IDLE_MS = 1000;
/** This many calls at once make a row busy. Two can be chance. */
const BUSY_CALLS = 3;
/** With no busy row to serve, the second lane takes a batch this large, so that process and server work side by side. */
const LEAST_SHARED = 48;
/** How far the server's time may be past that of a decision, beside two round trips. */
const MOST_LAG_MS = 1000;
/** A place in line outlasts two round trips by a pause and a stall. A process that stops holds its line up that long. */
const TURN_MARGIN_MS = 450;
const LONGEST_TURN_MS = 900;
/** How long a call may wait for a busy row, unless its timeout is longer. */
const LONGEST_WAIT_MS = 10_000;

const hasOtherCalls = (row: Row): boolean => row.calls > 1;
const isCrowded = (row: Row): boolean => row.isInFlight && row.calls >= BUSY_CALLS;

export interface Server {
  /** `abandoned` aborts if nobody waits for the reply any more. */
  swap(question: Swap, abandoned: AbortSignal): Promise<Reply>;
  /** Whether the next exchange needs a new connection, as when a pool has closed its idle ones. */
  mustConnect(): boolean;
}

/**
 * Takes a store's calls to the server, in two lanes. Rows that are busy, contested or heavy have one to themselves, so
 * that the other clients' calls never wait behind them.
 */
export class Lanes implements Desk {
  readonly id = crypto.randomUUID().slice(-12);
  private readonly lanes = [new Lane(false), new Lane(true)] as const;
  private readonly known = new KnownRows();
  readonly rowNamed = this.known.named;
  /** Oldest first. */
  private waiting: Call[] = [];
  private clock: ServerClock | undefined;
  private answeredAt = Number.NEGATIVE_INFINITY;
  /** Whether the last exchange failed. An outage is no start, and its calls must fail in time. */
  private isFailing = false;
  private isScheduled = false;
  private pauseTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly onIdle: (() => void)[] = [];

  constructor(private readonly server: Server) {}

  call(job: Job, deadline: Deadline): void {
    const askedAt = performance.now();
    const serverTime = this.serverTimeAt(askedAt);
    const rows = mapped(rowNames(job.asked), (name) => this.known.acquire(name, askedAt, serverTime));
    const call = new Call(job, rows, deadline, askedAt);
    if (rows.some(hasOtherCalls) && (rows.some(isCrowded) || call.isBusy(askedAt))) {
      // Earlier calls for the same rows change lanes with it, so that it does not overtake them.
      for (const row of rows) if (hasOtherCalls(row)) row.markBusy(askedAt);
    }
    this.waiting.push(call);
    this.waitAnew(call, askedAt);
    this.schedule();
  }

  /** Undefined until the server has answered. */
  now(): number | undefined {
    return this.clock && this.serverTimeAt(performance.now());
  }

  serverTimeAt(localTime: number): number {
    return Math.floor(this.clock?.timeAt(localTime) ?? 0);
  }

  answer(call: Call, result: unknown): void {
    if (this.end(call)) call.job.resolve(result, call.askedAt);
  }

  fail(call: Call, error: unknown): void {
    if (this.end(call)) call.job.reject(error);
  }

  /** Resolves when every call has its answer. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.onIdle.push(resolve);
      this.schedule();
    });
  }

  /** The calls of one turn of the event loop go together. */
  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    afterPendingIo(() => {
      this.isScheduled = false;
      this.serve();
    });
  }

  private serve(): void {
    const now = performance.now();
    const [calm, busy] = this.lanes;
    const { waiting } = this;
    const canHelp = !busy.isRunning && waiting.length >= LEAST_SHARED && !waiting.some((call) => call.isBusy(now));
    if (!calm.isRunning) {
      const shares = canHelp && waiting.length >= 2 * LEAST_SHARED ? 2 : 1;
      const batch = takeBatch(waiting, false, now, waiting.length / shares);
      if (batch.calls.length > 0) void this.run(calm, batch);
    }
    if (!busy.isRunning && waiting.length + this.known.spentTurns.length > 0) {
      const batch = takeBatch(waiting, !canHelp || waiting.length < LEAST_SHARED, now, waiting.length);
      if (batch.calls.length > 0 || this.known.spentTurns.length > 0) void this.run(busy, batch);
      else this.waitOutPauses(now);
    }
    if (this.waiting.length > 0 || this.lanes.some((lane) => lane.isRunning)) return;
    for (const resolve of this.onIdle.splice(0)) resolve();
  }

  private waitOutPauses(now: number): void {
    clearTimeout(this.pauseTimer);
    let wakeAt = Number.POSITIVE_INFINITY;
    for (const { rows } of this.waiting) {
      for (const { pausedUntil } of rows) if (pausedUntil > now) wakeAt = Math.min(wakeAt, pausedUntil);
    }
    if (Number.isFinite(wakeAt)) this.pauseTimer = setTimeout(() => this.serve(), Math.ceil(wakeAt - now));
  }

  private async run(lane: Lane, batch: Batch): Promise<void> {
    const { calls, bytes } = batch;
    lane.isRunning = true;
    try {
      await this.exchange(lane, this.stillWanted(calls), bytes);
    } catch (error) {
      this.isFailing = true;
      for (const call of calls) this.fail(call, error);
    }
    lane.isRunning = false;
    lane.graceEndsAt = 0;
    endBatch(batch);
    const unanswered = calls.filter((call) => !call.isAnswered);
    if (unanswered.length > 0) this.waiting = unanswered.concat(this.waiting);
    if (this.waiting.length > 0 || this.known.spentTurns.length > 0 || this.onIdle.length > 0) this.schedule();
  }

  private async exchange(lane: Lane, calls: readonly Call[], bytes: number): Promise<void> {
    const wasIdle = performance.now() - this.answeredAt > IDLE_MS + lane.tripMs;
    const exchange = new Exchange(calls, this, lane.guesses, wasIdle);
    const spentTurns = exchange.spentTurns.concat(lane.isBusyLane ? this.known.spentTurns.splice(0) : []);
    if (exchange.asks.length === 0 && spentTurns.length === 0) return;

    const mustConnect = !this.clock || this.server.mustConnect();
    if (mustConnect) this.known.forgetRecords();
    const graceMs = this.isFailing ? 0 : (mustConnect ? START_MS : 0) + Math.floor(bytes / BYTES_PER_MS);
    const sentAt = performance.now();
    if (graceMs > 0) {
      lane.graceEndsAt = sentAt + graceMs;
      this.allWaitAnew(calls, sentAt);
    }
    const { asks, emptyZones, decidedAt, writers } = exchange;
    const question = {
      asks,
      emptyZones,
      spentTurns,
      turnMs: Math.min(LONGEST_TURN_MS, Math.ceil(2 * lane.tripMs) + TURN_MARGIN_MS),
      earliest: decidedAt,
      latest: Math.min(
        decidedAt + Math.ceil(2 * lane.tripMs) + MOST_LAG_MS + graceMs,
        this.clock?.deadlineOf(sentAt, remainingMs(writers, Math.min, Number.POSITIVE_INFINITY)) ?? 0,
      ),
    };
    let reply: Reply;
    try {
      reply = await lane.watch(calls, (abandoned) => this.server.swap(question, abandoned));
    } catch (error) {
      // A connection that had lain in the pool may have been dead all along. Each one is tried once.
      if (mustConnect || !isInterruption(error)) throw error;
      for (const call of writers) call.doubt ??= { error, versions: call.rows.map((row) => row.version) };
      return;
    }

    const receivedAt = performance.now();
    const reading = { serverTime: reply.serverTime, sentAt, receivedAt };
    this.clock ??= new ServerClock(reading);
    this.clock.narrow(reading);
    if (reply.isLate) this.clock.widen(reply.serverTime, sentAt);
    this.answeredAt = receivedAt;
    this.isFailing = false;
    lane.graceEndsAt = 0;
    lane.tripMs = mustConnect ? lane.tripMs : receivedAt - sentAt;
    exchange.conclude(reply, receivedAt, this.clock.quickestTripMs);
    this.allWaitAnew(this.stillWanted(calls), receivedAt);
  }

  /** Fails the calls that cannot go on, and gives the others. */
  private stillWanted(calls: readonly Call[]): Call[] {
    const now = performance.now();
    let late: Error | undefined;
    let previous: Deadline | undefined;
    let leftMs = 0;
    return calls.filter((call) => {
      if (call.isAnswered) return false;
      const { doubt, rows, deadline, askedAt } = call;
      if (deadline !== previous) leftMs = deadline.remainingMs();
      previous = deadline;
      if (leftMs <= 0) {
        late ??= timedOut();
        this.fail(call, late);
      } else if (doubt && rows.some((row, i) => row.version !== doubt.versions[i])) {
        this.fail(call, doubt.error);
      } else if (now - askedAt > Math.max(LONGEST_WAIT_MS, leftMs) && call.isBusy(now)) {
        const { name } = rows.find((row) => row.isBusy(now)) as Row;
        this.fail(call, new CounterError(`${name} is so busy that this call did not get its turn`));
      }
      return !call.isAnswered;
    });
  }

  /** The server has not failed the call so far, so it gets a whole timeout from when an answer is next due. */
  private waitAnew(call: Call, now: number): void {
    let dueAt = Math.max(now, this.lanes[0].graceEndsAt, this.lanes[1].graceEndsAt);
    for (let i = 0; i < call.rows.length; i++) dueAt = Math.max(dueAt, (call.rows[i] as Row).pausedUntil);
    if (dueAt > call.askedAt) call.deadline.extend?.(dueAt - call.askedAt, call.isBusy(now));
  }

  /** For the calls of an exchange, and those that wait for one. */
  private allWaitAnew(calls: readonly Call[], now: number): void {
    const all = calls.concat(this.waiting);
    for (let i = 0; i < all.length; i++) this.waitAnew(all[i] as Call, now);
  }

  /** False if it had ended already. */
  private end(call: Call): boolean {
    if (call.isAnswered) return false;
    call.isAnswered = true;
    for (let i = 0; i < call.rows.length; i++) this.known.release(call.rows[i] as Row, call.askedAt);
    return true;
  }
}
