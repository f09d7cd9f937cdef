/** What the decorators leave on a class or a handler. */
export interface Marks {
  readonly rules: readonly unknown[];
  readonly skip: true | readonly string[];
}

const KEY = 'headgate:marks';
const WRITTEN = 'headgate:written';

/** A class has its parent's marks too. */
export function marksOf(target: object): Marks | undefined {
  return Reflect.getMetadata(KEY, target);
}

export function addMarks(target: object, marks: Marks): void {
  Reflect.defineMetadata(KEY, joined(marks, marksOf(target)), target);
}

/** Marks go with the function, which a decorator or a subclass may replace. These go with the method's name. */
export function addWrittenMarks(prototype: object, name: string | symbol, marks: Marks): void {
  Reflect.defineMetadata(WRITTEN, joined(marks, Reflect.getOwnMetadata(WRITTEN, prototype, name)), prototype, name);
}

/** A handler's own marks, and those written on its method in the nearest class where that has either decorator. */
export function marksOfMethod(prototype: object, name: string, handler: object): Marks | undefined {
  const own = marksOf(handler);
  const written: Marks | undefined = Reflect.getMetadata(WRITTEN, prototype, name);
  if (!written) return own;
  const rules = [...written.rules, ...(own?.rules.filter((rule) => !written.rules.includes(rule)) ?? [])];
  return { rules, skip: joinSkips(own?.skip ?? [], writtenSkip(prototype, name)) };
}

/** A method that overrides another keeps its rules, but is excused from none unless it says so itself. */
function writtenSkip(prototype: object | null, name: string): Marks['skip'] {
  if (!prototype) return [];
  const written: Marks | undefined = Reflect.getOwnMetadata(WRITTEN, prototype, name);
  return written?.skip ?? (Object.hasOwn(prototype, name) ? [] : writtenSkip(Object.getPrototypeOf(prototype), name));
}

/** Decorators run from the bottom up, and rules keep the order in which they were written. */
function joined(upper: Marks, lower: Marks = { rules: [], skip: [] }): Marks {
  return { rules: [...upper.rules, ...lower.rules], skip: joinSkips(upper.skip, lower.skip) };
}

function joinSkips(one: Marks['skip'], other: Marks['skip']): Marks['skip'] {
  return one === true || other === true || [...one, ...other];
}

/** Whether a rule may count a call while it runs. An id could name any rule. */
export function mayHoldSlot(rule: unknown): boolean {
  return (
    typeof rule === 'string' ||
    /concurrency|adaptive/i.test(String((rule as { algorithm?: unknown } | null)?.algorithm))
  );
}
