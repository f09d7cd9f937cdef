import type { Decision } from '@headgate/core';
import type { Operations } from '@headgate/core/internal';
import type { Arrival } from '../http/arrival.js';
import { browserSecretIn } from '../http/browser-secret.js';
import type { Ledger } from '../storage/storage.js';
import { pagesOf, trim } from '../storage/trim.js';
import { Attempt, ownersOf, type Pass } from './attempt.js';
import { decodeRow, encodeRow, rowId } from './rows.js';
import type { Tries } from './tries.js';

const LASTS_MS = 24 * 3_600_000;
const RENEWED_AFTER_MS = 3_600_000;
const MOST_PASSES = 200;
/** Nothing in it that a router could read as a way out of the control API's own paths. */
const PLAIN_PATH = /^(?:https?:\/\/[^/?#\\]+)?((?:\/(?:[\w~:@-]|%3A|\.(?!\.))+)+)\/?(?:\?|$)/i;

const decodePass = (text: string | undefined) => decodeRow<Pass>(text, 'ip', 'path', 'until');
const nameOf = ({ ip, path, caller }: Omit<Pass, 'until'>): string => [ip, path, caller ?? []].flat().join(' ');

function browserOf(cookies: string | null | undefined): string | undefined {
  const secret = browserSecretIn(cookies);
  return secret && rowId(secret);
}

/** Lets whoever made a change reach the control API to undo it, past any ban and any document's rule. */
export class WayIn {
  private passes: readonly Pass[] = [];
  private total = 0;
  private isClosed = false;

  constructor(
    private readonly operations: Operations,
    private readonly ledger: Ledger,
    private readonly tries: Tries,
  ) {}

  /** Undefined unless the request was shut out, and has come by this way. */
  attemptOf(decision: Decision | undefined): Attempt | undefined {
    const taken = decision && this.operations.clients.tryOf(decision);
    return taken instanceof Attempt ? taken : undefined;
  }

  async keep(holder: Pick<Pass, 'ip' | 'path' | 'caller'>, request: Request, arrival: Arrival): Promise<void> {
    const end = this.operations.now() + LASTS_MS;
    const held = this.passes.find((it) => nameOf(it) === nameOf(holder));
    const browser = browserOf(request.headers.get('cookie')) ?? held?.browser;
    const pass = { ...holder, browser, until: new Date(end).toISOString() };
    const isFresh = held && held.browser === browser && Date.parse(held.until) > end - RENEWED_AFTER_MS;
    if (!isFresh) this.use([pass, ...this.passes.filter((it) => it !== held)]);
    // A change that came by this way brings no new tries, or changes between guesses would allow any number.
    if (!this.attemptOf(arrival.decision)) {
      const now = Date.now();
      await Promise.all(ownersOf(pass).map((owner) => this.tries.giveBack(owner, ({ at }) => at <= now)));
    }
    if (isFresh) return;
    await this.store(pass);
    await trim(this.ledger, MOST_PASSES, ({ text }) => (this.holds(decodePass(text)) ? '' : undefined));
    await this.tries.trim();
  }

  /**
   * Takes in the passes of other processes, and writes its own back if the storage has lost them all. A `Follower`
   * would take a trimmed pass for a lost one, and put it back.
   */
  async sync(): Promise<void> {
    const { total } = await this.ledger.after(Number.MAX_SAFE_INTEGER, 1);
    const stored: Pass[] = [];
    if (total !== this.total) {
      for await (const rows of pagesOf(this.ledger)) stored.push(...rows.flatMap(({ text }) => decodePass(text) ?? []));
      if (stored.length === 0) for (const pass of this.passes) await this.store(pass);
    }
    this.total = total;
    const names = new Set(stored.map(nameOf));
    this.use([...stored, ...this.passes.filter((it) => !names.has(nameOf(it)))]);
    await this.tries.flush();
  }

  close(): void {
    this.isClosed = true;
    this.use([]);
  }

  private async store(pass: Pass): Promise<void> {
    const id = rowId(nameOf(pass));
    await this.ledger.swap([{ id, expected: await this.ledger.get(id), text: encodeRow(pass) }]);
  }

  private holds(pass: Pass | undefined): boolean {
    return !!pass && Date.parse(pass.until) > this.operations.now();
  }

  private use(all: readonly Pass[]): void {
    const passes = all.filter((it) => this.holds(it)).slice(0, MOST_PASSES);
    const paths = [...new Set(passes.map(({ path }) => path))];
    this.passes = passes;
    const { clients } = this.operations;
    if (passes.length === 0 || this.isClosed) clients.offerWayIn(undefined);
    else {
      clients.offerWayIn((url, view) => {
        if (!paths.some((path) => url.includes(path))) return undefined;
        const [asked, ip] = [`${PLAIN_PATH.exec(url)?.[1]}/`, view.clientText()];
        const held = passes.filter((it) => asked.startsWith(`${it.path}/`) && it.ip === ip && this.holds(it));
        const [first, ...others] = held;
        if (!first) return undefined;
        const browser = browserOf(view.header('cookie'));
        const own = held.find((it) => browser !== undefined && it.browser === browser);
        return new Attempt(this.tries, [first, ...others], own, view.header('authorization') !== undefined);
      });
    }
  }
}
