import { andThen, attempt } from '../async/and-then.js';
import type { Answer } from '../contract.js';
import { type Basis, joined, withoutRules } from '../decide/basis.js';
import { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import type { Postponement } from '../decide/postponement.js';
import type { Selection } from '../decide/selection.js';
import { forEachSettlement, settlementsNamed } from '../decide/settlement.js';
import type { CheckRequest } from '../request/check-request.js';
import type { SettledResponse } from '../rules/conditions/response.js';
import { MountedPassage, type Passage } from './passage.js';

/** One place in an app where rules run. */
export interface Mount {
  /**
   * Decides a request. `earlier` is the decision that another mount left on it, if any. Throws or rejects if a user
   * function fails closed. A promise is made only when something has to be waited for.
   * With `postpone`, the rules whose key is not there yet are left out. If there are any, it is called with them.
   */
  enter(request: CheckRequest, earlier: unknown, postpone?: (rest: Postponed) => void): Answer<Passage>;
}

/** The rules that a mount has left for later. `earlier` is the request's latest decision. */
interface Postponed {
  /** Decides them, with their functions run afresh. */
  enter(earlier: unknown): Answer<Passage>;
  /** Counts a request that the app has answered before they could be decided. Gives the next `earlier`. Never rejects. */
  count(earlier: unknown, response: SettledResponse): Promise<unknown>;
}

/** What the rules that did not wait have made of a request, once that is known. */
type Early = { basis?: Basis };

type Decide = (before: Basis | undefined) => Answer<LimiterDecision>;

/** The rules whose ids are in `repeated` count each time that a request enters. */
/** Calls `undo` if the request is refused, or if deciding it throws. */
function undoUnlessAllowed(decide: () => Answer<LimiterDecision>, undo: () => void): Answer<LimiterDecision> {
  const decided = attempt(decide, (thrown) => {
    undo();
    throw thrown;
  });
  return andThen(decided, (own) => {
    if (!own.allowed) undo();
    return own;
  });
}

export function mountOf(
  selection: Selection,
  { delayed, reporter, stores }: Engine,
  repeated?: ReadonlySet<string>,
): Mount {
  const basisOf = (earlier: unknown, postponement?: Postponement): Basis | undefined => {
    if (!(earlier instanceof LimiterDecision)) return undefined;
    // The rules that a call has met early stay in its decision.
    const again = repeated && postponement ? new Set([...repeated].filter((id) => postponement.has(id))) : repeated;
    return again ? withoutRules(LimiterDecision.basisOf(earlier), again) : LimiterDecision.basisOf(earlier);
  };
  const later = (own: Promise<LimiterDecision>, costHeaders: readonly string[]) =>
    own.then((decided): Passage => new MountedPassage(delayed, decided, undefined, costHeaders));
  const enterAfter = (earlier: unknown, decide: Decide, postponement?: Postponement): Answer<Passage> => {
    const before = basisOf(earlier, postponement);
    const { costHeaders } = selection;
    // A request that gets no further owes nothing to earlier mounts. One of several calls in it is not the request.
    const cancel = (): void => void (before && !repeated && forEachSettlement(before.settlements, (it) => it.cancel()));
    const decided = undoUnlessAllowed(() => decide(before), cancel);
    return andThen(decided, (own) => {
      const passage = new MountedPassage(delayed, own, before, costHeaders);
      if (earlier instanceof LimiterDecision) {
        reporter.events.emit('join', { earlier, later: own, joined: passage.decision });
      }
      return passage;
    });
  };
  /** The two halves are one decision: a refusal cancels the early charges, and a cost that was set between them counts. */
  const decideRest = (request: CheckRequest, postponement: Postponement, early: Early, isAnswered: boolean): Decide => {
    const refund = (): void => {
      if (early.basis && !isAnswered && !selection.mode.inOrder && !repeated) stores.refund(early.basis);
    };
    return (before) =>
      andThen(
        undoUnlessAllowed(() => selection.decidePostponed(request, before, postponement, isAnswered), refund),
        (own) => {
          for (const [id, cost] of before?.costs ?? []) {
            const { settlements } = LimiterDecision.basisOf(own);
            void forEachSettlement(settlementsNamed(settlements, id), (it) => it.setCost(cost));
          }
          return own;
        },
      );
  };
  const restOf = (request: CheckRequest, postponement: Postponement, early: Early): Postponed => ({
    enter: (earlier) => enterAfter(earlier, decideRest(request, postponement, early, false), postponement),
    async count(earlier, response) {
      try {
        const before = basisOf(earlier, postponement);
        const own = await decideRest(request, postponement, early, true)(before);
        await own.settle(response);
        if (!own.allowed) return earlier;
        return before ? LimiterDecision.of(joined(before, LimiterDecision.basisOf(own))) : own;
      } catch {
        // The failure has been reported, and there is no request left to fail.
        return earlier;
      }
    },
  });
  const enterAgain = (request: CheckRequest, earlier: LimiterDecision): Answer<Passage> =>
    enterAfter(earlier, (before) => selection.decide(request, before));
  const enterEarly = (
    request: CheckRequest,
    earlier: unknown,
    postpone: (rest: Postponed) => void,
  ): Answer<Passage> => {
    const early: Early = {};
    return enterAfter(earlier, (before) => {
      const decided = selection.decideEarly(request, before, (it) => postpone(restOf(request, it, early)));
      return andThen(decided, (own) => {
        early.basis = LimiterDecision.basisOf(own);
        return own;
      });
    });
  };
  return {
    enter(request, earlier, postpone) {
      if (postpone !== undefined && selection.mayPostpone) return enterEarly(request, earlier, postpone);
      if (earlier instanceof LimiterDecision) return enterAgain(request, earlier);
      const { costHeaders } = selection;
      const own = selection.decide(request, undefined);
      if (own instanceof LimiterDecision) return new MountedPassage(delayed, own, undefined, costHeaders);
      return later(own, costHeaders);
    },
  };
}
