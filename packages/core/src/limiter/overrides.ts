import { toError } from '../async/answer.js';
import { Field } from '../config/field.js';
import type { PlainOverride } from '../config/override-types.js';
import { quote } from '../config/quote.js';
import type { Engine } from '../decide/engine.js';
import { wakeEveryLine } from '../decide/queue/lines.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import { hasRangeForAddress } from '../rules/keys/address-in-key.js';
import { isDigest } from '../rules/keys/key.js';
import { isKeyText } from '../rules/keys/key-text.js';
import { looksHidden } from '../rules/overrides/key-identity.js';
import { type CompiledOverride, compileOverride, misfitOf } from '../rules/overrides/override.js';
import { isUnusable, textOf } from '../rules/source.js';
import { viewOnTrial } from './explain.js';

/** Checks a limiter's overrides, and keeps its table of them. The control API's come one at a time. */
export class Overrides {
  private listed: readonly CompiledOverride[] = [];

  constructor(private readonly engine: Engine) {}

  /** Replaces those of the previous call. */
  setAll(entries: unknown): void {
    const list = new Field(entries, ['overrides']);
    const items = Array.isArray(entries) ? list.items() : (list.expected('a list of overrides') ?? []);
    const places = new Map<string, number>();
    const compiled = items.flatMap((item, place) => {
      const override = this.compile(item);
      if (!override) return [];
      const subject = subjectOf(override);
      const earlier = places.get(subject);
      if (earlier === undefined) places.set(subject, place);
      else item.report(`is a duplicate: overrides[${earlier}] is for the same ${override.plain.ip ? 'range' : 'key'}`);
      return override;
    });
    list.throwIfBad();
    const { overrides } = this.engine;
    for (const override of this.listed) overrides.remove('listed', override);
    for (const override of compiled) overrides.add('listed', override);
    this.listed = compiled;
    wakeEveryLine();
  }

  /** Throws the `ConfigError` that `setOverrides` would. Two overrides for the same thing have one `subject`. */
  check(entry: unknown): { plain: PlainOverride; subject: string } {
    const field = new Field(entry);
    const override = this.compile(field) as CompiledOverride;
    field.throwIfBad();
    return { plain: override.plain, subject: subjectOf(override) };
  }

  /** Puts one in force, or in waiting if its rule is yet to come. Throws if it is malformed. */
  add(plain: PlainOverride): void {
    this.engine.overrides.add('stored', compilePlain(plain));
  }

  remove(plain: PlainOverride): void {
    this.engine.overrides.remove('stored', compilePlain(plain));
  }

  /** Why it has no effect on the rules as they now stand. Undefined if it has. */
  problemOf(plain: PlainOverride): string | undefined {
    if (plain.rule === undefined) return undefined;
    const rule = this.engine.rulebook.find(plain.rule);
    return rule ? misfitOf(compilePlain(plain), rule) : `there is no rule ${quote(plain.rule)}`;
  }

  private compile(entry: Field): CompiledOverride | undefined {
    let rule: CompiledRule | undefined;
    const override = compileOverride(entry, () => {
      rule = this.engine.rulebook.named(entry.get('rule'));
      return rule && spellKey(entry.get('key'), rule, viewOnTrial(this.engine, {}));
    });
    const misfit = override && rule && misfitOf(override, rule);
    return misfit ? entry.get(rule?.isAdaptive ? 'rule' : 'window').report(misfit) : override;
  }
}

function subjectOf({ plain, subject }: CompiledOverride): string {
  return plain.ip ?? `${subject} ${plain.rule}`;
}

function spellKey(key: Field, rule: CompiledRule, view: RequestView): string | undefined {
  const values: unknown[] = [key.value].flat(2);
  // An unset variable must not raise the limit of all the requests that have no key.
  if (rule.key.sources?.length !== 0 && !isDigest(key.value)) {
    const isUsable = values.some((value) => textOf(value)) && !values.some(isUnusable);
    if (!isUsable) return key.expected(`the value that the rule's \`key\` reads, a list of them, or { digest }`);
  }
  if (values.map(textOf).some(looksHidden)) return key.report('is a digest: give it as { digest }');
  if (hasRangeForAddress(rule, key.value, view.context.clients.ipv6Prefix)) {
    return key.report('has a range, but names one client: give an address, or use `ip`, which is for all rules');
  }
  try {
    return (
      rule.key.given(key.value, view, rule.id)?.toString() ??
      key.report('has an empty value, and the rule skips such requests')
    );
  } catch (thrown) {
    return key.report(toError(thrown).message);
  }
}

function compilePlain(plain: PlainOverride): CompiledOverride {
  const field = new Field(plain);
  const override = compileOverride(field, () => {
    const { rule, key } = plain;
    return typeof rule === 'string' && typeof key === 'string' && isKeyText(key) ? key : field.report('has a bad key');
  });
  field.throwIfBad();
  return override as CompiledOverride;
}
