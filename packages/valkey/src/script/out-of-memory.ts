// A server that is out of memory refuses the script before it starts. It runs the same script if its first line waives
// that check, and then nothing stops a write. So that one is only given requests that cannot fill the server further.

import { isReadinessCheck } from '@headgate/core/internal';
import { type Amendment, type Check, CounterError, type Verdict } from '@headgate/core/store';
import type { ScriptRequest } from './request.js';

/** A `CounterError`, which leaves the breaker closed, since the server still decides other requests. */
export class OutOfMemory extends CounterError {
  constructor() {
    super('Valkey is out of memory (OOM), and counts nothing more until some is freed or maxmemory is raised');
  }
}

export function isRefused(checks: readonly Check[], verdicts: readonly Verdict[]): boolean {
  return verdicts.some(({ outcome }, i) => outcome !== 'passed' && checks[i]?.terms.role === 'enforced');
}

/**
 * What a full server can do for a request, if anything. A decision becomes a peek, which is enough to refuse it.
 * `hasMemoryAgain` is asked for a request that would write. If it says yes, the request goes to `sendAgain`.
 */
export function withoutGrowth(
  request: ScriptRequest,
  hasMemoryAgain: () => Promise<boolean>,
  sendAgain: (request: ScriptRequest) => void,
): ScriptRequest | undefined {
  if (!mayGrow(request)) return request;
  const answer = hasMemoryAgain();
  const ifStillFull = (conclude: () => void): undefined =>
    void answer.then((hasMemory) => (hasMemory ? sendAgain(request) : conclude()));
  if ('amendments' in request) return ifStillFull(() => request.reject(new OutOfMemory()));
  const { checks, mode } = request;
  // `ready` would take a `CounterError` for an answer.
  if (checks.some(isReadinessCheck)) return ifStillFull(() => request.reject(new Error('Valkey is out of memory')));
  const resolve = (verdicts: Verdict[], sentAt: number): void =>
    ifStillFull(() => {
      if (isRefused(checks, verdicts) || !checks.some(counts)) request.resolve(verdicts, sentAt);
      else request.reject(new OutOfMemory());
    });
  return { ...request, mode: { inOrder: mode.inOrder, peek: true }, resolve };
}

function mayGrow(request: ScriptRequest): boolean {
  if ('amendments' in request) return request.amendments.some(takesMemory);
  return !request.mode.peek || request.checks.some(isReadinessCheck);
}

/** Now, or when it is settled. */
function counts({ terms }: Check): boolean {
  return terms.charge > 0 || terms.leaseMs > 0;
}

/** A charge with an origin settles a request that was admitted while there was memory, so few of those can come. */
function takesMemory({ action, amount, origin }: Amendment): boolean {
  return action === 'block' || (action === 'charge' && amount !== 0 && !origin);
}
