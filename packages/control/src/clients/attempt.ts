import { randomUUID } from 'node:crypto';
import type { Tries } from './tries.js';

/** Stored. One without a `caller` is for any of the platform's operators. */
export interface Pass {
  readonly ip: string;
  /** Where the control API is mounted. */
  readonly path: string;
  readonly until: string;
  readonly caller?: string | undefined;
  /** A digest of the secret of the browser that the change came from. */
  readonly browser?: string | undefined;
}

/** Who owns tries: the holder's browser, whose tries no neighbour can spend, and then everyone at the address. */
export function ownersOf({ ip, path, caller }: Pass): [browser: string, address: string] {
  return [`${ip} ${path} ${caller}`, `${ip} ${path}`];
}

/** One request from an address that has passes, before it is known who sends it. */
export class Attempt {
  private readonly id = randomUUID();
  private owner: string | undefined;

  constructor(
    private readonly tries: Tries,
    private readonly passes: readonly [Pass, ...Pass[]],
    /** The pass of the browser that the request comes from. */
    private readonly own: Pass | undefined,
    private readonly hasAuthorization: boolean,
  ) {}

  async take(): Promise<boolean> {
    const { id, hasAuthorization } = this;
    for (const owner of this.own ? ownersOf(this.own) : ownersOf(this.passes[0]).slice(1)) {
      this.owner = owner;
      if (await this.tries.take(owner, { id, hasAuthorization })) return true;
    }
    return false;
  }

  async giveBack(): Promise<void> {
    if (this.owner !== undefined) await this.tries.giveBack(this.owner, ({ id }) => id === this.id);
  }

  /** For a request that has signed in, and so was no wrong guess. Resolves to whether the caller holds a pass. */
  async signedInAs(caller: string): Promise<boolean> {
    await this.giveBack();
    // With HTTP Basic, a browser asks without credentials first, and that 401 was no guess either.
    if (this.own?.caller === caller && this.hasAuthorization) {
      const now = Date.now();
      await this.tries.giveBack(ownersOf(this.own)[0], (it) => !it.hasAuthorization && it.at <= now);
    }
    return this.passes.some((it) => (it.caller ?? caller) === caller);
  }
}
