import type { Address } from '../../request/address.js';
import { isRange, type Range, RangeMap } from '../../request/ranges.js';
import type { Key } from '../../store/memory/fingerprint.js';
import { identityOf } from './key-identity.js';
import { type CompiledOverride, misfitOf, NEVER, type RuleOutline } from './override.js';

/** Who gave an override: the control API, or `setOverrides`. Neither disturbs the other's. */
export type Origin = 'stored' | 'listed';

/** The overrides of one key or one range. */
type Slot = Readonly<Record<Origin, CompiledOverride | undefined>>;

interface Clock {
  now(): number;
}

/** A limiter's overrides, by what they are for. A change to one costs the same however many there are. */
export class OverrideTable {
  /** These two are undefined while they would be empty, which is all that a request then has to find out. */
  byRule: Map<string, Map<string, Slot>> | undefined = undefined;
  byRange: RangeMap<Slot> | undefined = undefined;

  add(origin: Origin, override: CompiledOverride): void {
    this.fill(origin, override, override);
  }

  remove(origin: Origin, override: CompiledOverride): void {
    this.fill(origin, override, undefined);
  }

  ofKey(rule: RuleOutline, key: Key, clock: Clock): CompiledOverride | undefined {
    const slot = this.byRule?.get(rule.id)?.get(identityOf(key.toString()));
    const override = slot && inForce(slot, clock);
    // The rule may have changed since.
    return override && misfitOf(override, rule) === undefined ? override : undefined;
  }

  /** That of the narrowest range which holds the address, or all of the range. */
  ofAddress(address: Address | Range, clock: Clock): CompiledOverride | undefined {
    if (isRange(address)) return this.ofRange(address, clock);
    let found: CompiledOverride | undefined;
    this.byRange?.narrowest(address, (slot) => {
      found = inForce(slot, clock);
      return found;
    });
    return found;
  }

  private ofRange({ address, bits }: Range, clock: Clock): CompiledOverride | undefined {
    for (let length = bits; length >= 0; length--) {
      const slot = this.byRange?.get({ address, bits: length });
      const found = slot && inForce(slot, clock);
      if (found) return found;
    }
    return undefined;
  }

  private fill(origin: Origin, { subject, plain }: CompiledOverride, override: CompiledOverride | undefined): void {
    if (typeof subject !== 'string') {
      const ranges = this.byRange ?? new RangeMap();
      ranges.set(subject, filled(ranges.get(subject), origin, override));
      this.byRange = ranges.isEmpty ? undefined : ranges;
      return;
    }
    const rule = plain.rule as string;
    const rules = this.byRule ?? new Map<string, Map<string, Slot>>();
    const keys = rules.get(rule) ?? new Map<string, Slot>();
    const slot = filled(keys.get(subject), origin, override);
    if (slot) keys.set(subject, slot);
    else keys.delete(subject);
    if (keys.size > 0) rules.set(rule, keys);
    else rules.delete(rule);
    this.byRule = rules.size > 0 ? rules : undefined;
  }
}

function filled(slot: Slot | undefined, origin: Origin, override: CompiledOverride | undefined): Slot | undefined {
  const stored = origin === 'stored' ? override : slot?.stored;
  const listed = origin === 'listed' ? override : slot?.listed;
  return stored || listed ? { stored, listed } : undefined;
}

function inForce({ stored, listed }: Slot, clock: Clock): CompiledOverride | undefined {
  return unlessLapsed(stored, clock) ?? unlessLapsed(listed, clock);
}

function unlessLapsed(override: CompiledOverride | undefined, clock: Clock): CompiledOverride | undefined {
  return override && (override.until === NEVER || clock.now() < override.until) ? override : undefined;
}

/** How long until a ban has lapsed, with each that `find` then gives in its place. Undefined if one never does. */
export function waitOf(
  ban: CompiledOverride,
  clock: Clock,
  find: (clock: Clock) => CompiledOverride | undefined,
): number | undefined {
  if (ban.until === NEVER) return undefined;
  const next = find({ now: () => ban.until });
  return next?.limit === 0 ? waitOf(next, clock, find) : Math.max(1, ban.until - clock.now());
}
