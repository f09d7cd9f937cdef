import { toError } from '../async/answer.js';

export type UserFunction = (request: unknown) => unknown;

/**
 * One run of a user function. Rules are evaluated synchronously: reading a lookup that has no value gives the lookup
 * itself, and the engine either waits for it and evaluates again, or applies the failure policy.
 */
export class Lookup {
  state: 'ready' | 'pending' | 'failed' | 'late' = 'ready';
  error: Error | undefined = undefined;
  /** Never rejects. */
  done: Promise<void> | undefined = undefined;
  /** In its request's list. */
  earlier: Lookup | undefined = undefined;
  private value: unknown = undefined;

  private constructor(readonly userFunction: UserFunction | undefined) {}

  static run(userFunction: UserFunction, request: unknown): Lookup {
    const lookup = new Lookup(userFunction);
    try {
      const value = userFunction(request);
      if (typeof (value as PromiseLike<unknown> | undefined)?.then === 'function') lookup.waitFor(value);
      else lookup.value = value;
    } catch (thrown) {
      lookup.fail(thrown);
    }
    return lookup;
  }

  /** A function that returned something unusable. */
  static failed(error: Error): Lookup {
    const lookup = new Lookup(undefined);
    lookup.fail(error);
    return lookup;
  }

  /** The value, or this lookup if it has none. */
  read(): unknown {
    return this.state === 'ready' ? this.value : this;
  }

  giveUp(timeoutMs: number): void {
    if (this.state !== 'pending') return;
    this.state = 'late';
    this.error = new Error(`a lookup did not finish within ${timeoutMs} ms`);
  }

  private waitFor(promise: unknown): void {
    this.state = 'pending';
    this.done = Promise.resolve(promise).then(
      (value) => {
        this.state = 'ready';
        this.value = value;
      },
      (thrown) => this.fail(thrown),
    );
  }

  private fail(thrown: unknown): void {
    this.state = 'failed';
    this.error = toError(thrown);
  }
}

/** A value that a key holds as its digest, after those that came before it. */
export interface Hidden {
  readonly value: string;
  readonly earlier: Hidden | undefined;
}

/** Scanning this many is quicker than making a Map. */
const FEW = 8;

/** The functions that have run for one request. */
export class Lookups {
  /** What keys have hidden so far, which later mounts must not show either. */
  hidden: Hidden | undefined = undefined;
  private latest: Lookup | undefined = undefined;
  private count = 0;
  private many: Map<UserFunction | undefined, Lookup> | undefined = undefined;

  of(userFunction: UserFunction): Lookup | undefined {
    for (let it = this.latest; it !== undefined; it = it.earlier) if (it.userFunction === userFunction) return it;
    return this.many?.get(userFunction);
  }

  add(lookup: Lookup): void {
    if (++this.count > FEW) {
      this.many = (this.many ?? new Map()).set(lookup.userFunction, lookup);
    } else {
      lookup.earlier = this.latest;
      this.latest = lookup;
    }
  }

  /** User functions then run afresh, at every mount that follows. */
  forget(): void {
    this.latest = undefined;
    this.count = 0;
    this.many = undefined;
  }
}
