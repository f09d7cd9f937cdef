import { pageZoneOf } from '@headgate/core/internal';
import type { Amendment, Check, Deadline, Mode, Receipt, Verdict } from '@headgate/core/store';

interface Common {
  /** The key of each amendment, or of each check and then its companions. Each is followed by its page, if any. */
  readonly names: readonly string[];
  /** The injected clock's time. */
  readonly now: number | undefined;
  readonly deadline: Deadline;
  /** Set on the steps that a request is split into, where a call cannot span slots. */
  readonly isStep: boolean;
  reject(error: Error): void;
}

export interface TakeRequest extends Common {
  readonly checks: readonly Check[];
  readonly mode: Mode;
  /** `sentAt` is local monotonic time. */
  resolve(verdicts: Verdict[], sentAt: number): void;
}

export interface AmendRequest extends Common {
  readonly amendments: readonly Amendment[];
  resolve(receipts: Receipt[]): void;
}

/** One atomic step of the script. */
export type ScriptRequest = TakeRequest | AmendRequest;

/** The zone of the page that a check may need. One that has been cut down to a single key has none, and stays loose. */
export function pageToTake(check: Check): string | undefined {
  return check.terms.companions?.length === 0 ? undefined : pageZoneOf(check);
}

/** A loose hold's amendment names one key, and so works while its Cluster slot migrates. */
export function pageToAmend({ action, check, origin }: Amendment): string | undefined {
  return (action === 'release' || action === 'renew') && (!origin || origin.isBundled) ? pageZoneOf(check) : undefined;
}
