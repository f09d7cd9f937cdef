import { judgedCount, Refusals } from '@headgate/core/internal';
import type { Amendment, Check, Deadline, Mode, Receipt, Store, Verdict } from '@headgate/core/store';
import slotOf from 'cluster-key-slot';
import { answerAcrossSlots, type Steps } from './across-slots.js';
import type { Channel } from './channel.js';
import { resetRules } from './reset-rules.js';
import { Batcher } from './script/batcher.js';
import { Lines } from './script/lines.js';
import { pageToAmend, pageToTake } from './script/request.js';
import { Start } from './start.js';
import { clearTimeout, performance, setTimeout } from './timers.js';

/** A registered symbol, so that the CommonJS and ES module builds know each other's stores. */
export const SETTINGS = Symbol.for('headgate.valkey.settings');

/** How long `close` waits for calls that are under way, and before that for a connection if they need one. */
const CLOSE_GRACE_MS = 250;

export interface Settings {
  /** Opens a channel for the keys that begin so. */
  readonly connect: (keyStart: string) => Channel;
  readonly prefix: string;
}

interface Link {
  readonly connection: Channel;
  readonly batcher: Batcher;
  /** Undefined where a request may not wait for another's call. */
  readonly lines: Lines | undefined;
  readonly start: Start;
}

export class ValkeyStore implements Store {
  private readonly refusals = new Refusals(() => performance.now());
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
    const connection = this.#settings.connect(this.keyStart);
    const batcher = new Batcher(connection, (request) => answerAcrossSlots(steps, request));
    const lines = connection.outlivesRequests
      ? new Lines({
          send: (request) => batcher.add(request),
          isPrompt: () => batcher.caller.isPrompt,
          localTime: () => performance.now(),
        })
      : undefined;
    this.#link = { connection, batcher, lines, start: new Start(connection, batcher.caller) };
    const steps = this.steps(this.#link);
  }

  take(
    asked: readonly Check[],
    mode: Mode,
    now: number | undefined,
    deadline: Deadline,
  ): Verdict[] | Promise<Verdict[]> {
    const { batcher, lines, start } = this.link();
    // The script finds a check's companions beside it.
    const checks = asked.slice(0, judgedCount(asked));
    if (checks.length === 0) return [];
    const { refusals } = this;
    const question = { checks, mode, now };
    const remembered = refusals.recall(question);
    if (remembered) return remembered;
    start.allowFor(deadline);
    const names = this.namesOf(checks);
    return new Promise((answer, fail) => {
      const entrance = lines?.entranceFor(checks);
      const resolve = (verdicts: Verdict[], sentAt: number): void => {
        refusals.note(question, verdicts, sentAt);
        answer(verdicts);
        entrance?.leave(true);
      };
      const reject = (error: Error): void => {
        fail(error);
        entrance?.leave(false);
      };
      const request = { names, checks, mode, now, deadline, isStep: false, resolve, reject };
      if (entrance) entrance.join(request);
      else batcher.add(request);
    });
  }

  amend(amendments: readonly Amendment[], now: number | undefined, deadline: Deadline): Promise<Receipt[]> {
    const { batcher, start } = this.link();
    if (amendments.length === 0) return Promise.resolve([]);
    start.allowFor(deadline);
    const names = this.namesToAmend(amendments);
    const send = (): Promise<Receipt[]> =>
      new Promise((resolve, reject) => {
        batcher.add({ names, amendments, now, deadline, isStep: false, resolve, reject });
        // A refund has to be on its way before the response that follows it.
        batcher.flush();
      });
    return Refusals.during(amendments, now, send);
  }

  async resetRules(names: ReadonlySet<string>, deadline: Deadline): Promise<void> {
    await resetRules(this.link().connection, names, deadline).finally(Refusals.forgetAll);
  }

  route(checks: readonly Check[]): string {
    const connection = this.#link?.connection;
    if (!connection?.isSharded) return '';
    return [...new Set(checks.map((check) => connection.addressOf(this.nameOf(check))))].sort().join(' ');
  }

  now(): number | undefined {
    const now = this.#link?.batcher.caller.serverNow();
    return now && Math.floor(now);
  }

  async close(): Promise<void> {
    if (!this.#link) return;
    const { connection, batcher, lines } = this.#link;
    this.#link = undefined;
    this.refusals.clear();
    lines?.releaseAll();
    batcher.flush();
    // What is left waits for the connection. If none comes, closing it rejects them.
    if (!batcher.isEmpty) await connection.whenReady(CLOSE_GRACE_MS).catch(() => {});
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, CLOSE_GRACE_MS);
      void batcher.caller.idle().then(() => resolve(clearTimeout(timer)));
    });
    connection.close();
  }

  /** The key is the hash tag, so on Cluster one client's counters share a slot and are decided in one step. */
  private nameOf({ terms, key }: Check, zone = terms.zone.name): string {
    return `${this.keyStart}${zone}:{${key}}`;
  }

  private namesOf(checks: readonly Check[]): string[] {
    const names: string[] = [];
    for (const check of checks) {
      names.push(this.nameOf(check));
      for (const { zone } of check.terms.companions ?? []) names.push(this.nameOf(check, zone.name));
      const page = pageToTake(check);
      if (page) names.push(this.nameOf(check, page));
    }
    return names;
  }

  private namesToAmend(amendments: readonly Amendment[]): string[] {
    const names: string[] = [];
    for (const amendment of amendments) {
      names.push(this.nameOf(amendment.check));
      const page = pageToAmend(amendment);
      if (page) names.push(this.nameOf(amendment.check, page));
    }
    return names;
  }

  private link(): Link {
    if (!this.#link) throw new Error('the Valkey store is closed');
    return this.#link;
  }

  private steps({ connection, batcher }: Link): Steps {
    return {
      slotOf: (check) => slotOf(connection.keyPrefix + this.nameOf(check)),
      take: (checks, mode, now, deadline) =>
        new Promise((resolve, reject) => {
          batcher.add({
            names: this.namesOf(checks),
            checks,
            mode,
            now,
            deadline,
            isStep: true,
            resolve,
            reject,
          });
        }),
      amend: (amendments, now, deadline) =>
        new Promise((resolve, reject) => {
          const names = this.namesToAmend(amendments);
          batcher.add({ names, amendments, now, deadline, isStep: true, resolve, reject });
          batcher.flush();
        }),
    };
  }
}
