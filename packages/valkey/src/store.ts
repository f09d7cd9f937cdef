import { performance } from 'node:perf_hooks';
import { clearTimeout, setTimeout } from 'node:timers';
import type { Amendment, Check, Deadline, Mode, Receipt, Store, Verdict } from '@headgate/core/store';
import { amendAcrossSlots, type Steps, takeAcrossSlots } from './across-slots.js';
import { Connection } from './connection/connection.js';
import type { Settings } from './options.js';
import { Refusals } from './refusals.js';
import { Batcher } from './script/batcher.js';
import { Caller } from './script/caller.js';

/** A registered symbol, so that the CommonJS and ES module builds know each other's stores. */
export const SETTINGS = Symbol.for('headgate.valkey.settings');

/** How long `close` waits for settlements that are under way. */
const CLOSE_GRACE_MS = 250;

interface Link {
  readonly connection: Connection;
  readonly caller: Caller;
  readonly batcher: Batcher;
}

export class ValkeyStore implements Store {
  private readonly refusals = new Refusals();
  private readonly keyStart: string;
  /** Private fields, so that a logged store shows no password. */
  readonly #settings: Settings;
  #link: Link | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.keyStart = `${settings.prefix}:v1:`;
  }

  get [SETTINGS](): Settings {
    return this.#settings;
  }

  open(): void {
    if (this.#link) return;
    const connection = new Connection(this.#settings.source);
    const caller = new Caller(connection);
    connection.onChange(() => connection.state === 'ready' && caller.warmUp());
    this.#link = { connection, caller, batcher: new Batcher(connection, caller) };
  }

  take(
    checks: readonly Check[],
    mode: Mode,
    now: number | undefined,
    deadline: Deadline,
  ): Verdict[] | Promise<Verdict[]> {
    const { connection, batcher } = this.link();
    const { refusals } = this;
    const names = checks.map((check) => this.nameOf(check));
    const question = { names, checks, mode, now };
    const remembered = refusals.recall(question);
    if (remembered) return remembered;
    return new Promise((answer, reject) => {
      const resolve = (verdicts: Verdict[], sentAt: number): void => {
        refusals.note(question, verdicts, sentAt);
        answer(verdicts);
      };
      if (!connection.isCluster) return batcher.add({ names, checks, mode, now, deadline, resolve, reject });
      const startedAt = performance.now();
      takeAcrossSlots(this.steps(), checks, mode, now, deadline).then((it) => resolve(it, startedAt), reject);
    });
  }

  amend(amendments: readonly Amendment[], now: number | undefined, deadline: Deadline): Promise<Receipt[]> {
    const steps = this.steps();
    const names = amendments.map(({ check }) => this.nameOf(check));
    const forget = (): void => Refusals.forget(names, now !== undefined);
    forget();
    const receipts = this.link().connection.isCluster
      ? amendAcrossSlots(steps, amendments, now, deadline)
      : steps.amend(amendments, now, deadline);
    // Refusals that were on their way have arrived by then.
    return receipts.finally(forget);
  }

  route(checks: readonly Check[]): string {
    const connection = this.#link?.connection;
    if (!connection?.isCluster) return '';
    return [...new Set(checks.map((check) => connection.addressOf(this.nameOf(check))))].sort().join(' ');
  }

  now(): number | undefined {
    const now = this.#link?.caller.serverNow();
    return now && Math.floor(now);
  }

  async close(): Promise<void> {
    if (!this.#link) return;
    const { connection, caller, batcher } = this.#link;
    this.#link = undefined;
    this.refusals.clear();
    batcher.flush();
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, CLOSE_GRACE_MS);
      void caller.idle().then(() => resolve(clearTimeout(timer)));
    });
    connection.close();
  }

  /** The key is the hash tag, so on Cluster one client's counters share a slot and are decided in one step. */
  private nameOf({ terms, key }: Check): string {
    return `${this.keyStart}${terms.zone.name}:{${key}}`;
  }

  private link(): Link {
    if (!this.#link) throw new Error('the Valkey store is closed');
    return this.#link;
  }

  private steps(): Steps {
    const { connection, batcher } = this.link();
    return {
      slotOf: (check) => connection.slotOf(this.nameOf(check)),
      take: (checks, mode, now, deadline) =>
        new Promise((resolve, reject) => {
          batcher.add({
            names: checks.map((check) => this.nameOf(check)),
            checks,
            mode,
            now,
            deadline,
            resolve,
            reject,
          });
        }),
      amend: (amendments, now, deadline) =>
        new Promise((resolve, reject) => {
          const names = amendments.map(({ check }) => this.nameOf(check));
          batcher.add({ names, amendments, now, deadline, resolve, reject });
          // A refund has to be on its way before the response that follows it.
          batcher.flush();
        }),
    };
  }
}
