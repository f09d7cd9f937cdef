// What script/wire.ts and the Lua script say to each other. generate.mjs writes both sides' constants from this table.
// Nothing here is stored, so all of it may change.

/** Each list is numbered from 1. In Lua, `sliding-log` is `ALGORITHM_SLIDING_LOG`. */
export const CODES = {
  ALGORITHM: ['fixed-window', 'sliding-window', 'sliding-log', 'bucket', 'concurrency', 'spacing'],
  // `block` is for an amendment of that companion.
  ROLE: ['enforced', 'shadow', 'counting', 'block'],
  ACTION: ['take', 'charge', 'refund', 'release', 'renew', 'clear', 'block', 'unblock', 'reset'],
  // What a record of the reply starts with. A verdict's is its outcome, plus flags.
  ANSWER: ['passed', 'limited', 'blocked', 'crowded', 'oversized', 'amended', 'unreadable'],
};

/** Bits above those of an answer. `blocked` means that nothing remains, and `detailed` that `DETAILS` follow. */
export const FLAGS = { charged: 8, blocked: 16, detailed: 32, twin: 64, bundled: 128 };

/**
 * Each field is a little-endian 64-bit float, and a truth value is 1 or 0. In Lua, `RUN_FIELDS` is a record's names,
 * `RUN_FORMAT` is for `struct`, and `RUN_SIZE` is in bytes.
 */
export const RECORDS = {
  // The argument is a batch, then its runs. A run to take has `count` checks, and stands for `repeats` requests that
  // differ only in their keys. Any other has one check, then `count` amendments of that counter. Each request has
  // `keyCount` keys. A check's own is at `keyAt` among them, from 1, and those of its `companions` follow.
  // The page for a hold's stub is at `pageAt` among them, or that is 0.
  // A `peek` of 2 also tries the commands that write. Places in the argument count from 1.
  // `searchesFar` allows long searches of logs for a retry time, and the reply's `searchedFar` says that one was wanted.
  // A fixed window with a `windowMs` starts at its first charge if `firstEnd` is -1.
  BATCH: ['notBefore', 'notAfter', 'runCount', 'readsAhead', 'searchesFar'],
  RUN: ['action', 'inOrder', 'peek', 'count', 'repeats', 'injectedNow', 'keyCount', 'nextRunAt'],
  CHECK: [
    'algorithm',
    'windowMs',
    'firstEnd',
    'secondEnd',
    'limit',
    'capacity',
    'need',
    'cost',
    'delayAfter',
    'blockMs',
    'leaseMs',
    'countRefused',
    'role',
    'anchor',
    'ticket',
    'keyAt',
    'companions',
    'extrasAt',
  ],
  AMENDMENT: ['ticket', 'renews', 'amount', 'originAt', 'originGeneration', 'pageAt'],
  // What few requests read of a check, at the end of its run. `stepCount` durations of growing blocks follow.
  EXTRAS: [
    'mark',
    'twinMark',
    'periodStart',
    'periodEnd',
    'renewsBefore',
    'forgetAfterMs',
    'blockAfter',
    'refusalSpanMs',
    'stepCount',
    'pageAt',
  ],
  // The reply is its head, then the verdicts of each request or the receipt of each run, or in their place a failure.
  REPLY: ['serverNow', 'ran', 'searchedFar'],
  VERDICT: ['answer', 'inUse', 'waitMs'],
  DETAILS: ['nextUnitMs', 'delayMs', 'stamp', 'generation', 'blockedUntil'],
  RECEIPT: ['answer', 'found', 'stamp', 'generation', 'inUse', 'endsAt'],
  FAILURE: ['answer', 'key'],
};
