import { andThen, attempt } from '../async/and-then.js';
import type { Answer } from '../contract.js';
import { type Basis, withoutRules } from '../decide/basis.js';
import { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import type { Selection } from '../decide/selection.js';
import { forEachSettlement } from '../decide/settlement.js';
import type { CheckRequest } from '../request/check-request.js';
import { MountedPassage, type Passage } from './passage.js';

/** One place in an app where rules run. */
export interface Mount {
  /**
   * Decides a request. `earlier` is the decision that another mount left on it, if any. Throws or rejects if a user
   * function fails closed. A promise is made only when something has to be waited for.
   */
  enter(request: CheckRequest, earlier: unknown): Answer<Passage>;
}

/** The rules whose ids are in `repeated` count each time that a request enters. */
export function mountOf(selection: Selection, { delayed, reporter }: Engine, repeated?: ReadonlySet<string>): Mount {
  const basisOf = (earlier: LimiterDecision): Basis =>
    repeated ? withoutRules(LimiterDecision.basisOf(earlier), repeated) : LimiterDecision.basisOf(earlier);
  const later = (own: Promise<LimiterDecision>, costHeaders: readonly string[]) =>
    own.then((decided): Passage => new MountedPassage(delayed, decided, undefined, costHeaders));
  const enterAgain = (request: CheckRequest, earlier: LimiterDecision): Answer<Passage> => {
    const before = basisOf(earlier);
    const { costHeaders } = selection;
    // A request that gets no further owes nothing to earlier mounts. One of several calls in it is not the request.
    const cancel = (): void => void (repeated || forEachSettlement(before.settlements, (it) => it.cancel()));
    const cancelAndThrow = (thrown: unknown): never => {
      cancel();
      throw thrown;
    };
    return andThen(
      attempt(() => selection.decide(request, before), cancelAndThrow),
      (own) => {
        if (!own.allowed) cancel();
        const passage = new MountedPassage(delayed, own, before, costHeaders);
        reporter.events.emit('join', { earlier, later: own, joined: passage.decision });
        return passage;
      },
    );
  };
  return {
    enter(request, earlier) {
      if (earlier instanceof LimiterDecision) return enterAgain(request, earlier);
      const { costHeaders } = selection;
      const own = selection.decide(request, undefined);
      if (own instanceof LimiterDecision) return new MountedPassage(delayed, own, undefined, costHeaders);
      return later(own, costHeaders);
    },
  };
}
