import type { Check } from '@headgate/core/store';
import { type Entrance, FEW, Line, type Outlet } from './line.js';
import type { TakeRequest } from './request.js';

const TALLIES = 256;
/** Addresses and digests differ at their ends. */
const HASHED_CHARACTERS = 4;

/** Counts the requests of many clients together, which is much cheaper than a line for each. */
class Tally implements Entrance {
  sent = 0;

  constructor(private readonly outlet: Outlet) {}

  join(request: TakeRequest): void {
    this.sent++;
    this.outlet.send(request);
  }

  leave(): void {
    // A reply that cannot be read fails its whole batch, also the requests that had left.
    if (this.sent > 0) this.sent--;
  }
}

function hashOf(checks: readonly Check[]): number {
  let hash = 0;
  for (let i = 0; i < checks.length; i++) {
    const { key } = checks[i] as Check;
    for (let at = Math.max(0, key.length - HASHED_CHARACTERS); at < key.length; at++) {
      hash = (hash * 31 + key.charCodeAt(at)) % TALLIES;
    }
  }
  return hash;
}

/**
 * Keeps each client's burst in the process. Valkey serves whatever has reached it in order, so there a burst would stand
 * in front of everybody, in every process.
 */
export class Lines {
  private readonly tallies: Tally[];
  private readonly byClient = new Map<string, Line>();

  constructor(private readonly outlet: Outlet) {
    this.tallies = Array.from({ length: TALLIES }, () => new Tally(outlet));
  }

  /** The request must join it at once. */
  entranceFor(checks: readonly Check[]): Entrance {
    const tally = this.tallies[hashOf(checks)] as Tally;
    if (tally.sent < FEW && this.byClient.size === 0) return tally;
    const client = checks.map(({ key }) => key).join(' ');
    return this.byClient.get(client) ?? (tally.sent < FEW ? tally : this.open(client));
  }

  /** For a store that closes. */
  releaseAll(): void {
    for (const line of this.byClient.values()) line.release(Number.POSITIVE_INFINITY);
  }

  private open(client: string): Line {
    const line: Line = new Line(this.outlet, () => this.byClient.get(client) === line && this.byClient.delete(client));
    this.byClient.set(client, line);
    return line;
  }
}
