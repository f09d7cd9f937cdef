import { isSameKey } from '../../algorithms/companions.js';
import { readingsOf } from '../../request/target.js';
import type { RequestView } from '../../request/view.js';
import type { CompiledRule } from '../compiled-rule.js';
import { variantOf } from '../terms.js';
import { Match, UNDER_CLEANED_PATH } from './match.js';
import { holdsUnderAnyReading, type Test } from './test.js';

const variants = new WeakMap<CompiledRule, CompiledRule>();

/**
 * The rule without its `resetWhen`, if only a guess at the path or the method leads to the counter. Another handler may
 * answer such a request: the 200 of a login page, fetched with an override of `POST`, must not clear failed logins.
 */
export function withoutResetIfGuessed(rule: CompiledRule, view: RequestView): CompiledRule | undefined {
  const { pricing, feeds, applies } = rule;
  if (!isGuessed(feeds ?? applies, rule, view)) return undefined;
  const variant = variants.get(rule) ?? variantOf(rule, { pricing: { ...pricing, resetWhen: undefined } });
  variants.set(rule, variant);
  return variant;
}

function isGuessed(test: Test | undefined, { id, key }: CompiledRule, view: RequestView): boolean {
  const found = test ? holdsUnderAnyReading(test, view) : UNDER_CLEANED_PATH;
  if (!(found instanceof Match)) return false;
  if (found.method !== undefined) return true;
  // An override that is yet to be applied leads elsewhere. `POST` is what one that has been applied was sent as.
  const leadsElsewhere = (method: string): boolean =>
    method !== 'POST' && !test?.holds(view, new Match(found.reading, method));
  if (test?.readsMethod && view.otherMethods().some(leadsElsewhere)) return true;
  const target = view.request.url === undefined ? undefined : view.target();
  if (!target || (found.reading ?? target.cleaned).isPlain) return false;
  return !readingsOf(target).some((reading) => {
    const start = new Match(reading, undefined);
    const plain = reading.isPlain && (test ? test.holds(view, start) : start);
    return plain instanceof Match && isSameKey(key.read(view, plain, id), key.read(view, found, id));
  });
}
