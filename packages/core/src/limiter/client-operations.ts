import type { PlainOverride } from '../config/override-types.js';
import { LimiterDecision } from '../decide/decision.js';
import type { Engine, FindTry, Try } from '../decide/engine.js';
import { tryOf } from '../decide/way-in.js';
import type { BlockEvent, JoinEvent } from '../reporting/events.js';
import type { Decision } from '../reporting/records.js';
import type { CheckRequest } from '../request/check-request.js';
import { formatRange, parseRange, RangeMap } from '../request/ranges.js';
import { viewOnTrial } from './explain.js';
import { KeyedCalls } from './keyed-calls.js';
import { blockOf, type Standing, standingOf } from './standing.js';

/** What the control API needs in order to follow clients and their requests. */
export interface ClientOperations {
  /** Throws if the key does not fit the rule, and rejects if the store fails. */
  standing(ruleId: string, key: unknown, attributes: CheckRequest['attributes']): Promise<Standing>;
  /** When a key's block ends, in epoch ms. Undefined if it has none, or the rule has gone. */
  blockedUntil(ruleId: string, keyText: string): Promise<number | undefined>;
  /** Whether a refusal by this rule starts a block. */
  startsBlocks(ruleId: string): boolean;
  /** The client's address, as `trustProxy` finds it. */
  addressOf(request: CheckRequest): string | undefined;
  /** The ban or exemption that holds for all of an address or a range, leaving narrower ones aside. */
  overrideOf(range: string): PlainOverride | undefined;
  /** False for another limiter's decision. */
  isOwn(decision: unknown): decision is Decision;
  /** The rules without which the request went on, because the store failed. Undefined if there are none. */
  skippedRules(decision: Decision): string[] | undefined;
  /** A request that a ban or a document's rule shuts out goes on if it can take the try that `find` gives. */
  offerWayIn(find: FindTry | undefined): void;
  /** The try that the request has taken. */
  tryOf(decision: Decision): Try | undefined;
  onBlock(listener: (event: BlockEvent) => void): () => void;
  onJoin(listener: (event: JoinEvent) => void): () => void;
}

export function clientOperationsFor(engine: Engine): ClientOperations {
  const { rulebook, reporter } = engine;
  const keyed = new KeyedCalls(engine);
  return {
    standing(ruleId, given, attributes) {
      const rule = keyed.rule(ruleId);
      return standingOf(
        engine,
        rule,
        String(rule.key.given(given, viewOnTrial(engine, {}), ruleId)),
        given,
        attributes,
      );
    },
    async blockedUntil(ruleId, key) {
      const rule = rulebook.find(ruleId);
      return rule && blockOf(engine, rule, key);
    },
    startsBlocks: (ruleId) => !!rulebook.find(ruleId)?.blockMs,
    addressOf: (request) => viewOnTrial(engine, request).clientText(),
    overrideOf(text) {
      const range = parseRange(text);
      return range && engine.overrides.ofAddress(range, engine.context)?.plain;
    },
    isOwn(decision): decision is Decision {
      if (!(decision instanceof LimiterDecision)) return false;
      const { checks } = decision;
      return checks.length === 0 || checks.some(({ terms }) => terms.rule.overrides === engine.overrides);
    },
    skippedRules(decision) {
      const { checks, verdicts } = decision as LimiterDecision;
      if (!decision.allowed) return undefined;
      const skipped = checks.flatMap(({ terms }, i) => (verdicts[i] ? [] : terms.rule.id));
      return skipped.length > 0 ? skipped : undefined;
    },
    offerWayIn(find) {
      engine.findTry = find;
    },
    tryOf: (decision) => tryOf(decision as LimiterDecision),
    onBlock: (listener) => reporter.events.on('block', listener),
    onJoin: (listener) => reporter.events.on('join', listener),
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
