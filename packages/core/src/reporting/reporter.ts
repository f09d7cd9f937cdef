import { toError } from '../async/answer.js';
import type { Logger } from '../config/option-types.js';
import { printable, quote } from '../config/quote.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule, RuleVerdict } from '../rules/compiled-rule.js';
import type { Rulebook } from '../rules/rulebook.js';
import type { StoreObserver } from '../store/guarded-store.js';
import { Emitter, type FailureEvent, type StoreCall, type WarningEvent } from './events.js';
import { Log, levelBelow } from './log.js';
import type { RuleResult } from './records.js';
import { ruleEventOf } from './rule-event.js';

const LONGEST_LOGGED_TEXT = 256;
const WARNINGS_KEPT = 20;

const CONSEQUENCES: Record<FailureEvent['policy'], string> = {
  open: 'the rule is skipped',
  closed: 'the request is not admitted',
  fallback: 'the rule counts in the fallback store',
  default: 'the request counts as one without that value',
  lost: 'a settlement is lost',
};

/** Turns what a limiter does into events and log lines. */
export class Reporter implements StoreObserver {
  readonly events = new Emitter((name, thrown) =>
    this.warn('LISTENER_FAILED', `a listener of '${name}' threw ${quote(toError(thrown).message)}`, name),
  );
  /** The latest, oldest first. */
  warnings: readonly WarningEvent[] = [];
  timesStoreCalls = false;
  private readonly log: Log | undefined;
  /** Subjects that have had their warning, by code. */
  private readonly warned = new Map<string, Set<string>>();

  constructor(logger: Logger | undefined, clock: (() => number) | undefined) {
    this.log = logger && new Log(logger, clock ?? (() => Date.now()));
  }

  /** Store calls are timed only while somebody listens. */
  onStoreCall(listener: (call: StoreCall) => void): () => void {
    const stop = this.events.on('storeCall', listener);
    this.timesStoreCalls = true;
    return () => {
      stop();
      this.timesStoreCalls = this.events.listeners.storeCall.length > 0;
    };
  }

  storeCallEnded(elapsedMs: number, failed: boolean): void {
    this.events.emit('storeCall', { elapsedMs, failed });
  }

  failed(kind: FailureEvent['kind'], rule: CompiledRule, policy: FailureEvent['policy'], error: Error): void {
    const { id: ruleId, dryRun } = rule;
    this.events.emit('failure', { kind, ruleId, policy, dryRun, error });
    const leftOut = this.log?.admit(`${kind} failure`, ruleId);
    if (leftOut === undefined) return;
    this.log?.write(policy === 'closed' ? 'error' : 'warn', `${kind} failure, so ${CONSEQUENCES[policy]}`, {
      rule: ruleId,
      error: error.message,
      dryRun: dryRun || undefined,
      leftOut: leftOut || undefined,
    });
  }

  /** Warns once for each code and subject. */
  warn(code: string, message: string, subject = ''): void {
    const subjects = this.warned.get(code) ?? new Set();
    if (subjects.has(subject)) return;
    this.warned.set(code, subjects.add(subject));
    const warning = { code: `HEADGATE_${code}`, message: printable(message) };
    this.warnings = [...this.warnings, warning].slice(-WARNINGS_KEPT);
    // Nobody can listen before `createLimiter` has returned.
    if (this.events.listeners.warning.length > 0) this.events.emit('warning', warning);
    else queueMicrotask(() => this.events.emit('warning', warning));
    this.log?.write('warn', warning.message, { code: warning.code });
  }

  /** For a rule that refuses or delays, or would in a dry run. */
  heldBack(
    rule: CompiledRule,
    { outcome, priority }: RuleVerdict,
    resultOf: () => RuleResult,
    view: RequestView,
    rulebook: Rulebook,
  ): void {
    const kind = outcome === 'passed' ? 'delayed' : 'refused';
    const level = outcome === 'passed' ? levelBelow(rule.logLevel) : rule.logLevel;
    // A failure has its own line.
    const leftOut = level === 'silent' || outcome === 'unavailable' ? undefined : this.log?.admit(kind, rule.id);
    if (leftOut === undefined && this.events.listeners[kind].length === 0) return;
    const result = resultOf();
    const event = ruleEventOf(priority === undefined ? result : { ...result, priority }, view, rulebook.hiddenParams);
    this.events.emit(kind, event);
    if (leftOut === undefined) return;
    this.log?.write(level, rule.dryRun ? `dry run: request would be ${kind}` : `request ${kind}`, {
      rule: rule.id,
      outcome: result.outcome,
      key: event.key,
      priority,
      client: event.client,
      method: event.method?.slice(0, LONGEST_LOGGED_TEXT),
      path: event.path?.slice(0, LONGEST_LOGGED_TEXT),
      host: event.host?.slice(0, LONGEST_LOGGED_TEXT),
      used: result.used,
      limit: result.limit,
      waitMs: result.allowed ? result.delayMs : result.retryAfterMs,
      dryRun: rule.dryRun || undefined,
      leftOut: leftOut || undefined,
    });
  }
}
