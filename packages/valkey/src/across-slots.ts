import { aimed, companionOf, nextTicket } from '@headgate/core/internal';
import type { Amendment, Check, Deadline, Mode, Receipt, Verdict } from '@headgate/core/store';
import { TOO_MANY_REDIRECTIONS } from './driver.js';
import { isRefused, OutOfMemory } from './script/out-of-memory.js';
import type { ScriptRequest } from './script/request.js';
import { deadlineIn, performance } from './timers.js';

/** Giving back has a deadline of its own, since the request's may have passed. */
const GIVE_BACK_MS = 1000;
const IN_MIGRATION = [TOO_MANY_REDIRECTIONS, 'Multiple keys request during rehashing'];

/** Atomic steps, each on keys of one slot. */
export interface Steps {
  slotOf(check: Check): number;
  take(checks: readonly Check[], mode: Mode, now: number | undefined, deadline: Deadline): Promise<Verdict[]>;
  amend(amendments: readonly Amendment[], now: number | undefined, deadline: Deadline): Promise<Receipt[]>;
}

/** Answers a request whose keys may be in several slots. */
export function answerAcrossSlots(steps: Steps, request: ScriptRequest): void {
  const { now, deadline, reject } = request;
  if ('amendments' in request) {
    amendAcrossSlots(steps, request.amendments, now, deadline).then(request.resolve, reject);
    return;
  }
  const startedAt = performance.now();
  takeAcrossSlots(steps, request.checks, request.mode, now, deadline).then(
    (verdicts) => request.resolve(verdicts, startedAt),
    reject,
  );
}

/**
 * Decides a request on Cluster. Its checks are charged slot by slot, and given back if another refuses or fails.
 * For a moment that may refuse too much, but it never admits too much.
 */
async function takeAcrossSlots(
  steps: Steps,
  checks: readonly Check[],
  mode: Mode,
  now: number | undefined,
  deadline: Deadline,
): Promise<Verdict[]> {
  const take = (some: readonly Check[]): Promise<Verdict[]> => steps.take(some, mode, now, deadline);
  const inParts = (parts: Parts, all: readonly Check[], step: typeof take): Promise<Verdict[]> =>
    takeInParts(parts, all.map(refundable), mode, step, (charges) => giveBack(steps, charges, now));

  // While a slot migrates, its keys may be on two nodes, and Valkey then refuses a call that names several.
  // A client may take that for one more redirection, until it gives up. Nothing has run by then.
  const takeFromSlot = (some: readonly Check[]): Promise<Verdict[]> =>
    take(some).catch((error: Error) => {
      if (!IN_MIGRATION.some((text) => error.message.includes(text))) throw error;
      const apart = some.flatMap(keyByKey);
      if (apart.length === 1) throw error;
      const parts = apart.map((_, place) => [place]);
      return inParts(parts, apart, take).then((verdicts) => rejoined(some, verdicts));
    });

  const parts = partsBySlot(checks.map(steps.slotOf), mode.inOrder);
  const taking = parts.length === 1 ? takeFromSlot(checks) : inParts(parts, checks, takeFromSlot);
  return taking.catch(async (error: Error) => {
    if (!(error instanceof OutOfMemory)) throw error;
    // One part could not count the request, and another may refuse it anyway.
    const verdicts = await takeAcrossSlots(steps, checks, { inOrder: mode.inOrder, peek: true }, now, deadline);
    if (!isRefused(checks, verdicts)) throw error;
    return verdicts;
  });
}

/** A check as checks of one key each: its block, then its counter. Its other companions catch up at a later request. */
function keyByKey(check: Check): Check[] {
  const { terms, key } = check;
  const block = companionOf(terms, 'block');
  if (!block) return [check];
  // Without the count of refusals, the first would start the block.
  const blockMs = companionOf(terms, 'refusals') ? 0 : terms.blockMs;
  const alone = { terms: { ...terms, blockMs, companions: [] }, key, ticket: check.ticket };
  return [{ terms: { ...block, companion: undefined, role: terms.role }, key, ticket: 0 }, alone];
}

/** In order, the verdicts end at the first refusal. */
function rejoined(checks: readonly Check[], verdicts: Verdict[]): Verdict[] {
  return checks.flatMap(({ terms }) => {
    const block = companionOf(terms, 'block') && verdicts.shift();
    const own = verdicts.shift();
    if (block?.outcome !== 'blocked') return own ?? [];
    return own?.outcome === 'blocked' ? own : { ...block, used: own?.used ?? 0 };
  });
}

async function amendAcrossSlots(
  steps: Steps,
  amendments: readonly Amendment[],
  now: number | undefined,
  deadline: Deadline,
): Promise<Receipt[]> {
  const receipts = new Array<Receipt>(amendments.length);
  const counters = amendments.map(({ check }) => `${check.terms.zone.name} ${check.key}`);
  const amendPart = async (places: number[]): Promise<void> => {
    const some = places.map((place) => amendments[place] as Amendment);
    for (const [i, receipt] of (await steps.amend(some, now, deadline)).entries())
      receipts[places[i] as number] = receipt;
  };
  await Promise.all(partsBySlot(counters, false).map(amendPart));
  return receipts;
}

/** Lists of places in the request. */
type Parts = number[][];
type Charge = [Check, Verdict];

/** `inOrder` joins only neighbours. */
function partsBySlot(slots: readonly unknown[], inOrder: boolean): Parts {
  const parts: Parts = [];
  const open = new Map<unknown, number[]>();
  for (const [place, slot] of slots.entries()) {
    let part = open.get(slot);
    if (!part) {
      part = [];
      parts.push(part);
      if (inOrder) open.clear();
      open.set(slot, part);
    }
    part.push(place);
  }
  return parts;
}

/** Without a ticket, a refund could reach a later window. */
function refundable(check: Check): Check {
  return check.ticket > 0 ? check : { terms: check.terms, key: check.key, ticket: nextTicket() };
}

async function takeInParts(
  parts: Parts,
  checks: readonly Check[],
  { inOrder }: Mode,
  take: (some: readonly Check[]) => Promise<Verdict[]>,
  undo: (charges: Charge[]) => void,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  let refused = false;
  let failure: Error | undefined;
  const takePart = async (places: number[]): Promise<void> => {
    try {
      for (const [i, verdict] of (await take(places.map((place) => checks[place] as Check))).entries()) {
        const place = places[i] as number;
        verdicts[place] = verdict;
        refused ||= verdict.outcome !== 'passed' && checks[place]?.terms.role === 'enforced';
      }
    } catch (error) {
      failure ??= error as Error;
    }
  };
  if (!inOrder) await Promise.all(parts.map(takePart));
  else for (const places of parts) if (!refused && !failure) await takePart(places);
  if (!failure && (inOrder || !refused)) return verdicts;

  const isCharge = ({ outcome, charged }: Verdict): boolean => outcome === 'passed' && charged > 0;
  undo(verdicts.flatMap((verdict, place): Charge[] => (isCharge(verdict) ? [[checks[place] as Check, verdict]] : [])));
  if (failure) throw failure;
  return verdicts.map((verdict) => (verdict.outcome === 'passed' ? uncharged(verdict) : verdict));
}

function uncharged(verdict: Verdict): Verdict {
  const { charged, used, remaining } = verdict;
  return { ...verdict, charged: 0, used: used - charged, remaining: remaining + charged, delayMs: 0, generation: 0 };
}

/** Nobody waits for it: were it slow, a refusal would turn into a store failure, which may admit the request. */
function giveBack(steps: Steps, charges: readonly Charge[], now: number | undefined): void {
  const deadline = deadlineIn(GIVE_BACK_MS);
  for (const [check, origin] of charges) {
    const amendments: Amendment[] = check.terms.leaseMs > 0 ? [{ action: 'release', check, origin }] : [];
    if (check.terms.zone.algorithm !== 'concurrency') {
      amendments.push({ action: 'refund', check, amount: origin.charged, origin });
    }
    // A charge that cannot be given back stays, which errs on the safe side. The requests report the outage.
    steps.amend(amendments.flatMap(aimed), now, deadline).catch(() => {});
  }
}
