import { Lookup } from '../request/lookup.js';
import { readingsOf } from '../request/target.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule } from './compiled-rule.js';
import type { Pattern } from './conditions/pattern.js';
import { PathIndex } from './path-index.js';
import { textOf } from './source.js';

interface Entry {
  readonly rule: CompiledRule;
  readonly pattern: Pattern;
}

/** Finds the segments of a path that some rule hides. The path is enough: a token is as secret under another method. */
export class HiddenParams {
  private readonly entries: Entry[] = [];
  private readonly index = new PathIndex();

  constructor(rules: readonly CompiledRule[]) {
    for (const rule of rules) {
      if (rule.hiddenParams.length === 0) continue;
      for (const pattern of [rule.applies, rule.feeds].flatMap((test) => test?.capturing ?? [])) {
        this.index.add(pattern, this.entries.push({ rule, pattern }) - 1);
      }
    }
  }

  valuesIn(view: RequestView): string[] {
    const target = this.entries.length > 0 ? view.targetIfAny() : undefined;
    return (target ? readingsOf(target) : []).flatMap((reading) =>
      this.index.find(reading, []).flatMap((place) => {
        const { lowerCased } = reading;
        const { rule, pattern } = this.entries[place] as Entry;
        if (isOfAnotherScope(rule, view) || !pattern.fits(lowerCased)) return [];
        return rule.hiddenParams.flatMap((name) => lowerCased[pattern.placeOf(name, lowerCased) ?? -1] ?? []);
      }),
    );
  }
}

/** A tenant's rules must not blank out the paths of other tenants. */
function isOfAnotherScope({ scope }: CompiledRule, view: RequestView): boolean {
  if (scope === undefined) return false;
  const known = view.knownAttribute(scope.attribute);
  return known !== undefined && !(known.value instanceof Lookup) && textOf(known.value) !== scope.id;
}
