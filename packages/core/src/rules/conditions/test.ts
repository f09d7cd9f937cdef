import { Lookup } from '../../request/lookup.js';
import { readingsOf } from '../../request/target.js';
import type { RequestView } from '../../request/view.js';
import type { Use } from '../rule-inputs.js';
import { type Finding, Match, UNDER_CLEANED_PATH } from './match.js';
import type { Pattern } from './pattern.js';
import { inWorkingOrder } from './working-order.js';

/** A part of a request that rules can be found by. Reading it runs no user function. */
export interface ValueSource {
  /** Those with one name are alike. */
  readonly name: string;
  /** Its values under every reading of the request. */
  readonly valuesIn: (view: RequestView) => readonly string[];
}

/**
 * A request meets it if one of the sources has one of its values. For any other request, a test that has this
 * requirement does not hold, and runs no user function.
 */
export type Requirement = readonly { readonly source: ValueSource; readonly values: readonly string[] }[];

/** A compiled condition. */
export interface Test {
  /** Its place in the rule, such as `match.path`. */
  readonly label: string;
  /** `match` is how the tests before it have held. */
  readonly holds: (view: RequestView, match: Match) => Finding;
  /** Whether it may run a user function. */
  readonly looksUp: boolean;
  /** Whether the readings of a path can give different answers. */
  readonly readsPath: boolean;
  /** Likewise those of the method. */
  readonly readsMethod: boolean;
  /** Set if it holds only for a path that fits one of these. */
  readonly paths: readonly Pattern[] | undefined;
  /** Whether it holds for every such path. */
  readonly testsPathsAlone: boolean;
  /** It holds only for a request that meets each of these. */
  readonly requirements: readonly Requirement[];
  /** Every path pattern in it that has a variable. */
  readonly capturing: readonly Pattern[];
  /** The variables that it captures whenever it holds. */
  readonly captures: readonly string[];
  /** The variables that it reads and does not capture itself. */
  readonly needs: readonly Use[];
  /** For `allOf`: its tests, in the order tried. */
  readonly parts: readonly Test[] | undefined;
}

export function simpleTest(label: string, holds: Test['holds'], traits: Partial<Test> = {}): Test {
  const { looksUp = false, readsPath = false, paths, testsPathsAlone = false, captures = [], needs = [] } = traits;
  const { readsMethod = false, requirements = [], capturing = [], parts } = traits;
  return {
    label,
    holds,
    looksUp,
    readsPath,
    readsMethod,
    paths,
    testsPathsAlone,
    requirements,
    capturing,
    captures,
    needs,
    parts,
  };
}

export function commonCaptures(options: readonly { readonly captures: readonly string[] }[]): string[] {
  let common = [...(options[0]?.captures ?? [])];
  for (const { captures } of options.slice(1)) {
    const own = new Set(captures);
    common = common.filter((name) => own.has(name));
  }
  return common;
}

/** The paths outside which none of the tests holds, if there are such. */
export function pathsOfAny(tests: readonly (Test | undefined)[]): Pattern[] | undefined {
  return tests.every((test) => test?.paths) ? tests.flatMap((test) => test?.paths ?? []) : undefined;
}

/** One for all the tests, without which none of them holds, if each has one. */
export function requirementsOfAny(tests: readonly (Test | undefined)[]): readonly Requirement[] {
  if (tests.length === 1) return tests[0]?.requirements ?? [];
  const firsts = tests.map((test) => test?.requirements[0]);
  return firsts.every((first) => first !== undefined) ? [firsts.flat()] : [];
}

function traitsOf(tests: readonly Test[]): Pick<Test, 'looksUp' | 'readsPath' | 'readsMethod' | 'capturing' | 'needs'> {
  return {
    looksUp: tests.some((test) => test.looksUp),
    readsPath: tests.some((test) => test.readsPath),
    readsMethod: tests.some((test) => test.readsMethod),
    capturing: tests.flatMap((test) => test.capturing),
    needs: tests.flatMap((test) => test.needs),
  };
}

/** User functions go last, so that they run only when nothing else decides. */
function cheapFirst(tests: readonly Test[]): Test[] {
  return tests.toSorted((a, b) => Number(a.looksUp) - Number(b.looksUp));
}

export function allOf(label: string, tests: readonly Test[]): Test {
  if (tests.length === 1) return tests[0] as Test;
  const parts = inWorkingOrder(cheapFirst(tests.flatMap((test) => test.parts ?? [test])));
  const steps = parts.map((test) => test.holds);
  const captures = new Set<string>();
  const needs: Use[] = [];
  for (const part of parts) {
    for (const use of part.needs) if (!captures.has(use.name)) needs.push(use);
    for (const name of part.captures) captures.add(name);
  }
  const holds: Test['holds'] = (view, match) => {
    let found: Finding = match;
    for (let i = 0; i < steps.length && found instanceof Match; i++) found = (steps[i] as Test['holds'])(view, found);
    return found;
  };
  // A lookup can fail the request, whatever the tests after it would say.
  const firstLookup = parts.findIndex((part) => part.looksUp);
  const certain = firstLookup < 0 ? parts : parts.slice(0, firstLookup + 1);
  const paths = certain.find((part) => part.paths)?.paths;
  const requirements = certain.flatMap((part) => part.requirements);
  return simpleTest(label, holds, { ...traitsOf(parts), paths, requirements, captures: [...captures], needs, parts });
}

export function anyOf(label: string, tests: readonly Test[]): Test {
  const steps = cheapFirst(tests).map((test) => test.holds);
  const holds: Test['holds'] = (view, match) => {
    let found: Finding;
    for (let i = 0; i < steps.length && !found; i++) found = (steps[i] as Test['holds'])(view, match);
    return found;
  };
  return simpleTest(label, holds, {
    ...traitsOf(tests),
    paths: pathsOfAny(tests),
    requirements: requirementsOfAny(tests),
    captures: commonCaptures(tests),
  });
}

export function not(label: string, test: Test): Test {
  const holds: Test['holds'] = (view, match) => {
    const found = test.holds(view, match);
    if (found === undefined) return match;
    return found instanceof Lookup ? found : undefined;
  };
  return simpleTest(label, holds, traitsOf([test]));
}

/** Tries the cleaned path with the request's own method, then the other readings of both. */
export function holdsUnderAnyReading(test: Test, view: RequestView): Finding {
  const found = test.holds(view, UNDER_CLEANED_PATH);
  if (found !== undefined) return found;
  const underOtherPath = test.readsPath ? holdsUnderOtherPath(test, view) : undefined;
  return underOtherPath ?? (test.readsMethod ? holdsUnderOtherMethod(test, view) : undefined);
}

function holdsUnderOtherPath(test: Test, view: RequestView): Finding {
  let found: Finding;
  for (const reading of view.target()?.others ?? []) {
    found = test.holds(view, new Match(reading, undefined));
    if (found) break;
  }
  return found;
}

function holdsUnderOtherMethod(test: Test, view: RequestView): Finding {
  for (const method of view.otherMethods()) {
    const target = test.readsPath ? view.target() : undefined;
    for (const reading of target ? readingsOf(target) : [undefined]) {
      const found = test.holds(view, new Match(reading, method));
      if (found) return found;
    }
  }
  return undefined;
}
