import { LimiterDecision } from '../decide/decision.js';
import type { Call, Engine, WayIn } from '../decide/engine.js';
import type { RequestView } from '../request/view.js';

/** A longer delay shuts an operator out as a refusal does. */
const LONGEST_DELAY_MS = 5000;

/** One request's chance to get past bans and documents' rules, to sign in to the control API. Neither method rejects. */
export interface Try {
  take(): Promise<boolean>;
  giveBack(): Promise<void>;
}

export type FindTry = (url: string, view: Pick<RequestView, 'clientText' | 'header'>) => Try | undefined;

interface Slot {
  taken?: Try;
}

const slots = new WeakMap<object, Slot>();

/** Run as a lookup, so that a decision can tell its slot. All the mounts of a request share one. */
function slotOf(request: unknown): Slot {
  const slot = slots.get(Object(request)) ?? {};
  slots.set(Object(request), slot);
  return slot;
}

export function tryOf(decision: LimiterDecision): Try | undefined {
  return (LimiterDecision.basisOf(decision).lookups?.of(slotOf)?.read() as Slot | undefined)?.taken;
}

/** Every rule is asked first, so that it counts as usual, and no try is spent while nobody is locked out. */
export function wayInOf(engine: Engine, find: FindTry): WayIn {
  async function decide(offered: Try, ...[view, call, earlier]: Parameters<WayIn>): Promise<LimiterDecision> {
    const slot = view.call(slotOf) as Slot;
    if (!slot.taken) {
      const usual = (async () => engine.decide(view, quietly(call), earlier))();
      // A document's rule also shuts a request out by failing closed.
      const decision = await usual.catch(() => undefined);
      if ((decision && !isShutOut(engine, decision)) || !(await offered.take())) {
        engine.report(await usual, view);
        return usual;
      }
      slot.taken = offered;
      await decision?.settle({ status: decision.status ?? 429 });
    }
    let decision: LimiterDecision | undefined;
    try {
      decision = await engine.decide(view, call.ofCodeAlone(), earlier);
      return decision;
    } finally {
      if (!decision?.allowed) await slot.taken.giveBack();
    }
  }
  return (view, call, earlier) => {
    const offered = call.sync ? undefined : find(view.request.url ?? '', view);
    return offered && decide(offered, view, call, earlier);
  };
}

function quietly(call: Call): Call {
  return {
    ...{ mode: call.mode, sync: false, quiet: true },
    addressOf: (view) => call.addressOf(view),
    addChecks: (list) => call.addChecks(list),
  };
}

/** Whether it is held back, and only by what the control API can change. */
function isShutOut({ rulebook }: Engine, { allowed, delayMs, results }: LimiterDecision): boolean {
  if (allowed && delayMs <= LONGEST_DELAY_MS) return false;
  const causes = results.filter((it) => !it.dryRun && (allowed ? it.delayMs > LONGEST_DELAY_MS : !it.allowed));
  const isInCode = (id: string): boolean => [...rulebook.code, ...rulebook.routes].some((rule) => rule.id === id);
  return !causes.some(({ ruleId }) => isInCode(ruleId));
}
