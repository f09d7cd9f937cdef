import type { RequestView } from '../request/view.js';
import type { Pattern } from './conditions/pattern.js';
import type { Requirement, ValueSource } from './conditions/test.js';
import { Places } from './path-index.js';

/** A rule's paths are indexed under each of its values. One with more than this is found on any path. */
const MOST_PATHS = 8;

/** Places by the hosts, headers and other values that their rules require, and then by path. */
export class ValueIndex {
  private readonly tables = new Map<string, { source: ValueSource; byValue: Map<string, Places> }>();
  private readonly all: number[] = [];

  /** Places must be added in rising order. */
  add(place: number, requirement: Requirement, paths?: readonly Pattern[]): void {
    this.all.push(place);
    for (const { source, values } of requirement) {
      const table = this.tables.get(source.name) ?? { source, byValue: new Map<string, Places>() };
      this.tables.set(source.name, table);
      for (const value of values) {
        const places = table.byValue.get(value) ?? new Places();
        table.byValue.set(value, places);
        places.add(place, paths && paths.length <= MOST_PATHS ? paths : undefined);
      }
    }
  }

  /** The most places that one of these values leads to. */
  crowdOf(requirement: Requirement): number {
    let most = 0;
    for (const { source, values } of requirement) {
      const byValue = this.tables.get(source.name)?.byValue;
      for (const value of values) most = Math.max(most, byValue?.get(value)?.size ?? 0);
    }
    return most;
  }

  /** In rising order, and each once. */
  find(view: RequestView): readonly number[] {
    let first: Places | undefined;
    // A client can repeat a value at will, so each is taken once.
    let several: Set<Places> | undefined;
    try {
      for (const { source, byValue } of this.tables.values()) {
        for (const value of source.valuesIn(view)) {
          const places = byValue.get(value);
          if (places === undefined || places === first) continue;
          if (first === undefined) first = places;
          else several = (several ?? new Set([first])).add(places);
        }
      }
    } catch {
      // A part that cannot be read is an error only if a rule gets as far as asking for it.
      return this.all;
    }
    if (several === undefined) return first?.find(view) ?? [];
    return [...new Set([...several].flatMap((places) => places.find(view)))].sort((a, b) => a - b);
  }
}
