export const ALLOWANCE = 'No client gets more than its allowance';
export const INNOCENCE = 'A client within its allowance gets no 429, block or threshold';
export const BILLING = 'What is billed is what was served';
export const BLOCKS = 'A block holds until it ends or is lifted, and no longer';
export const THRESHOLDS = 'A threshold that is due is emitted, once';
export const FAILURES = 'A failure follows its policy, and nothing hangs';

export function hold(invariant, holds, details) {
  if (!holds) throw new Error(`${invariant}: ${JSON.stringify(details)}`);
}

/** Ends a scenario that has run into a known fault. Each has a test in found.test.ts that is expected to fail. */
export class KnownGap extends Error {}
