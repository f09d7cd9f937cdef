import { Field } from '../config/field.js';
import { readSettings, ruleFields, type Settings } from '../config/options.js';
import { Ruling } from '../decision/decision.js';
import { StoreLedger } from '../decision/ledger.js';
import { presetResult, resultOf } from '../decision/result.js';
import { openTab } from '../decision/tab.js';
import { awaitLookups } from '../planning/await-lookups.js';
import type { Claim } from '../planning/claim.js';
import { Plan } from '../planning/plan.js';
import { Reporter } from '../reporting/reporter.js';
import { toError } from '../reporting/to-error.js';
import type { RequestView } from '../request/view.js';
import { Rulebook } from '../rules/rulebook.js';
import { andThen } from '../store/and-then.js';
import type { Answer, Mode, Store, Verdict } from '../store/contract.js';
import { GuardedStore } from '../store/guarded-store.js';
import { DelayedRequests } from './delayed.js';
import { RequestHost } from './request-host.js';

const NO_CLAIMS: Claim[] = [];
const NO_VERDICTS: Verdict[] = [];

/** One way of deciding: a check, a mount, a `consume`. */
export interface Job {
  readonly mode: Mode;
  fill(plan: Plan): void;
  /** Throw instead of making a promise. */
  readonly sync?: boolean;
  /** Report failures only. */
  readonly quiet?: boolean;
}

/** Takes a request from its rules to the store to a decision. It makes a promise only when it has to wait. */
export class Engine {
  readonly settings: Settings;
  readonly rulebook: Rulebook;
  readonly reporter: Reporter;
  readonly host: RequestHost;
  readonly primary: StoreLedger;
  readonly fallback: StoreLedger | undefined;
  readonly delayed: DelayedRequests;

  constructor(options: unknown, defaultStore: (() => Store) | undefined) {
    const field = new Field(options);
    this.settings = readSettings(field, defaultStore);
    this.rulebook = new Rulebook(this.settings, ruleFields(field));
    field.throwIfBad();
    const { logger, clock, store, fallbackStore } = this.settings;
    this.reporter = new Reporter(logger, clock);
    this.delayed = new DelayedRequests(this.reporter);
    this.host = new RequestHost(this.settings, this.reporter);
    this.primary = this.ledgerOf(store, false);
    this.fallback = fallbackStore && this.ledgerOf(fallbackStore, true);
  }

  warnOfUnreachableDocuments(): void {
    for (const name of this.rulebook.unreachableScopes) {
      const message = `there are ${name} documents, but no attribute named '${name}' says which one a request meets`;
      this.reporter.warn('UNREACHABLE_DOCUMENTS', message, name);
    }
  }

  /** `earlier` is what other mounts have claimed for the same request. */
  decide(view: RequestView, job: Job, earlier: readonly Claim[] | undefined): Answer<Ruling> {
    const plan = this.plan(view, job, earlier);
    return plan.pending ? this.decideLater(plan, view, job, earlier) : this.carryOut(plan, view, job);
  }

  async close(): Promise<void> {
    await Promise.all([this.primary.close(), this.fallback?.close()]);
  }

  private plan(view: RequestView, job: Job, earlier: readonly Claim[] | undefined): Plan {
    const plan = new Plan(view, job.mode.inOrder, earlier, this.settings.store);
    job.fill(plan);
    return plan;
  }

  private decideLater(
    first: Plan,
    view: RequestView,
    job: Job,
    earlier: readonly Claim[] | undefined,
  ): Promise<Ruling> {
    if (job.sync) throw new TypeError('checkSync met a user function that is asynchronous: use check');
    const complete = awaitLookups(first, () => this.plan(view, job, earlier), this.settings.lookupTimeoutMs);
    return complete.then((plan) => this.carryOut(plan, view, job));
  }

  private carryOut(plan: Plan, view: RequestView, job: Job): Answer<Ruling> {
    if (plan.failures) {
      for (const { rule, policy, error } of plan.failures) this.reporter.failed('lookup', rule, policy, error);
    }
    if (!plan.error) return this.judge(plan.claims ?? NO_CLAIMS, view, job);
    if (!job.mode.inOrder || !plan.claims) throw plan.error;
    return this.failUnlessRefused(plan.error, plan.claims, view, job);
  }

  /** In order, a rule's error counts only if the request gets past the rules before it, which keep their charge. */
  private failUnlessRefused(error: Error, claims: Claim[], view: RequestView, job: Job): Answer<Ruling> {
    const end = (ruling: Ruling): Ruling => {
      if (ruling.allowed) {
        void ruling.settle();
        throw error;
      }
      if (!job.quiet) this.reporter.decided(ruling, Ruling.claimsOf(ruling), view);
      return ruling;
    };
    return andThen(this.judge(claims, view, { ...job, quiet: true }), end);
  }

  private judge(planned: Claim[], view: RequestView, job: Job): Answer<Ruling> {
    const claims = this.delayed.withinRoom(planned);
    const asked = claims.some(isPreset) ? claims.filter((it) => !it.preset) : claims;
    return this.ask(this.primary, claims, asked, view, job);
  }

  /** Asks a store about `asked`, which is some of `claims`. */
  private ask(ledger: StoreLedger, claims: Claim[], asked: Claim[], view: RequestView, job: Job): Answer<Ruling> {
    if (asked.length === 0) return this.conclude(ledger, claims, asked, NO_VERDICTS, view, job);
    const now = this.settings.clock?.();
    let verdicts: Answer<Verdict[]>;
    try {
      verdicts = ledger.store.take(asked, job.mode, now);
    } catch (thrown) {
      return this.recover(ledger, claims, asked, toError(thrown), view, job);
    }
    if (Array.isArray(verdicts)) return this.conclude(ledger, claims, asked, verdicts, view, job);
    return this.concludeLater(ledger, claims, asked, verdicts, view, job);
  }

  private concludeLater(
    ledger: StoreLedger,
    claims: Claim[],
    asked: Claim[],
    answer: Promise<Verdict[]>,
    view: RequestView,
    job: Job,
  ): Promise<Ruling> {
    return answer.then(
      (verdicts) => this.conclude(ledger, claims, asked, verdicts, view, job),
      (thrown) => this.recover(ledger, claims, asked, toError(thrown), view, job),
    );
  }

  /** Follows each rule's `onStoreFailure`. */
  private recover(
    ledger: StoreLedger,
    claims: Claim[],
    asked: Claim[],
    error: Error,
    view: RequestView,
    job: Job,
  ): Answer<Ruling> {
    let retried: Claim[] = [];
    let closed = false;
    for (const claim of asked) {
      let policy = claim.rule.onStoreFailure;
      if (policy === 'fallback' && ledger === this.fallback) policy = 'closed';
      if (policy === 'closed' && claim.terms.role !== 'enforced') policy = 'open';
      this.reporter.failed('store', claim.rule, policy, error);
      if (policy === 'fallback' && !closed) retried.push(claim);
      if (policy !== 'closed') continue;
      claim.preset = 'unavailable';
      closed = true;
      if (job.mode.inOrder) break;
      retried = [];
    }
    if (job.sync && retried.length > 0 && !this.fallback?.store.synchronous) {
      throw new TypeError('checkSync needs a synchronous fallbackStore: use check');
    }
    return this.ask(this.fallback ?? ledger, claims, retried, view, job);
  }

  private conclude(
    ledger: StoreLedger,
    claims: Claim[],
    asked: Claim[],
    verdicts: Verdict[],
    view: RequestView,
    job: Job,
  ): Ruling {
    const { inOrder, peek } = job.mode;
    let charged = !peek;
    let answered = 0;
    for (let i = 0; i < claims.length; i++) {
      const claim = claims[i] as Claim;
      claim.engine = this;
      const verdict = claim === asked[answered] ? verdicts[answered++] : undefined;
      if (verdict) {
        claim.result = resultOf(claim, verdict);
        claim.decidedAt = verdict.now;
      } else if (claim.preset) {
        claim.result = presetResult(claim);
      }
      if (claim.terms.role !== 'enforced' || (verdict ? verdict.outcome === 'passed' : !claim.preset)) continue;
      if (inOrder) break;
      charged = false;
    }
    for (let i = 0; charged && i < verdicts.length; i++) {
      const claim = asked[i] as Claim;
      const verdict = verdicts[i] as Verdict;
      if (verdict.outcome === 'passed') claim.tab = openTab(claim, verdict, ledger);
    }
    const ruling = Ruling.of(claims, view.lookups);
    // A refused request is not in flight, whatever the rules before the refusing one have charged.
    if (!ruling.allowed) for (const { rule, tab } of claims) if (rule.zone.algorithm === 'concurrency') tab?.finish();
    if (!job.quiet) this.reporter.decided(ruling, claims, view);
    return ruling;
  }

  private ledgerOf(store: Store, isFallback: boolean): StoreLedger {
    const { reporter, settings } = this;
    const host = { isFallback, warn: (code: string, message: string) => reporter.warn(code, message) };
    // A fallback that needs time of its own is asked after the store, and both must fit in the one deadline.
    const shares = settings.fallbackStore && !settings.fallbackStore.synchronous && !settings.store.synchronous ? 2 : 1;
    const guarded = new GuardedStore(store, Math.ceil(settings.storeTimeoutMs / shares), reporter, host);
    return new StoreLedger(guarded, settings.clock, ({ rule }, error) => reporter.failed('store', rule, 'lost', error));
  }
}

function isPreset(claim: Claim): boolean {
  return claim.preset !== undefined;
}
