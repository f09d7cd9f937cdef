import { andThen, attempt } from '../async/answer.js';
import type { Answer } from '../contract.js';
import { decideInTurn } from '../decide/admission.js';
import { decide, recordOf } from '../decide/decide.js';
import { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import type { Lease, RequestLease } from '../decide/lease.js';
import { Postponement } from '../decide/postponement.js';
import type { Queue } from '../decide/queue/queue.js';
import type { Manner, Selection, Sieve, Watch } from '../decide/record.js';
import { type MountRules, selectionOf } from '../decide/selection.js';
import { decideWithWayIn } from '../decide/way-in.js';
import type { Decision } from '../reporting/records.js';
import type { CheckRequest } from '../request/check-request.js';
import { RequestView } from '../request/view.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import type { SettledResponse } from '../rules/conditions/response.js';
import { type Lifetime, onAbort, passByFetch } from './fetch-response.js';
import { type NodeResponse, onClose } from './node-connection.js';

/** One place in an app where rules run. */
export interface Mount {
  /**
   * Decides a request. `earlier` is the decision that another mount left on it, if any. Throws or rejects if a user
   * function fails closed. A promise is made only when something has to be waited for.
   * With `postpone`, the rules whose key is not there yet are left out. If there are any, it is called with them.
   * It waits where a rule has a queue, and `client` tells it if the client leaves meanwhile.
   */
  enter(
    request: CheckRequest,
    earlier: unknown,
    postpone?: (rest: Postponed) => void,
    client?: Client,
  ): Answer<Passage>;
}

/** Node's response, or the Fetch API's request. */
type Client = NodeResponse | Pick<Request, 'signal'>;

function watchOf(client: Client): Watch {
  return (onLeft) => ('writeHead' in client ? onClose(client, onLeft) : onAbort(client.signal, onLeft));
}

/** The rules that a mount has left for later. `earlier` is the request's latest decision. */
interface Postponed {
  /** Decides them, with their functions run afresh. */
  enter(earlier: unknown): Answer<Passage>;
  /** Counts a request that the app has answered before they could be decided. Gives the next `earlier`. Never rejects. */
  count(earlier: unknown, response: SettledResponse): Promise<unknown>;
}

/**
 * What a mount has made of a request. `admit` or `carryOut` does all that follows from it.
 *
 * @example
 * const passage = await mount.enter(request, undefined);
 * return passage.carryOut(request.native, async () => (passage.decision.allowed ? handle() : refuse()));
 */
export interface Passage {
  /** Merged with those of earlier mounts. Leave it on the request, and send its headers. */
  readonly decision: Decision;
  /** Undefined if no rule needs to hear how the request ends, as is usual. */
  readonly lease: Lease | undefined;
  /** Headers that an earlier mount has set, and that this decision no longer has. */
  readonly staleHeaders: readonly string[];
  /**
   * Waits out this mount's delay, if there is one. False if the client left, and then the handler must not run.
   * `watch` subscribes to the client's leaving, and returns a function that unsubscribes.
   */
  waitOut(watch: Watch): Answer<boolean>;
  /** Whether the decision goes where handlers look, given what is there. A dry run leaves another limiter's value. */
  replaces(held: unknown): boolean;
  /**
   * Carries out the whole passage with the Fetch API alone, and gives the response to send, which may be a copy.
   * `answer` runs the handler, or makes the refusal. `latest` is the decision of the last mount that the request met.
   * `lifetime` gives the runtime's context, if it has one, which is then kept until the stores have heard the end.
   */
  carryOut(
    request: Pick<Request, 'method' | 'signal'>,
    answer: () => Promise<Response | undefined>,
    latest?: () => Decision,
    lifetime?: () => Lifetime | undefined,
  ): Promise<Response | undefined>;
}

export function isDecision(value: unknown): value is Decision {
  return typeof (value as Decision | undefined)?.setCost === 'function';
}

const NO_HEADERS: readonly string[] = [];

class MountedPassage implements Passage {
  readonly decision: Decision & LimiterDecision;
  readonly lease: RequestLease | undefined;
  readonly staleHeaders: readonly string[];

  constructor(
    private readonly queue: Queue,
    private readonly own: LimiterDecision,
    earlier: LimiterDecision | undefined,
  ) {
    const decision = earlier ? earlier.joinedWith(own) : own;
    this.decision = decision as this['decision'];
    this.lease = own.leases?.[0];
    this.staleHeaders = earlier ? Object.keys(earlier.headers).filter((it) => !(it in decision.headers)) : NO_HEADERS;
  }

  waitOut(watch: Watch): Answer<boolean> {
    return this.own.delayMs === 0 ? !this.own.hasLeft : this.waitInQueue(watch);
  }

  replaces(held: unknown): boolean {
    return held === undefined || held === null || isDecision(held) || this.decision.results.some((it) => !it.dryRun);
  }

  carryOut(...[request, answer, latest, lifetime]: Parameters<Passage['carryOut']>): Promise<Response | undefined> {
    return passByFetch(this, request, answer, latest ?? (() => this.decision), lifetime);
  }

  private async waitInQueue(watch: Watch): Promise<boolean> {
    const { checks, verdicts, delayMs } = this.own;
    const { visits } = this.decision;
    const delaying = checks.filter((_, i) => verdicts[i]?.delayMs);
    const { terms } = delaying.find(({ terms }) => terms.zone.tenant !== undefined) ?? (delaying[0] as RuleCheck);
    const waiter = this.queue.joinDelayed(terms.rule);
    const unwatch = watch(() => waiter.end('left'));
    for (const visit of visits) visit.pause();
    await waiter.sleep(delayMs);
    const stayed = waiter.ending === undefined;
    for (const visit of visits) visit.resume();
    this.queue.leave(waiter);
    unwatch();
    if (stayed) this.lease?.begin();
    else await this.decision.cancel();
    return stayed;
  }
}

type Decide = (before: LimiterDecision | undefined) => Answer<LimiterDecision>;

export class RuleMount implements Mount {
  private selection: Selection | undefined = undefined;
  private readonly manner: Manner;

  constructor(
    private readonly engine: Engine,
    private readonly rules: MountRules,
  ) {
    this.manner = {
      mode: engine.settings.mode,
      isSync: false,
      isQuiet: false,
      longestWaitMs: Number.POSITIVE_INFINITY,
    };
  }

  enter(
    request: CheckRequest,
    earlier: unknown,
    postpone?: (rest: Postponed) => void,
    client?: Client,
  ): Answer<Passage> {
    if (postpone !== undefined && this.selected().mayPostpone)
      return this.enterEarly(request, earlier, postpone, client);
    if (earlier instanceof LimiterDecision) {
      return this.enterAfter(earlier, (before) => this.decide(this.viewOf(request, before), before, client));
    }
    const { queue } = this.engine;
    const own = this.decide(this.viewOf(request, undefined), undefined, client);
    if (own instanceof LimiterDecision) return new MountedPassage(queue, own, undefined);
    return own.then((decided) => new MountedPassage(queue, decided, undefined));
  }

  private selected(): Selection {
    this.selection = this.selection?.current() ?? selectionOf(this.engine, this.rules);
    return this.selection;
  }

  private viewOf(request: CheckRequest, before: LimiterDecision | undefined): RequestView {
    return new RequestView(request, this.engine.context, before?.lookups);
  }

  private decide(
    view: RequestView,
    before: LimiterDecision | undefined,
    client: Client | undefined,
    sieve?: Sieve,
  ): Answer<LimiterDecision> {
    const selection = this.selected();
    const record = recordOf(this.engine, view, this.manner, selection, undefined, before, sieve);
    if (selection.hasQueues && client !== undefined) record.watch = watchOf(client);
    return this.engine.findTry ? decideWithWayIn(record) : decideInTurn(record);
  }

  /** The earlier decision, without the rules that count again. Those that a call has met early stay in it. */
  private before(earlier: unknown, postponement: Postponement | undefined): LimiterDecision | undefined {
    if (!(earlier instanceof LimiterDecision)) return undefined;
    const { repeated } = this.rules;
    if (!repeated) return earlier;
    // Each call has a route of its own. If only the first counted, a client would choose it.
    const repeats = (id: string): boolean => repeated.has(id) || this.engine.rulebook.find(id)?.readsRoute === true;
    return earlier.withoutRules((id) => repeats(id) && (postponement?.has(id) ?? true));
  }

  private enterAfter(earlier: unknown, decideOwn: Decide, postponement?: Postponement): Answer<Passage> {
    const { queue, reporter } = this.engine;
    const before = this.before(earlier, postponement);
    // A request that gets no further owes nothing to earlier mounts. One of several calls in it is not the request.
    const cancel = (): void => void (this.rules.repeated || before?.cancel());
    return andThen(undoUnlessAllowed(decideOwn, before, cancel), (own) => {
      const passage = new MountedPassage(
        queue,
        own,
        postponement?.undone ? before?.withoutRules(postponement.undone) : before,
      );
      if (before)
        reporter.events.emit('join', {
          earlier: earlier as Decision,
          later: own as Decision,
          joined: passage.decision,
        });
      return passage;
    });
  }

  /** Decides the rules whose key is there. If that leaves any, `postpone` gets them. */
  private enterEarly(
    request: CheckRequest,
    earlier: unknown,
    postpone: (rest: Postponed) => void,
    client: Client | undefined,
  ): Answer<Passage> {
    return this.enterAfter(earlier, (before) => {
      const view = this.viewOf(request, before);
      const postponement = new Postponement(view, this.engine.silentContext, this.rules.immediate);
      return andThen(this.decide(view, before, client, postponement), (early) => {
        if (postponement.isEmpty) return early;
        early.lookups?.forget();
        postpone(this.restOf(request, postponement, early, client));
        return early;
      });
    });
  }

  /** The two halves are one decision: a refusal cancels the early charges, and a cost that was set between them counts. */
  private restOf(
    request: CheckRequest,
    postponement: Postponement,
    early: LimiterDecision,
    client: Client | undefined,
  ): Postponed {
    const { engine, manner } = this;
    const afresh =
      (decideRest: Decide): Decide =>
      (before) => {
        before?.lookups?.forget();
        return andThen(decideRest(before), (own) => before?.passCostsTo(own) ?? own);
      };
    const undoEarly = (): Postponement['undone'] => {
      if (this.rules.repeated) return undefined;
      engine.stores.refund(early.checks, early.verdicts);
      for (const lease of early.leases ?? []) void lease.giveBack();
      postponement.undone = (id) => early.checks.some(({ terms: { rule } }) => rule.id === id && !rule.isAdaptive);
      return postponement.undone;
    };
    const decideRest = afresh((before) =>
      this.decide(this.viewOf(request, before), before, client, { ...postponement.rest(), undoEarly }),
    );
    const refund = (): void => {
      if (!manner.mode.inOrder && !this.rules.repeated && !postponement.undone)
        engine.stores.refund(early.checks, early.verdicts);
    };
    // These rules count without a word, since they can refuse nothing.
    const countRest = afresh((before) => {
      const view = new RequestView(request, engine.silentContext, before?.lookups);
      const sieve = postponement.restOfAnswered(view);
      return decide(recordOf(engine, view, { ...manner, isQuiet: true }, this.selected(), undefined, before, sieve));
    });
    return {
      enter: (earlier) => this.enterAfter(earlier, (it) => undoUnlessAllowed(decideRest, it, refund), postponement),
      count: async (earlier, response) => {
        try {
          const before = this.before(earlier, postponement);
          const own = await countRest(before);
          await own.settle(response);
          return own.allowed ? (before?.joinedWith(own) ?? own) : earlier;
        } catch {
          // The failure has been reported, and there is no request left to fail.
          return earlier;
        }
      },
    };
  }
}

/** Calls `undo` if the request is refused, or if deciding it throws. */
function undoUnlessAllowed(
  decideOwn: Decide,
  before: LimiterDecision | undefined,
  undo: () => void,
): Answer<LimiterDecision> {
  const decided = attempt(
    () => decideOwn(before),
    (thrown) => {
      undo();
      throw thrown;
    },
  );
  return andThen(decided, (own) => {
    if (!own.allowed) undo();
    return own;
  });
}
