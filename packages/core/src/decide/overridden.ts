import { Field } from '../config/field.js';
import { type Address, keyOfClient } from '../request/address.js';
import { Lookup } from '../request/lookup.js';
import { isRange, type Range } from '../request/ranges.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule, RuleCheck, RuleTerms } from '../rules/compiled-rule.js';
import type { Match } from '../rules/conditions/match.js';
import type { ListContext } from '../rules/document.js';
import type { CompiledOverride } from '../rules/overrides/override.js';
import { waitOf } from '../rules/overrides/override-table.js';
import { compileRule } from '../rules/rule.js';
import type { Key } from '../store/memory/fingerprint.js';
import { banVerdict } from './verdict.js';

/** What results, events and metrics have for a rule's id when an address is banned. No rule can have it. */
export const ADDRESS_OVERRIDE_ID = 'override:ip';

/** The override of the request's key under this rule. A `Lookup` is pending: a key that has failed has no override. */
export function overrideOfKey(
  rule: CompiledRule,
  view: RequestView,
  match: Match,
  given: Key | undefined,
): CompiledOverride | Lookup | undefined {
  if (!rule.overrides.byRule?.has(rule.id)) return undefined;
  const key = given ?? rule.key.read(view, match, rule.id);
  if (key instanceof Lookup) return key.state === 'pending' ? key : undefined;
  return key === undefined ? undefined : rule.overrides.ofKey(rule, key, view.context);
}

export function banOfKey(ban: CompiledOverride, terms: RuleTerms, key: Key, { context }: RequestView): RuleCheck {
  const { rule } = terms;
  const waitMs = waitOf(ban, context, (clock) => rule.overrides.ofKey(rule, key, clock));
  return { terms, key, ticket: 0, verdict: banVerdict('limited', waitMs) };
}

/** An address's override. A ban has a check, which takes the place of the rules'. */
export interface AddressOverride {
  readonly override: CompiledOverride;
  readonly ban: RuleCheck | undefined;
}

/** Bans and exemptions, which come before every rule. */
export class AddressOverrides {
  /** A ban is reported as the refusal of a rule that allows nothing. */
  private terms: RuleTerms | undefined = undefined;

  constructor(private readonly context: ListContext) {}

  find(address: Address | Range | undefined, view: RequestView): AddressOverride | undefined {
    const { overrides } = this.context;
    const override = address === undefined ? undefined : overrides.ofAddress(address, view.context);
    if (address === undefined || !override) return undefined;
    // This warns of an undeclared proxy, whose ban or exemption would be everyone's.
    view.context.clients.inspect(view, true);
    if (override.limit !== 0) return { override, ban: undefined };
    const waitMs = waitOf(override, view.context, (clock) => overrides.ofAddress(address, clock));
    const key = keyOfClient(isRange(address) ? address.address : address, view.context.clients.ipv6Prefix);
    this.terms ??= this.compileTerms(view);
    return { override, ban: { terms: this.terms, key, ticket: 0, verdict: banVerdict('blocked', waitMs) } };
  }

  private compileTerms({ context }: RequestView): RuleTerms {
    const field = new Field({ limit: 0, advertise: false, dryRun: false });
    const rule = compileRule(field, { ...this.context, defaultId: () => ADDRESS_OVERRIDE_ID }) as CompiledRule;
    return rule.terms.of(rule, 'tested', 0, 0, 0, undefined, rule.rate.usualWindow.periodAt(context, undefined));
  }
}
