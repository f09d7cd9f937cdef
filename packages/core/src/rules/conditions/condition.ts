import type { Field } from '../../config/field.js';
import { Lookup, type UserFunction } from '../../request/lookup.js';
import { AddressRanges } from '../../request/ranges.js';
import type { RequestView } from '../../request/view.js';
import type { RuleInputs } from '../rule-inputs.js';
import { sharing } from '../sharing.js';
import { NAMED_SOURCES, namedSource, textOf } from '../source.js';
import { compileGlob } from './pattern.js';
import { hostTest, pathTest } from './target-tests.js';
import { allOf, anyOf, not, simpleTest, type Test } from './test.js';
import { alternatives, type TestContext, textsLike } from './text-test.js';
import { compileTime } from './time.js';
import { compileValueTest, forAll, forAny, textsIn } from './value-test.js';

export const CONDITION_FIELDS = [
  'method',
  'host',
  'ip',
  'path',
  'time',
  'action',
  ...NAMED_SOURCES,
  'any',
  'all',
  'not',
];
const TRUSTED_BOUNDS = { depth: 32, nodes: 10_000 };
const TENANT_BOUNDS = { depth: 8, nodes: 64 };
const sharedTest = sharing<Test>();

interface Context extends TestContext {
  readonly inputs: RuleInputs;
  readonly label: string;
  readonly depth: number;
  readonly seen: { nodes: number };
}

/** Compiles `match`, `countMatch` or `skip`. */
export function compileCondition(rule: Field, name: string, inputs: RuleInputs): Test | undefined {
  const field = rule.get(name);
  if (!field.given) return undefined;
  if (typeof field.value === 'function') {
    inputs.userFunction(field);
    return lookupTest(name, (view) => view.call(field.value as UserFunction), Boolean);
  }
  const { untrusted } = inputs;
  return compileNode(field, { inputs, untrusted, excuses: name === 'skip', label: name, depth: 1, seen: { nodes: 0 } });
}

function compileNode(field: Field, context: Context): Test {
  const bounds = context.untrusted ? TENANT_BOUNDS : TRUSTED_BOUNDS;
  const tests: Test[] = [];
  if (++context.seen.nodes > bounds.nodes) {
    if (context.seen.nodes === bounds.nodes + 1) field.report(`a condition may have at most ${bounds.nodes} nodes`);
  } else if (context.depth > bounds.depth) {
    field.report(`a condition may have a depth of at most ${bounds.depth}`);
  } else if (field.object(CONDITION_FIELDS, `a condition, such as { method: 'POST', path: '/login' }`)) {
    // A field that is present but undefined, as from an unset variable, is reported: dropping it would widen the test.
    const names = CONDITION_FIELDS.filter((name) => field.names().includes(name));
    if (field.names().length === 0 && context.excuses) field.report('an empty condition would excuse every request');
    for (const name of names) {
      tests.push(...compileField(name, field.get(name), { ...context, label: `${context.label}.${name}` }));
    }
  }
  return allOf(context.label, tests);
}

function compileField(name: string, field: Field, context: Context): Test[] {
  const { label } = context;
  const deeper = { ...context, depth: context.depth + 1 };
  const kind = NAMED_SOURCES.find((known) => known === name);
  if (kind) return namedTests(kind, field, context);
  if (name === 'not') return [not(label, compileNode(field, { ...deeper, excuses: !context.excuses }))];
  if (name === 'any' || name === 'all') {
    if (!Array.isArray(field.value)) return field.expected('a list of conditions') ?? [];
    const items = alternatives(field, name === 'all' ? { ...context, excuses: false } : context);
    const tests = items.map((item, index) => compileNode(item, { ...deeper, label: `${label}[${index}]` }));
    return name === 'all' ? tests : [anyOf(label, tests)];
  }
  const items = alternatives(field, context);
  if (name === 'method') return [methodTest(label, items)];
  if (name === 'host') return [hostTest(label, items, context)];
  if (name === 'ip') return [ipTest(label, items)];
  if (name === 'path') return [pathTest(label, items, context)];
  if (name === 'action') return [actionTest(label, items)];
  const times = items.map(compileTime);
  return [plainTest(label, (view) => times.some((holdsAt) => holdsAt(view.context.now())))];
}

function plainTest(label: string, holds: (view: RequestView) => boolean): Test {
  return simpleTest(label, (view, match) => (holds(view) ? match : undefined));
}

function lookupTest(label: string, read: (view: RequestView) => unknown, passes: (value: unknown) => boolean): Test {
  const holds: Test['holds'] = (view, match) => {
    const value = read(view);
    if (value instanceof Lookup) return value;
    return passes(value) ? match : undefined;
  };
  return simpleTest(label, holds, { looksUp: true });
}

function methodTest(label: string, items: Field[]): Test {
  const names = textsLike(items, /^[a-z][a-z_-]*$/i, `an HTTP method, such as 'POST'; several go in a list`);
  return sharedTest(`${label} ${names}`, () => testOfMethods(label, names));
}

function testOfMethods(label: string, names: readonly string[]): Test {
  const methods = new Set<string | undefined>(names.map((name) => name.toUpperCase()));
  if (methods.has('GET')) methods.add('HEAD');
  // Most requests spell it so already, and changing its case takes longer than the test.
  const [first] = methods;
  const holds: Test['holds'] = (view, match) => {
    if (match.method !== undefined) return methods.has(match.method) ? match : undefined;
    return (first !== undefined && view.request.method === first) || methods.has(view.method()) ? match : undefined;
  };
  return simpleTest(label, holds, { readsMethod: true });
}

function ipTest(label: string, items: Field[]): Test {
  const ranges = new AddressRanges();
  for (const item of items) {
    if (typeof item.value !== 'string' || !ranges.add(item.value)) {
      item.expected(`an address or a CIDR range, such as '192.168.0.0/24'`);
    }
  }
  return plainTest(label, (view) => {
    // Behind an undeclared proxy, an allow-list of private addresses excuses everyone before any key is read.
    view.context.clients.inspect(view, true);
    const client = view.client();
    return client !== undefined && ranges.has(client);
  });
}

function actionTest(label: string, items: Field[]): Test {
  const globs = textsLike(items, /./, `an action, such as 'order:cancel' or 'order:*'`).map((it) =>
    compileGlob(it.split('*')),
  );
  const passes = (value: unknown): boolean => {
    const action = textOf(value);
    return action !== undefined && globs.some((fits) => fits(action));
  };
  return lookupTest(label, (view) => view.action(), passes);
}

function namedTests(kind: (typeof NAMED_SOURCES)[number], field: Field, context: Context): Test[] {
  if (field.names().length === 0) field.expected(`an object of names and tests, such as { NAME: 'value' }`);
  const { inputs } = context;
  return field.names().map((name) => {
    const earlierParams = inputs.params.length;
    const source = namedSource(kind, name, field.get(name), inputs);
    const { passes, values, looksUp, readsPath, captures } = compileValueTest(field.get(name), context);
    const { read, readings } = source;
    const holds: Test['holds'] = (view, match) => {
      if (!readings) return passes(read(view, match), false, view, match);
      // The app may read any one of a repeated parameter's values, so only all of them together can excuse a request.
      const { excuses } = context;
      return (excuses ? forAll : forAny)(readings(view), match, (value, soFar) => passes(value, excuses, view, soFar));
    };
    const indexed = readings && { name: source.name, valuesIn: (view: RequestView) => textsIn(readings(view)) };
    return simpleTest(`${context.label}.${name}`, holds, {
      requirements: indexed && values ? [[{ source: indexed, values }]] : [],
      looksUp: looksUp || source.looksUp,
      readsPath,
      captures,
      needs: inputs.params.splice(earlierParams),
    });
  });
}
