import type { Answer } from '../contract.js';
import { decideInTurn } from './admission.js';
import { recordOf, report } from './decide.js';
import type { LimiterDecision } from './decision.js';
import type { Engine, Try } from './engine.js';
import type { Manner, RequestRecord, Selection } from './record.js';
import { queuesOf } from './selection.js';

/** A longer delay shuts an operator out as a refusal does. */
const LONGEST_DELAY_MS = 5000;

interface Taken {
  try?: Try;
}

const takenByRequest = new WeakMap<object, Taken>();

/** Run as a lookup, so that a decision can tell its try. All the mounts of a request share one. */
function takenBy(request: unknown): Taken {
  const taken = takenByRequest.get(Object(request)) ?? {};
  takenByRequest.set(Object(request), taken);
  return taken;
}

export function tryOf({ lookups }: LimiterDecision): Try | undefined {
  return (lookups?.of(takenBy)?.read() as Taken | undefined)?.try;
}

/** `decide`, but a request that the control API's changes shut out is decided again without them, if it has a try. */
export function decideWithWayIn(record: RequestRecord): Answer<LimiterDecision> {
  const { engine, view, manner } = record;
  const offered = manner.isSync ? undefined : engine.findTry?.(view.request.url ?? '', view);
  return offered ? decideWithTry(record, offered) : decideInTurn(record);
}

/** Every rule is asked first, so that it counts as usual, and no try is spent while nobody is locked out. */
async function decideWithTry(record: RequestRecord, offered: Try): Promise<LimiterDecision> {
  const { engine, view, manner, selection, earlier, sieve } = record;
  const decideBy = async (how: Manner, rules: Selection | undefined): Promise<LimiterDecision> =>
    decideInTurn({ ...recordOf(engine, view, how, rules, undefined, earlier, sieve), watch: record.watch });
  const taken = view.call(takenBy) as Taken;
  if (!taken.try) {
    const longestWaitMs = Math.min(manner.longestWaitMs, LONGEST_DELAY_MS);
    const usual = decideBy({ ...manner, isQuiet: true, longestWaitMs }, selection);
    // A document's rule also shuts a request out by failing closed.
    const decision = await usual.catch(() => undefined);
    if ((decision && !isShutOut(engine, decision)) || !(await offered.take())) {
      report(engine, await usual, view);
      return usual;
    }
    taken.try = offered;
    await decision?.settle({ status: decision.status ?? 429 });
  }
  let decision: LimiterDecision | undefined;
  try {
    decision = await decideBy(manner, selection && ofCodeAlone(engine, selection));
    return decision;
  } finally {
    if (!decision?.allowed) await taken.try.giveBack();
  }
}

/** The same without what the control API can change: bans, and the rules of documents. */
function ofCodeAlone({ rulebook }: Engine, selection: Selection): Selection {
  const { code } = rulebook;
  const globals = selection.global ? code.filter(({ id, manual }) => !manual && !selection.skipped?.has(id)) : [];
  const own = selection.named.filter((rule) => code.includes(rule) || !(rule.scope || rulebook.global.withId(rule.id)));
  const named = [...globals, ...own];
  const changes = { global: undefined, hasDocuments: false, named, ...queuesOf(named), ignoresBans: true };
  const alone: Selection = { ...selection, ...changes, current: () => alone };
  return alone;
}

/** Whether it is held back, and only by what the control API can change. */
function isShutOut({ rulebook }: Engine, { allowed, delayMs, results }: LimiterDecision): boolean {
  if (allowed && delayMs <= LONGEST_DELAY_MS) return false;
  const causes = results.filter((it) => !it.dryRun && (allowed ? it.delayMs > LONGEST_DELAY_MS : !it.allowed));
  const isInCode = (id: string): boolean => [...rulebook.code, ...rulebook.routes].some((rule) => rule.id === id);
  return !causes.some(({ ruleId }) => isInCode(ruleId));
}
