import type { Condition } from '@headgate/core';
import { allOf } from '../conditions.js';
import { type Findings, Untranslatable } from '../findings.js';
import type { Budget } from './budget.js';
import { type Choice, deciding, firstOf } from './first-of.js';
import { type Location, type Regexes, regexBlocks } from './locations.js';
import { remembered } from './lookups.js';
import { pathFitting, type Regex, readRegex } from './regex.js';

/** A location, with the regular expressions that a path must fit to get there: its own is the last. */
interface Route {
  readonly location: Location;
  readonly through: readonly Location[];
}

interface Compiled {
  readonly regex: Regex;
  readonly when: Condition;
}

/** Which of the locations with a regular expression takes a request. An expression is read only if it matters. */
export class RegexLocations {
  private readonly routes = new Map<Regexes, Route[]>();
  private readonly compiled = new Map<Location, Compiled | Untranslatable>();

  constructor(
    private readonly findings: Findings,
    private readonly budget: Budget,
  ) {}

  /** Those of these blocks, without the blocks around them. The first that a path fits takes it. */
  routesIn(blocks: readonly Regexes[]): readonly Route[] {
    const routes = blocks.flatMap((block) =>
      remembered(this.routes, block, () =>
        block.locations.flatMap((location) => [
          ...this.routesIn(regexBlocks(location.regexes)).map((it) => ({ ...it, through: [location, ...it.through] })),
          { location, through: [location] },
        ]),
      ),
    );
    this.budget.spend(routes.length);
    return routes;
  }

  /** The paths that end in a chosen location. `otherwise` is for those that no expression fits. */
  where(blocks: readonly Regexes[], isChosen: (it: Location) => boolean, otherwise: boolean): Condition | undefined {
    const routes = this.routesIn(blocks).map((route) => ({ ...route, chosen: isChosen(route.location) }));
    const choices = deciding(routes, otherwise).map(({ through, chosen }): Choice => {
      const steps = through.flatMap((location) => this.translated(location, chosen) ?? []);
      const when = steps.length === through.length ? allOf(steps.map((it) => it.when)) : undefined;
      return { when, chosen, prefix: steps[0]?.regex.prefix ?? '' };
    });
    return firstOf(choices, otherwise, this.budget);
  }

  /** Undefined if the location's expression has no translation. */
  regexOf(location: Location): Regex | undefined {
    const compiled = this.compile(location);
    return compiled instanceof Untranslatable ? undefined : compiled.regex;
  }

  private translated(location: Location, chosen: boolean): Compiled | undefined {
    const { findings } = this;
    const { directive, modifier } = location;
    const compiled = this.compile(location);
    if (compiled instanceof Untranslatable) {
      const reason = `${compiled.message}. Its requests meet the limits of the next location that fits`;
      findings.at(directive).untranslated(reason);
      return undefined;
    }
    if (chosen && modifier === '~') {
      const remark = 'as in nginx, `~` lets other capitals past. If the app ignores case, remove (?-i)';
      findings.at(directive).noteOnce(remark);
    } else if (!chosen) {
      const readings = 'A path with `..`, `//` or `;` must fit in each of its readings, which is stricter';
      findings.at(directive).noteOnce(`such a location lifts a limit even after a trailing slash. ${readings}`);
    }
    return compiled;
  }

  private compile(location: Location): Compiled | Untranslatable {
    const { path, modifier, directive } = location;
    return remembered(this.compiled, location, () => {
      try {
        const regex = readRegex(path, modifier === '~*', directive, this.budget);
        return { regex, when: pathFitting(regex, directive) };
      } catch (error) {
        if (error instanceof Untranslatable) return error;
        throw error;
      }
    });
  }
}
