import { Untranslatable } from '../findings.js';
import { stringOf, syntaxError, type Token, tokenAt } from './tokens.js';

const MOST_CHARACTERS = 100_000;
const MOST_DEPTH = 32;

/** The loosest first. */
const JOINERS = ['or', 'xor', 'and'] as const;
const OPERATORS = [
  'eq',
  'ne',
  'lt',
  'le',
  'gt',
  'ge',
  'contains',
  'matches',
  'wildcard',
  'strict',
  'in',
  'bitwise_and',
];
const WORDS_FOR_SYMBOLS = new Map(
  Object.entries({
    '||': 'or',
    '^^': 'xor',
    '&&': 'and',
    '!': 'not',
    '~': 'matches',
    '&': 'bitwise_and',
    '==': 'eq',
    '!=': 'ne',
    '<': 'lt',
    '<=': 'le',
    '>': 'gt',
    '>=': 'ge',
  }),
);
const NAME = /^[a-z_][\w.]*$/i;

/** The index `[*]`. */
export const EACH = Symbol('each');

export type Expression =
  | { readonly kind: (typeof JOINERS)[number]; readonly items: readonly Expression[] }
  | { readonly kind: 'not'; readonly item: Expression }
  | Comparison;

/** Without an operator, the value stands alone, as a boolean or an argument does. */
export interface Comparison {
  readonly kind: 'comparison';
  readonly value: Value;
  readonly operator: string | undefined;
  readonly operands: readonly (Token | Value)[];
  /** As written. */
  readonly text: string;
}

/** A field, or with `args` a function's result. */
export interface Value {
  readonly kind: 'value';
  readonly name: string;
  readonly args: readonly (Expression | Token)[] | undefined;
  readonly indexes: readonly (string | number | typeof EACH)[];
}

/** Reads Cloudflare's Rules language in one pass. */
export function parseExpression(source: string): Expression {
  if (source.length > MOST_CHARACTERS) {
    throw new Untranslatable(`an expression may have at most ${MOST_CHARACTERS} characters`);
  }
  return new Parser(source).whole();
}

/** The value, if that is all there is. */
export function bareValue(part: Expression | Token | undefined): Value | undefined {
  return part?.kind === 'comparison' && !part.operator ? part.value : undefined;
}

export function isToken(part: Expression | Token | Value | undefined): part is Token {
  return part !== undefined && 'start' in part;
}

class Parser {
  private next: Token;
  private readUpTo = 0;
  private depth = 0;

  constructor(private readonly source: string) {
    this.next = tokenAt(source, 0);
  }

  whole(): Expression {
    const expression = this.joined();
    if (this.next.kind !== 'end') this.fail(`an operator in lower case, such as 'eq' or 'and'`);
    return expression;
  }

  private joined(level = 0): Expression {
    const kind = JOINERS[level];
    if (!kind) return this.single();
    const items = [this.joined(level + 1)];
    while (this.accept(kind)) items.push(this.joined(level + 1));
    return items.length === 1 ? (items[0] as Expression) : { kind, items };
  }

  private single(): Expression {
    if (this.accept('not')) return { kind: 'not', item: this.nested(() => this.single()) };
    if (!this.accept('(')) return this.comparison();
    const inner = this.nested(() => this.joined());
    this.expect(')');
    return inner;
  }

  private comparison(): Comparison {
    const { start } = this.next;
    const value = this.value();
    const operator = OPERATORS.find((it) => this.accept(it));
    if (operator === 'strict') this.expect('wildcard');
    const operands: (Token | Value)[] = [];
    if (operator === 'in' && this.accept('{')) {
      while (!this.accept('}')) operands.push(this.literal(`a value or '}', with spaces between values`));
    } else if (operator) operands.push(this.isAtName ? this.value() : this.literal('a value'));
    return { kind: 'comparison', value, operator, operands, text: this.source.slice(start, this.readUpTo) };
  }

  private value(): Value {
    if (!this.isAtName) this.fail('a field or a function');
    const name = this.take().text;
    const args = this.accept('(') ? this.nested(() => this.args()) : undefined;
    const indexes: Value['indexes'][number][] = [];
    while (this.accept('[')) {
      if (this.accept('*')) indexes.push(EACH);
      else if (this.next.kind === 'word' && /^\d+$/.test(this.next.text)) indexes.push(Number(this.take().text));
      else indexes.push(stringOf(this.literal('an index')));
      this.expect(']');
    }
    return { kind: 'value', name, args, indexes };
  }

  private args(): (Expression | Token)[] {
    const args: (Expression | Token)[] = [];
    while (!this.accept(')')) {
      if (args.length > 0 && !this.accept(',')) this.fail(`',' or ')'`);
      args.push(this.isAtName || this.next.kind === 'symbol' ? this.joined() : this.literal('an argument'));
    }
    return args;
  }

  private literal(right: string): Token {
    return this.next.kind === 'symbol' || this.next.kind === 'end' ? this.fail(right) : this.take();
  }

  private nested<Part>(read: () => Part): Part {
    if (++this.depth > MOST_DEPTH) throw new Untranslatable(`an expression may nest at most ${MOST_DEPTH} levels`);
    const part = read();
    this.depth--;
    return part;
  }

  private get isAtName(): boolean {
    return this.next.kind === 'word' && NAME.test(this.next.text);
  }

  private take(): Token {
    const token = this.next;
    this.readUpTo = token.end;
    this.next = tokenAt(this.source, token.end);
    return token;
  }

  private accept(word: string): boolean {
    const { kind, text } = this.next;
    const found = (kind === 'word' || kind === 'symbol') && (WORDS_FOR_SYMBOLS.get(text) ?? text) === word;
    if (found) this.take();
    return found;
  }

  private expect(word: string): void {
    if (!this.accept(word)) this.fail(`'${word}'`);
  }

  private fail(right: string): never {
    throw syntaxError(this.source, this.next.start, right);
  }
}
