import { toError } from '@headgate/core/internal';
import slotOf from 'cluster-key-slot';
import type { Channel } from '../channel.js';
import { Misdirected, Refused } from '../connection/errors.js';
import type { ScriptCall } from '../driver.js';
import { bytesOfReply, hexOf, inText, sha1Of, unmarked, withMarkedText } from './text.js';

/** Runs one command, such as `['EVALSHA', …]`, and resolves to its reply. It rejects with the server's error. */
export type Send = (words: string[]) => Promise<unknown>;

// Clients put words of their own first, and some add the command. No key has a space, so none can pass for these.
const NO_SCRIPT = /^NOSCRIPT\b|No matching script/;
const OUT_OF_MEMORY = /^OOM\b|used memory > 'maxmemory'/;
const CROSS_SLOT = /^CROSSSLOT\b|don't hash to the same slot/;
/** An error may quote the whole script. */
const LONGEST_MESSAGE = 300;

/** The app's own client does the connecting. This starts nothing until it is called, as edge runtimes require. */
export class SendChannel implements Channel {
  readonly outlivesRequests = false;
  readonly keyPrefix = '';
  readonly clock = undefined;
  state: Channel['state'] = 'ready';
  isSharded = false;
  /** Of each script's text form, by the SHA-1 of its own. */
  private readonly shas = new Map<string, string>();

  constructor(
    private readonly send: Send,
    readonly keyStart: string,
  ) {}

  get failure(): Error {
    return new Error('the Valkey store is closed');
  }

  onChange(): void {}

  async whenReady(): Promise<void> {
    if (this.state !== 'ready') throw this.failure;
  }

  addressOf(): string {
    return '';
  }

  async evaluate({ source, sha, keys, args, binary }: ScriptCall): Promise<unknown> {
    const rest = [String(keys.length), ...keys, ...args.map((it) => (typeof it === 'string' ? it : hexOf(it)))];
    if (!binary) return unmarked(await this.run(['EVAL', withMarkedText(source), ...rest], keys));
    if (!sha) return bytesOfReply(await this.run(['EVAL', inText(source), ...rest], keys));
    const textSha = this.shas.get(sha) ?? (await sha1Of(inText(source)));
    this.shas.set(sha, textSha);
    return bytesOfReply(await this.run(['EVALSHA', textSha, ...rest], keys));
  }

  close(): void {
    this.state = 'down';
  }

  private async run(words: string[], keys: readonly string[]): Promise<unknown> {
    const { send } = this;
    try {
      return await send(words);
    } catch (thrown) {
      const message = toError(thrown).message.slice(0, LONGEST_MESSAGE);
      if (NO_SCRIPT.test(message)) throw new Refused(`NOSCRIPT ${message}`);
      if (OUT_OF_MEMORY.test(message)) throw new Refused(message.startsWith('OOM') ? message : `OOM ${message}`);
      // Its requests may have been gathered before another call found the server sharded.
      const canDoBetter = !this.isSharded || new Set(keys.map((key) => slotOf(key))).size > 1;
      if (!CROSS_SLOT.test(message) || !canDoBetter) throw new Error(`\`send\` failed: ${message}`);
      this.isSharded = true;
      throw new Misdirected(`Valkey answered: ${message}`);
    }
  }
}
