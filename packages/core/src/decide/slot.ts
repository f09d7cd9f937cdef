import type { Origin } from '../contract.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import type { Progress, Settlement } from './settlement.js';
import type { Slots } from './slots.js';

/** A place among the requests in flight. */
export class Slot implements Settlement {
  private state: 'running' | 'left' | 'freed' = 'running';

  constructor(
    readonly check: RuleCheck,
    readonly origin: Origin,
    private readonly slots: Slots<Slot>,
  ) {
    slots.hold(this);
  }

  respond(): Progress {
    return undefined;
  }

  observe(): void {}

  setCost(): Progress {
    return undefined;
  }

  finish(): Progress {
    if (this.state === 'freed') return undefined;
    this.state = 'freed';
    return this.slots.release(this);
  }

  cancel(): Progress {
    return this.finish();
  }

  fail(): void {}

  settle(): Progress {
    return this.finish();
  }

  /** One last lease, in case the handler never says that it has ended. */
  leave(): Progress {
    if (this.state !== 'running') return undefined;
    this.state = 'left';
    return this.slots.letLapse(this);
  }
}
