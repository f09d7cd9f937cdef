import type { Field } from '../config/field.js';
import type { UserFunction } from '../config/options.js';
import { AddressRanges } from '../request/ranges.js';
import { normalizeHost } from '../request/target.js';
import { NAMED_SOURCES, namedSource, textOf, type Usage } from '../rules/source.js';
import { compileGlob, compilePathPattern } from './pattern.js';
import { allOf, anyOf, capture, commonCaptures, not, simpleTest, type Test } from './test.js';
import { compileTime } from './time.js';
import { alternatives, compileValueTest } from './value-test.js';

const FIELDS = ['method', 'host', 'ip', 'path', 'time', 'action', ...NAMED_SOURCES, 'any', 'all', 'not'];
const TRUSTED_BOUNDS = { depth: 32, nodes: 10_000 };
const TENANT_BOUNDS = { depth: 8, nodes: 64 };

interface Context {
  readonly usage: Usage;
  readonly excuses: boolean;
  readonly label: string;
  readonly depth: number;
  readonly seen: { nodes: number };
}

/** Compiles `match`, `countMatch` or `skip`. */
export function compileCondition(rule: Field, name: string, usage: Usage): Test | undefined {
  const field = rule.get(name);
  if (!field.given) return undefined;
  if (typeof field.value === 'function') {
    usage.userFunction(field);
    return simpleTest(name, (view) => Boolean(view.call(field.value as UserFunction)), { looksUp: true });
  }
  return compileNode(field, { usage, excuses: name === 'skip', label: name, depth: 1, seen: { nodes: 0 } });
}

function compileNode(field: Field, context: Context): Test {
  const bounds = context.usage.untrusted ? TENANT_BOUNDS : TRUSTED_BOUNDS;
  const tests: Test[] = [];
  if (++context.seen.nodes > bounds.nodes) {
    if (context.seen.nodes === bounds.nodes + 1) field.report(`a condition may have at most ${bounds.nodes} nodes`);
  } else if (context.depth > bounds.depth) {
    field.report(`a condition may have a depth of at most ${bounds.depth}`);
  } else if (field.object(FIELDS, `a condition, such as { method: 'POST', path: '/login' }`)) {
    // A field that is present but undefined, as from an unset variable, is reported: dropping it would widen the test.
    const names = FIELDS.filter((name) => field.names().includes(name));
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
  if (name === 'host') return [hostTest(label, items)];
  if (name === 'ip') return [ipTest(label, items)];
  if (name === 'path') return [pathTest(label, items)];
  if (name === 'action') return [actionTest(label, items)];
  const times = items.map(compileTime);
  return [simpleTest(label, (view) => times.some((holdsAt) => holdsAt(view.host.now())))];
}

function textsLike(items: Field[], form: RegExp, right: string): string[] {
  return items.flatMap((item) =>
    typeof item.value === 'string' && form.test(item.value) ? item.value : (item.expected(right) ?? []),
  );
}

function methodTest(label: string, items: Field[]): Test {
  const names = textsLike(items, /^[a-z][a-z_-]*$/i, `an HTTP method, such as 'POST'; several go in a list`);
  const methods = new Set<string | undefined>(names.map((name) => name.toUpperCase()));
  if (methods.has('GET')) methods.add('HEAD');
  return simpleTest(label, (view) => methods.has(view.method()));
}

function hostTest(label: string, items: Field[]): Test {
  const right = `a host without scheme or port, such as 'api.example.com' or '*.example.com'`;
  const hosts = textsLike(items, /^(?:(?:\*\.)?\w[\w.-]*|\[[\da-f:.]+\])$/i, right).map(normalizeHost);
  const exact = new Set(hosts.filter((host) => !host.startsWith('*')));
  const suffixes = hosts.filter((host) => host.startsWith('*')).map((host) => host.slice(1));
  return simpleTest(label, (view) => {
    const host = view.hostName();
    return host !== undefined && (exact.has(host) || suffixes.some((suffix) => host.endsWith(suffix)));
  });
}

function ipTest(label: string, items: Field[]): Test {
  const ranges = new AddressRanges();
  for (const item of items) {
    if (typeof item.value !== 'string' || !ranges.add(item.value)) {
      item.expected(`an address or a CIDR range, such as '192.168.0.0/24'`);
    }
  }
  return simpleTest(label, (view) => {
    // Behind an undeclared proxy, an allow-list of private addresses excuses everyone before any key is read.
    view.host.inspectClient(view, true);
    const client = view.client();
    return client !== undefined && ranges.has(client);
  });
}

function pathTest(label: string, items: Field[]): Test {
  const patterns = items.flatMap((item) => compilePathPattern(item) ?? []);
  const holds: Test['holds'] = (view) => {
    const reading = view.pathReading();
    if (reading)
      for (const pattern of patterns) if (capture(view, pattern, reading.lowerCased, reading.segments)) return true;
    return false;
  };
  return simpleTest(label, holds, { readsPath: true, captures: commonCaptures(patterns) });
}

function actionTest(label: string, items: Field[]): Test {
  const globs = textsLike(items, /./, `an action, such as 'order:cancel' or 'order:*'`).map((it) =>
    compileGlob(it.split('*')),
  );
  const holds: Test['holds'] = (view) => {
    const action = textOf(view.action());
    return action !== undefined && globs.some((fits) => fits(action));
  };
  return simpleTest(label, holds, { looksUp: true });
}

function namedTests(kind: (typeof NAMED_SOURCES)[number], field: Field, context: Context): Test[] {
  if (field.names().length === 0) field.expected(`an object of names and tests, such as { NAME: 'value' }`);
  const { usage } = context;
  return field.names().map((name) => {
    const earlierParams = usage.params.length;
    const source = namedSource(kind, name, field.get(name), usage);
    const { passes, looksUp, readsPath, captures } = compileValueTest(field.get(name), context);
    // The app may read any one of a repeated parameter's values, so only all of them together can excuse a request.
    const every = source.repeatable && context.excuses;
    return simpleTest(`${context.label}.${name}`, (view) => passes(source.readAll(view), every, view), {
      looksUp: looksUp || source.looksUp,
      readsPath,
      captures,
      needs: usage.params.splice(earlierParams),
    });
  });
}
