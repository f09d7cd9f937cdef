import { andThen, attempt } from '../async/answer.js';
import type { Answer } from '../contract.js';
import { decide, recordAgain, report } from './decide.js';
import type { LimiterDecision } from './decision.js';
import { LoadCheck } from './load.js';
import type { Visit } from './queue/in-flight.js';
import { QueuedRequest } from './queued-request.js';
import type { RequestRecord } from './record.js';

/** `decide`, for a request that may meet adaptive rules, which go first, or wait in a rule's queue. */
export function decideInTurn(record: RequestRecord): Answer<LimiterDecision> {
  return meetsQueues(record) ? decideAfterLoad(record, decideInQueues) : decide(record);
}

export function meetsQueues({ selection, counter }: RequestRecord): boolean {
  return selection === undefined ? counter?.rule.isAdaptive === true : selection.hasQueues;
}

/** `decideOthers` is for the rules that have counters, and gets the request's visits to the adaptive ones. */
export function decideAfterLoad(
  record: RequestRecord,
  decideOthers: (visits: readonly Visit[], record: RequestRecord) => Answer<LimiterDecision>,
): Answer<LimiterDecision> {
  const { engine, view, manner } = record;
  const load = new LoadCheck(record);
  const decided = attempt(
    () =>
      andThen(
        load.pass(),
        (refusal) => refusal ?? andThen(decideOthers(load.visits, record), (it) => load.joinedWith(it)),
      ),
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

function decideInQueues(visits: readonly Visit[], record: RequestRecord): Answer<LimiterDecision> {
  const mayWait = record.manner.longestWaitMs > 0 && record.selection?.hasLines;
  if (mayWait) return new QueuedRequest(record, visits).decide();
  return decide(recordAgain(record, { ...record.manner, isQuiet: true }));
}
