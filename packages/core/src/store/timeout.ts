import type { Answer, Check } from '../contract.js';

/** A call that missed its deadline. The store may have carried it out, and may yet say so. */
export class StoreTimeout extends Error {
  #late: { checks: readonly Check[]; answer: Answer<unknown> } | undefined;

  constructor(timeoutMs: number, checks: readonly Check[], answer: Answer<unknown>) {
    super(`the store did not answer within ${timeoutMs} ms`);
    this.#late = { checks, answer };
  }

  /** Gives it once, since several requests may have waited for one call. */
  claimAnswer(): { checks: readonly Check[]; answer: Answer<unknown> } | undefined {
    const late = this.#late;
    this.#late = undefined;
    return late;
  }
}
