import type { LockedCounters, Refusals } from '@headgate/core/internal';
import type { Check, Deadline, Mode, Verdict } from '@headgate/core/store';
import type { BlockZones } from './block-zones.js';
import { ZonesInUse } from './exchange.js';
import type { Lanes } from './lanes.js';
import type { Job } from './rows.js';

/** Where a `take` goes, and what learns from its answer. */
export interface StoreParts {
  readonly lanes: Lanes;
  readonly blockZones: BlockZones;
  readonly refusals: Refusals;
}

const isBlocked = ({ blockedUntil }: Verdict): boolean => blockedUntil !== undefined;

/** One request's job. It leaves out the rows of blocks while there seem to be none, and asks again if there are. */
export class Take implements Job<Verdict[]> {
  readonly asked: readonly Check[];
  readonly emptyZones: readonly string[];

  constructor(
    private readonly question: { checks: readonly Check[]; mode: Mode; now: number | undefined },
    private readonly deadline: Deadline,
    private readonly parts: StoreParts,
    private readonly onVerdicts: (verdicts: Verdict[]) => void,
    private readonly onError: (error: unknown) => void,
  ) {
    const { checks } = question;
    this.emptyZones = parts.blockZones.emptyAmong(checks);
    this.asked = checks.slice(0, checks.length - this.emptyZones.length);
  }

  send(): void {
    this.parts.lanes.call(this, this.deadline);
  }

  apply(counters: LockedCounters): Verdict[] {
    return counters.take(this.asked, this.question.mode, this.question.now);
  }

  resolve(verdicts: Verdict[], askedAt: number): void {
    const { blockZones, refusals } = this.parts;
    // A block that an earlier release began is in its counter alone, until a request brings the companion.
    if (verdicts.some(isBlocked)) for (const zone of this.emptyZones) blockZones.markInUse(zone);
    refusals.note(this.question, verdicts, askedAt);
    this.onVerdicts(verdicts);
  }

  reject(error: unknown): void {
    if (!(error instanceof ZonesInUse)) return void this.onError(error);
    for (const zone of this.emptyZones) if (error.zones.includes(zone)) this.parts.blockZones.markInUse(zone);
    new Take(this.question, this.deadline, this.parts, this.onVerdicts, this.onError).send();
  }
}
