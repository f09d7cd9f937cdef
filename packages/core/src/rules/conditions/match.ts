import type { Lookup } from '../../request/lookup.js';
import type { Reading } from '../../request/target.js';
import type { Pattern } from './pattern.js';

/** A pattern that fitted these segments, after those that fitted before it. */
interface Fit {
  readonly pattern: Pattern;
  readonly compared: readonly string[];
  readonly segments: readonly string[];
  readonly earlier: Fit | undefined;
}

/** How a condition holds: under which readings of the path and the method, and with which variables. */
export class Match {
  constructor(
    /** Undefined means the cleaned one. */
    readonly reading: Reading | undefined,
    /** Undefined means the request's own. */
    readonly method: string | undefined,
    private readonly latest?: Fit,
  ) {}

  /** This match with the pattern's variables, or undefined if the pattern does not fit. */
  through(pattern: Pattern, compared: readonly string[], segments = compared): Match | undefined {
    if (!pattern.fits(compared)) return undefined;
    if (pattern.captures.length === 0) return this;
    return new Match(this.reading, this.method, { pattern, compared, segments, earlier: this.latest });
  }

  param(name: string): string | undefined {
    for (let fit = this.latest; fit; fit = fit.earlier) {
      const place = fit.pattern.placeOf(name, fit.compared);
      if (place !== undefined) return fit.segments[place];
    }
    return undefined;
  }
}

/** Where every rule starts. */
export const UNDER_CLEANED_PATH = new Match(undefined, undefined);

/** A test's answer: how it holds, undefined if it does not, or the lookup without which it cannot tell. */
export type Finding = Match | Lookup | undefined;
