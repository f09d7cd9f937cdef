import type { PlainOverride } from '../config/override-types.js';
import type { Verdict } from '../contract.js';
import type { Engine } from '../decide/engine.js';
import { bareChecks } from '../decide/key-counters.js';
import { retryAfterMsOf } from '../decide/verdict.js';
import { formatAddress } from '../request/address.js';
import type { CheckRequest } from '../request/check-request.js';
import { BOUNDLESS, type CompiledRule } from '../rules/compiled-rule.js';
import { Match, UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import type { Test } from '../rules/conditions/test.js';
import { addressInKey, prefixInKey } from '../rules/keys/address-in-key.js';
import { viewOnTrial } from './explain.js';
import type { Usage } from './limiter-types.js';
import { type Allowance, allowanceOf, usageOf } from './usage.js';

/** All that is known of one key under one rule, without a request. */
export interface Standing {
  /** Undefined if the rule's functions need a request. */
  readonly usage: Usage | undefined;
  /** Whether anything is counted. */
  readonly hasCount: boolean;
  /** Until one more unit fits, if none does and waiting helps. */
  readonly waitMs: number | undefined;
  /** In epoch ms. */
  readonly blockedUntil: number | undefined;
  /** What the limit or window would read of a real request: attributes by name, or `request`. */
  readonly needs: readonly string[];
  readonly override: PlainOverride | undefined;
  /** The ban or exemption of the address in the key. */
  readonly addressOverride: PlainOverride | undefined;
  /** Whether the rule's `match` or `skip` leaves out the address in the key. */
  readonly skipsAddress: boolean;
}

/** Counts nothing, warns of nothing, and rejects if the store fails. `key` is the text that was made of `given`. */
export async function standingOf(
  engine: Engine,
  rule: CompiledRule,
  key: string,
  given: unknown,
  known: CheckRequest['attributes'],
): Promise<Standing> {
  const needs = new Set<string>();
  const lacking = (name: string) => (): undefined => void needs.add(name);
  const functions = new Map(['route', ...rule.attributes.map(({ name }) => name)].map((it) => [it, lacking(it)]));
  const attributes = rule.key.attributes(given, known, engine.context.clients.ipv6Prefix);
  const native = new Proxy({ attributes }, { get: (it, name) => Reflect.get(it, name) ?? lacking('request')() });
  const view = viewOnTrial(engine, { attributes, native }, functions);
  const counter = { rule, key, given, cost: undefined, knowsLimit: false };
  const allowance = await allowanceOf(engine, { rule, counter, view }).catch(() => void needs.add('request'));
  const [verdicts, usage] = await Promise.all([
    engine.stores.read(bareChecks(rule, key, engine.context)),
    allowance && usageOf(engine, allowance),
  ]);
  const hasAnyCount = verdicts.some(({ used }) => used > 0);
  const address = addressInKey(rule, key, given);
  const overridden = address ?? prefixInKey(rule, key);
  return {
    usage,
    hasCount: usage && needs.size === 0 ? usage.used > 0 : hasAnyCount,
    waitMs: allowance && usage?.remaining === 0 ? await waitOf(engine, allowance) : undefined,
    blockedUntil: latestBlock(verdicts),
    needs: [...needs],
    override: engine.overrides.ofKey(rule, key, engine.context)?.plain,
    addressOverride:
      overridden === undefined ? undefined : engine.overrides.ofAddress(overridden, engine.context)?.plain,
    skipsAddress: address !== undefined && skips(engine, rule, formatAddress(address)),
  };
}

/** When the key's block ends. It looks at every counter that the key may have, so it needs no limit. */
export async function blockOf(
  { context, stores }: Engine,
  rule: CompiledRule,
  key: string,
): Promise<number | undefined> {
  return latestBlock(await stores.read(bareChecks(rule, key, context)));
}

function latestBlock(verdicts: readonly Verdict[]): number | undefined {
  const ends = verdicts.flatMap(({ blockedUntil }) => blockedUntil ?? []);
  return ends.length > 0 ? Math.max(...ends) : undefined;
}

/** How long until one more unit passes. Undefined if it would now, or never will. */
async function waitOf({ stores }: Engine, { check, limit, capacity }: Allowance): Promise<number | undefined> {
  if (limit === 0 || limit === BOUNDLESS) return undefined;
  const { rule, period } = check.terms;
  const [verdict] = await stores.read([
    { ...check, terms: rule.terms.of(rule, 'tested', limit, capacity, 1, undefined, period) },
  ]);
  return verdict && retryAfterMsOf(verdict);
}

/** A condition that fails with the address, and not for want of the rest of a request. */
function skips(engine: Engine, { applies }: CompiledRule, ip: string): boolean {
  const holds = (test: Test, request: CheckRequest): unknown =>
    test.holds(viewOnTrial(engine, request, new Map()), UNDER_CLEANED_PATH);
  return (applies ? (applies.parts ?? [applies]) : []).some(
    (test) => !holds(test, { ip }) && (test.label === 'match.ip' || holds(test, {}) instanceof Match),
  );
}
