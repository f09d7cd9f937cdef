// Which `threshold` events may come, and which must.
import { hold, INNOCENCE, THRESHOLDS } from './invariants.ts';
import { nameOf } from './ledger.ts';

export class Notices {
  /** The events so far whose period has not been restarted. */
  sent = [];
  /** Shares that counts have reached since the last `compare`. */
  reached = [];

  constructor(clock, tally) {
    Object.assign(this, { clock, tally });
  }

  /** `isAnswered` is false if the process may not have heard of the count. */
  counted(terms, before, after, isAnswered) {
    const { rule, limit, window } = terms;
    for (const fraction of rule.notifyAt?.filter((it) => limit > 0 && after / limit >= it) ?? []) {
      const [isCrossed, isDue] = [before / limit < fraction, isAnswered && after > before];
      // A limit that the caller has left out says little about what was reached earlier.
      if (terms.lacksLimit && !isCrossed) continue;
      this.reached.push({ name: nameOf(terms), window, fraction, isCrossed, isDue });
    }
  }

  forget(name, window = undefined) {
    this.sent = this.sent.filter((it) => it.name !== name || (window !== undefined && it.window !== window));
  }

  compare(events) {
    const reached = this.reached.splice(0).sort((a, b) => b.isCrossed - a.isCrossed);
    for (const { ruleId, values, fraction, resetsAt } of events) {
      const event = { name: `${ruleId} ${values[0]}`, fraction, resetsAt: resetsAt.getTime() };
      const cause = reached.find((it) => isSameShare(it, event) && !it.isEmitted);
      hold(reached.some((it) => isSameShare(it, event)) ? THRESHOLDS : INNOCENCE, cause, { unexpected: event });
      const isRepeated = this.sentFor(cause).some((it) => it.resetsAt === event.resetsAt);
      hold(THRESHOLDS, cause.isCrossed || !isRepeated, { repeated: event });
      this.tally(cause.isCrossed ? 'threshold: crossed' : 'threshold: caught up');
      cause.isEmitted = true;
      this.sent.push({ ...event, window: cause.window });
    }
    for (const share of reached.filter(({ isDue, isEmitted }) => isDue && !isEmitted)) {
      const isKnown = this.sentFor(share).some(({ resetsAt }) => resetsAt > this.clock());
      hold(THRESHOLDS, isKnown && !share.isCrossed, { missing: share });
    }
  }

  sentFor(share) {
    return this.sent.filter((it) => isSameShare(it, share) && it.window === share.window);
  }
}

const isSameShare = (one, other) => one.name === other.name && one.fraction === other.fraction;
