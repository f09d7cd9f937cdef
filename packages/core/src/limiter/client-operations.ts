import { LimiterDecision } from '../decide/decision.js';
import type { Engine, FindTry } from '../decide/engine.js';
import { tryOf } from '../decide/way-in.js';
import type { BlockEvent, JoinEvent } from '../reporting/events.js';
import type { Decision } from '../reporting/records.js';
import type { CheckRequest } from '../request/check-request.js';
import { formatRange, parseRange, RangeMap } from '../request/ranges.js';
import { viewOnTrial } from './explain.js';
import type { KeyedCalls } from './keyed-calls.js';
import { blockOf, standingOf } from './standing.js';

/** What the control API needs in order to follow clients and their requests. */
export function clientOperationsFor(engine: Engine, keyed: KeyedCalls) {
  const { rulebook, reporter } = engine;
  return {
    /** Throws if the key does not fit the rule, and rejects if the store fails. */
    standing(ruleId: string, key: unknown, attributes: CheckRequest['attributes']) {
      const rule = keyed.rule(ruleId);
      return standingOf(engine, rule, String(keyed.textOf(rule, key)), key, attributes);
    },
    /** When a key's block ends, in epoch ms. Undefined if it has none, or the rule has gone. */
    async blockedUntil(ruleId: string, keyText: string) {
      const rule = rulebook.find(ruleId);
      return rule && blockOf(engine, rule, keyText);
    },
    /** The time left of the block that a request has started or met under this rule. 0 if there is none. */
    blockMsOf(decision: Decision, ruleId: string): number {
      const { checks, verdicts } = decision as LimiterDecision;
      const verdict = verdicts.find((it, i) => it?.blockedUntil !== undefined && checks[i]?.terms.rule.id === ruleId);
      return verdict ? (verdict.blockedUntil as number) - verdict.now : 0;
    },
    /** The client's address, as `trustProxy` finds it. */
    addressOf: (request: CheckRequest) => viewOnTrial(engine, request).clientText(),
    /** The ban or exemption that holds for all of an address or a range, leaving narrower ones aside. */
    overrideOf(text: string) {
      const range = parseRange(text);
      return range && engine.overrides.ofAddress(range, engine.context)?.plain;
    },
    /** False for another limiter's decision. */
    isOwn(decision: unknown): decision is Decision {
      if (!(decision instanceof LimiterDecision)) return false;
      const { checks } = decision;
      return checks.length === 0 || checks.some(({ terms }) => terms.rule.overrides === engine.overrides);
    },
    /** The rules without which the request went on, because the store failed. Undefined if there are none. */
    skippedRules(decision: Decision): string[] | undefined {
      const { checks, verdicts } = decision as LimiterDecision;
      if (!decision.allowed) return undefined;
      const skipped = checks.flatMap(({ terms }, i) => (verdicts[i] ? [] : terms.rule.id));
      return skipped.length > 0 ? skipped : undefined;
    },
    /** That of a request that this rule has shed. A `refused` listener would tell it too, at ten times a refusal's cost. */
    priorityOf(decision: Decision, ruleId: string): number {
      const { checks, verdicts } = decision as LimiterDecision;
      return verdicts[checks.findIndex(({ terms }) => terms.rule.id === ruleId)]?.priority ?? 0;
    },
    /** A request that a ban or a document's rule shuts out goes on if it can take the try that `find` gives. */
    offerWayIn(find: FindTry | undefined): void {
      engine.findTry = find;
    },
    /** The try that the request has taken. */
    tryOf: (decision: Decision) => tryOf(decision as LimiterDecision),
    onBlock: (listener: (event: BlockEvent) => void) => reporter.events.on('block', listener),
    onJoin: (listener: (event: JoinEvent) => void) => reporter.events.on('join', listener),
  };
}

/** The one spelling of an address or a CIDR range. Undefined if the text is neither. */
export function rangeText(text: string): string | undefined {
  const range = parseRange(text);
  return range && formatRange(range);
}

/** Whether all of one address or range is within another. */
export function rangeHolds(outer: string, inner: string): boolean {
  const [wide, narrow] = [parseRange(outer), parseRange(inner)];
  if (!wide || !narrow || wide.bits > narrow.bits) return false;
  const ranges = new RangeMap<true>();
  ranges.set(wide, true);
  return ranges.narrowest(narrow.address) !== undefined;
}
