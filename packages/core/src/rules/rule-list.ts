import { readingsOf } from '../request/target.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule } from './compiled-rule.js';
import type { Requirement } from './conditions/test.js';
import { requirementsOfAny } from './conditions/test.js';
import { merge, PathIndex, Places } from './path-index.js';
import { ValueIndex } from './value-index.js';

/** Testing this many rules is no slower than looking them up. */
const FEW = 4;

/** The rules of one document, in order, with ways to find them that do not grow with their number. */
export class RuleList {
  private readonly byId: ReadonlyMap<string, CompiledRule>;
  /** Each rule that runs unasked is in one of these two. */
  private readonly byPath = new Places();
  private readonly byValue: ValueIndex | undefined;
  private readonly hasPaths: boolean;
  /** The candidates, if they are the same for every request. */
  readonly always: readonly number[] | undefined;

  constructor(readonly rules: readonly CompiledRule[]) {
    this.byId = new Map(rules.map((rule) => [rule.id, rule]));
    this.hasPaths = rules.some(({ manual, paths }) => !manual && paths);
    const requirements = requirementsToIndex(rules);
    this.byValue = requirements.size > 0 ? new ValueIndex() : undefined;
    for (const [place, { manual, paths }] of rules.entries()) {
      const requirement = requirements.get(place);
      if (requirement) this.byValue?.add(place, requirement, paths);
      else if (!manual) this.byPath.add(place, paths);
    }
    this.always = this.hasPaths || this.byValue ? undefined : this.byPath.everywhere;
  }

  withId(id: string): CompiledRule | undefined {
    return this.byId.get(id);
  }

  /** The places, in order, of the rules that may apply under some reading of the request. */
  candidates(view: RequestView): readonly number[] {
    const places = this.byPath.find(view);
    return this.byValue === undefined ? places : merge(places, this.onTheirPaths(this.byValue.find(view), view));
  }

  /** Whether a candidate's `appliesIfFound` can stand for its whole condition. */
  isExactFor(view: RequestView): boolean {
    return !this.hasPaths || view.target()?.others.length === 0;
  }

  /** The index of values finds some rules on any path, and `appliesIfFound` may not test it. */
  private onTheirPaths(places: readonly number[], view: RequestView): readonly number[] {
    if (!this.hasPaths) return places;
    const target = view.target();
    const readings = target ? readingsOf(target) : [];
    return places.filter((place) => {
      const { paths } = this.rules[place] as CompiledRule;
      return !paths || paths.some((pattern) => readings.some(({ lowerCased }) => pattern.fits(lowerCased)));
    });
  }
}

/** By place, for each rule that its path does not set apart: the requirement that it shares with the fewest others. */
function requirementsToIndex(rules: readonly CompiledRule[]): Map<number, Requirement> {
  const choices = rules.flatMap(({ manual, paths, applies, feeds }, place) => {
    const requirements = manual ? [] : requirementsOfAny(feeds ? [applies, feeds] : [applies]);
    return requirements.length > 0 ? { place, paths, requirements } : [];
  });
  const chosen = new Map<number, Requirement>();
  if (choices.length <= FEW) return chosen;
  const [allPaths, allValues] = [new PathIndex(), new ValueIndex()];
  for (const { place, paths = [], requirements } of choices) {
    for (const pattern of paths) allPaths.add(pattern, place);
    for (const requirement of requirements) allValues.add(place, requirement);
  }
  for (const { place, paths, requirements } of choices) {
    if (paths?.every((pattern) => allPaths.crowdOf(pattern) <= FEW)) continue;
    const crowds = requirements.map((requirement) => allValues.crowdOf(requirement));
    const fewest = crowds.reduce((least, crowd) => Math.min(least, crowd));
    chosen.set(place, requirements[crowds.indexOf(fewest)] as Requirement);
  }
  return chosen;
}
