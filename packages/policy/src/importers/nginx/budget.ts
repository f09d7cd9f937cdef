import { malformed } from './directive.js';

const MOST_STEPS = 10_000_000;

/** What each of these costs to read and keep. */
export const STEPS = { directive: 12, row: 4, limit: 20, location: 80, regex: 100, server: 400 };

/**
 * Bounds the work where parts of a configuration multiply: each `deny` repeats the `allow`s before it, and each burst
 * of a zone repeats the places of all the others. A step is one item visited, or one character of a rule.
 */
export class Budget {
  private steps = 0;

  constructor(private readonly file: string) {}

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps <= MOST_STEPS) return;
    const advice = 'Import its servers one by one, or group its allow and deny lines';
    const message = `the configuration is too intricate: the limit is ${MOST_STEPS} steps of translation. ${advice}`;
    throw malformed({ file: this.file }, message);
  }

  /** Pays for writing out a part of a rule. */
  written<Part extends object>(part: Part, times = 1): Part {
    this.spend(JSON.stringify(part).length * times);
    return part;
  }
}
