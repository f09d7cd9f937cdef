import { quote } from '@headgate/core/internal';
import { type Alias, isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { MOST_DEPTH, MOST_SIZE, MOST_TOKENS, refusal, TOO_DEEP } from './limits.js';
import type { Syntax } from './syntax.js';

type Step = string | number;

/** A value, and how much it comes to with its aliases written out. */
interface Built {
  readonly value: unknown;
  readonly values: number;
  readonly characters: number;
  readonly depth: number;
}

interface Entry {
  readonly value: unknown;
  readonly offset: number;
}

/** Below these fields, values are compared as text. */
const TESTED = new Set<Step>(['header', 'cookie', 'query', 'param', 'attr', 'responseHeader']);
const MOST_VALUES = MOST_TOKENS / 2;

/** A document as plain data, which remembers the line of each part. */
export class Tree {
  readonly value: unknown;
  private readonly entries = new Map<unknown, ReadonlyMap<Step, Entry>>();
  private readonly anchors = new Map<string, Built>();
  private readonly steps: Step[] = [];

  constructor(private readonly syntax: Syntax) {
    if (!syntax.root) throw refusal('the document is empty', 1);
    this.value = this.build(syntax.root).value;
  }

  /** The line of a field, or of its nearest parent if it is absent. */
  lineOf(steps: readonly Step[]): number {
    let entry: Entry = { value: this.value, offset: this.syntax.root?.range[0] ?? 0 };
    for (const step of steps) {
      const child = this.entries.get(entry.value)?.get(step);
      if (!child) break;
      entry = child;
    }
    return this.syntax.lineAt(entry.offset);
  }

  private build(node: ParsedNode | null): Built {
    if (!node) return { value: null, values: 1, characters: 0, depth: 0 };
    if (isAlias(node)) return this.resolve(node);
    const built = isScalar(node)
      ? { value: this.scalar(node), values: 1, characters: node.source.length, depth: 0 }
      : this.collection(node);
    if (node.anchor) this.anchors.set(node.anchor, built);
    return built;
  }

  private resolve(alias: Alias.Parsed): Built {
    const advice = `put the text in quotes, or define the anchor above`;
    return (
      this.anchors.get(alias.source) ?? this.refuse(alias, `${quote(`*${alias.source}`)} is a YAML alias: ${advice}`)
    );
  }

  private scalar(node: Scalar.Parsed): unknown {
    const { value, source } = node;
    if (typeof value === 'number' && this.steps.length === 3 && this.steps[2] === 'id') return source;
    if (typeof value === 'number' && String(value) !== source && this.steps.some((step) => TESTED.has(step))) {
      this.refuse(node, `${quote(source)} would be compared as ${value}: put it in quotes, or write ${value}`);
    }
    return typeof value === 'string' ? this.text(node) : value;
  }

  private text(node: Scalar.Parsed): string {
    if (node.type === 'PLAIN' && /^[\u2018-\u201f]/.test(node.source)) {
      this.refuse(node, `${quote(node.source)} has typographic quotes: use straight ones`);
    }
    return node.source;
  }

  private collection(node: YAMLMap.Parsed | YAMLSeq.Parsed): Built {
    const total = { values: 1, characters: 0, depth: 1 };
    const add = (step: Step, child: ParsedNode | null): unknown => {
      this.steps.push(step);
      const built = this.build(child);
      this.steps.pop();
      total.values += built.values;
      total.characters += built.characters + (typeof step === 'string' ? step.length : 0);
      total.depth = Math.max(total.depth, built.depth + 1);
      if (total.depth > MOST_DEPTH) this.refuse(child ?? node, TOO_DEEP);
      if (total.values > MOST_VALUES || total.characters > MOST_SIZE) {
        const limit = `the limit is ${MOST_VALUES} values and 1 MiB`;
        this.refuse(child ?? node, `the document is too large with its aliases written out: ${limit}`);
      }
      return built.value;
    };
    const entries = isMap(node)
      ? this.fields(node, add)
      : new Map<Step, Entry>(
          node.items.map((item, index) => [index, { value: add(index, item), offset: item.range[0] }]),
        );
    const pairs = [...entries].map(([step, { value }]) => [step, value] as const);
    const value = isMap(node) ? Object.fromEntries(pairs) : pairs.map(([, item]) => item);
    this.entries.set(value, entries);
    return { value, ...total };
  }

  private fields(map: YAMLMap.Parsed, add: (name: string, child: ParsedNode | null) => unknown): Map<Step, Entry> {
    const own = new Map<Step, Entry>();
    for (const { key, value } of map.items) {
      if (!isScalar(key)) this.refuse(key ?? map, 'a key must be text. If this is a value, put it in quotes');
      const name = this.text(key);
      const first = own.get(name);
      if (first) {
        this.refuse(key, `duplicate key ${quote(name)}, first given on line ${this.syntax.lineAt(first.offset)}`);
      }
      own.set(name, { value: add(name, value), offset: key.range[0] });
    }
    // YAML's merge key: a map's own fields win, then those of the earlier source.
    const merged = own.get('<<');
    own.delete('<<');
    for (const source of merged ? [merged.value].flat() : []) {
      const fields = Array.isArray(source) ? undefined : this.entries.get(source);
      if (!fields) this.refuse(map, '`<<` takes an object, or a list of objects');
      for (const [name, entry] of fields) if (!own.has(name)) own.set(name, entry);
    }
    return own;
  }

  private refuse(node: ParsedNode, message: string): never {
    throw refusal(message, this.syntax.lineAt(node.range[0]));
  }
}
