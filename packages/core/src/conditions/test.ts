import type { RequestView } from '../request/view.js';
import type { Use } from '../rules/source.js';
import type { Pattern } from './pattern.js';

/** A compiled condition. One that fails leaves the view's `params` as it found them. */
export interface Test {
  /** Its place in the rule, such as `match.path`. */
  readonly label: string;
  readonly holds: (view: RequestView) => boolean;
  /** Whether it may run a user function. */
  readonly looksUp: boolean;
  /** Whether the readings of a path can give different answers. */
  readonly readsPath: boolean;
  /** The variables that it captures whenever it holds. */
  readonly captures: readonly string[];
  /** The variables that it reads and does not capture itself. */
  readonly needs: readonly Use[];
  /** For `allOf`: its tests, in the order tried. */
  readonly parts?: readonly Test[];
}

export function simpleTest(label: string, holds: Test['holds'], traits: Partial<Test> = {}): Test {
  return { label, holds, looksUp: false, readsPath: false, captures: [], needs: [], ...traits };
}

/** Adds what a pattern captured to the view, and tells whether it fitted. */
export function capture(view: RequestView, pattern: Pattern, compared: readonly string[], values = compared): boolean {
  const captured = pattern.match(compared, values);
  if (captured && pattern.captures.length > 0) view.params = view.params ? { ...view.params, ...captured } : captured;
  return captured !== undefined;
}

export function commonCaptures(options: readonly { readonly captures: readonly string[] }[]): string[] {
  return (options[0]?.captures ?? []).filter((name) => options.every(({ captures }) => captures.includes(name)));
}

function traitsOf(tests: readonly Test[]): Pick<Test, 'looksUp' | 'readsPath' | 'needs'> {
  return {
    looksUp: tests.some((test) => test.looksUp),
    readsPath: tests.some((test) => test.readsPath),
    needs: tests.flatMap((test) => test.needs),
  };
}

/** User functions go last, so that they run only when nothing else decides. */
function cheapFirst(tests: readonly Test[]): Test[] {
  return tests.toSorted((a, b) => Number(a.looksUp) - Number(b.looksUp));
}

/** The same, but a variable is captured before it is read. */
function inWorkingOrder(tests: readonly Test[]): Test[] {
  const waiting = cheapFirst(tests);
  const ordered: Test[] = [];
  const isReady = (test: Test): boolean =>
    test.needs.every(({ name }) => !waiting.some((other) => other !== test && other.captures.includes(name)));
  while (waiting.length > 0) ordered.push(...waiting.splice(Math.max(0, waiting.findIndex(isReady)), 1));
  return ordered;
}

export function allOf(label: string, tests: readonly Test[]): Test {
  if (tests.length === 1) return tests[0] as Test;
  const parts = inWorkingOrder(tests.flatMap((test) => test.parts ?? [test]));
  const steps = parts.map((test) => test.holds);
  const captures: string[] = [];
  const needs: Use[] = [];
  for (const part of parts) {
    needs.push(...part.needs.filter(({ name }) => !captures.includes(name)));
    captures.push(...part.captures);
  }
  const holds = (view: RequestView): boolean => {
    const { params } = view;
    for (const step of steps) {
      if (step(view)) continue;
      view.params = params;
      return false;
    }
    return true;
  };
  return simpleTest(label, holds, { ...traitsOf(parts), captures, needs, parts });
}

export function anyOf(label: string, tests: readonly Test[]): Test {
  const steps = cheapFirst(tests).map((test) => test.holds);
  return simpleTest(label, (view) => steps.some((step) => step(view)), {
    ...traitsOf(tests),
    captures: commonCaptures(tests),
  });
}

export function not(label: string, test: Test): Test {
  const holds = (view: RequestView): boolean => {
    const { params } = view;
    const held = test.holds(view);
    view.params = params;
    return !held;
  };
  return simpleTest(label, holds, traitsOf([test]));
}

/** Tries the cleaned reading of the path, then the others. The view is left with the one that held. */
export function holdsUnderEitherReading(test: Test, view: RequestView): boolean {
  view.reading = undefined;
  view.params = undefined;
  if (test.holds(view)) return true;
  if (!test.readsPath) return false;
  for (const reading of view.target().others) {
    view.reading = reading;
    if (test.holds(view)) return true;
  }
  return false;
}
