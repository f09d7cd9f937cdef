import type { UserFunction } from '../config/options.js';
import { toError } from '../reporting/to-error.js';

/**
 * One run of a user function. Rules are evaluated synchronously: reading a lookup that has no value throws the lookup
 * itself, and the engine either waits for it and evaluates again, or applies the failure policy.
 */
export class Lookup {
  state: 'ready' | 'pending' | 'failed' | 'late' = 'ready';
  error: Error | undefined = undefined;
  /** Never rejects. */
  done: Promise<void> | undefined = undefined;
  private value: unknown = undefined;

  static run(userFunction: UserFunction, request: unknown): Lookup {
    const lookup = new Lookup();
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
    const lookup = new Lookup();
    lookup.fail(error);
    return lookup;
  }

  read(): unknown {
    if (this.state !== 'ready') throw this;
    return this.value;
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

/** The functions that have run for one request. */
export type Lookups = Map<UserFunction, Lookup>;
