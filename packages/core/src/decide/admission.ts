import { andThen, attempt } from '../async/answer.js';
import type { Answer } from '../contract.js';
import { decide, recordAgain, report } from './decide.js';
import type { LimiterDecision } from './decision.js';
import { LoadCheck } from './load.js';
import { QueuedRequest } from './queued-request.js';
import type { RequestRecord } from './record.js';

/** `decide`, for a request that may meet adaptive rules, which go first, or wait in a rule's queue. */
export function decideInTurn(record: RequestRecord): Answer<LimiterDecision> {
  const { engine, view, manner, selection, counter } = record;
  if (selection === undefined ? !counter?.rule.isAdaptive : !selection.hasQueues) return decide(record);
  const load = new LoadCheck(record);
  const decided = attempt(
    () =>
      andThen(load.pass(), (refusal) => refusal ?? andThen(decideOthers(record, load), (it) => load.joinedWith(it))),
    (thrown) => {
      load.cancel();
      throw thrown;
    },
  );
  return andThen(decided, (decision) => {
    if (!manner.isQuiet && !decision.hasLeft) report(engine, decision, view);
    return decision;
  });
}

function decideOthers(record: RequestRecord, load: LoadCheck): Answer<LimiterDecision> {
  const mayWait = record.manner.longestWaitMs > 0 && record.selection?.hasLines;
  if (mayWait) return new QueuedRequest(record, load.visits).decide();
  return decide(recordAgain(record, { ...record.manner, isQuiet: true }));
}
