export interface ClientCount {
  /** The address. Undefined if the log has none. */
  readonly client: string | undefined;
  /** The counter that held the client back, as in events and logs. */
  readonly key: string;
  refused: number;
  delayed: number;
}

const MOST_CLIENTS = 20_000;

/** The clients that one rule holds back, in bounded memory. */
export class ClientTally {
  /** Set once the smaller half has had to be forgotten. Counts are then lower bounds. */
  partial = false;
  private counts = new Map<string, ClientCount>();

  get size(): number {
    return this.counts.size;
  }

  add(client: string | undefined, key: string, kind: 'refused' | 'delayed'): void {
    const name = `${client ?? ''} ${key}`;
    const count = this.counts.get(name) ?? this.start(name);
    count[kind]++;
  }

  top(count: number): ClientCount[] {
    return this.ranked()
      .slice(0, count)
      .map(([, it]) => it);
  }

  private start(name: string): ClientCount {
    if (this.counts.size >= MOST_CLIENTS) {
      this.counts = new Map(this.ranked().slice(0, MOST_CLIENTS / 2));
      this.partial = true;
    }
    // A copy, because a part of a string keeps the whole chunk of the log alive.
    const copy = Buffer.from(name).toString();
    const [client, key = ''] = copy.split(' ');
    const count = { client: client || undefined, key, refused: 0, delayed: 0 };
    this.counts.set(copy, count);
    return count;
  }

  private ranked(): [string, ClientCount][] {
    return [...this.counts].sort(([, one], [, other]) => other.refused - one.refused || other.delayed - one.delayed);
  }
}
