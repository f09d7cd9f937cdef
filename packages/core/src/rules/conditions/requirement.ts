import type { RequestView } from '../../request/view.js';

/** A part of a request that rules can be found by. Reading it runs no user function. */
export interface ValueSource {
  /** Those with one name are alike. */
  readonly name: string;
  /** Its values under every reading of the request. */
  readonly valuesIn: (view: RequestView) => readonly string[];
}

/**
 * A request meets it if one of the sources has one of its values. For any other request, a test that has this
 * requirement does not hold, and runs no user function.
 */
export type Requirement = readonly { readonly source: ValueSource; readonly values: readonly string[] }[];
