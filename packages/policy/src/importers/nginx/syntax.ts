import { quote } from '@headgate/core/internal';
import { type Budget, STEPS } from './budget.js';
import { type Directive, isTable, malformed } from './directive.js';

export const MOST_DEPTH = 32;

/** Blanks, a comment, a mark, a quoted word, or a bare one, in which `#`, `}` and `${` are ordinary. */
const TOKEN =
  /\s+|#[^\n]*|[;{}]|"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|(?!["'])(?:[^\s;{\\$]+|\$\{?|\\.?)+/sy;
/** A Lua comment or string, which may hold braces, or any one character. */
const LUA_TOKEN = /(?:--)?\[(=*)\[.*?(?:\]\1\]|$)|--[^\n]*|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|./sy;
/** Rules depend on these. As an argument at the start of a line, one shows that a semicolon was forgotten before it. */
const DECIDING = /^(?:limit_(?:req|conn)\w*|allow|deny|include|location)$/;
/** Of Jinja, Go, Mustache, ERB and envsubst. */
const PLACEHOLDER = /\{[{%]|<%|\$\{[A-Z][A-Z\d_]*[}:]/;
const ESCAPED: Record<string, string> = { t: '\t', r: '\r', n: '\n' };

export function parseNginx(text: string, file: string, budget: Budget): Directive[] {
  return new Reader(text, file, budget).block(undefined, 0);
}

class Reader {
  private offset = 0;
  private line = 1;

  constructor(
    private readonly text: string,
    private readonly file: string,
    private readonly budget: Budget,
  ) {}

  block(opener: { name: string; line: number } | undefined, depth: number): Directive[] {
    const { file } = this;
    if (depth > MOST_DEPTH) this.fail(`blocks are nested more than ${MOST_DEPTH} deep`);
    const directives: Directive[] = [];
    let words: string[] = [];
    let line = this.line;
    let lastLine = line;
    for (;;) {
      const token = this.next();
      const [word, name = ''] = [words[0], words[0]?.toLowerCase()];
      if (token === undefined || token === '}') {
        if (word !== undefined) this.fail(`${quote(word)} does not end with ";"`, line);
        if (!token && opener) this.fail(`the block of ${quote(opener.name)} is never closed`, opener.line);
        if (token && !opener) this.fail('this "}" closes no block');
        return directives;
      }
      const opensPlaceholder = token === '{' && ['{', '%'].includes(this.text.charAt(this.offset));
      const mustBeFilled = word === undefined ? !isTable(opener?.name ?? '') : DECIDING.test(name);
      if (opensPlaceholder || token.startsWith('<%') || (mustBeFilled && PLACEHOLDER.test(token))) {
        this.fail('this file is a template, with a placeholder here. Render it, and import the result');
      }
      if (token === ';' || token === '{') {
        if (word === undefined) this.fail(`"${token}" has no directive before it`);
        this.budget.spend(STEPS.directive);
        const block = token === ';' ? undefined : this.body(name, line, depth);
        directives.push({ word, name, args: words.slice(1), block, file, line });
        words = [];
        continue;
      }
      if (word === undefined) line = this.line;
      else if (this.line > lastLine && DECIDING.test(token) && !isTable(opener?.name ?? '')) {
        this.fail(`${quote(word)} does not end with ";"`, line);
      }
      lastLine = this.line;
      words.push(unquoted(token));
    }
  }

  private body(name: string, line: number, depth: number): Directive[] {
    if (!name.endsWith('_by_lua_block')) return this.block({ name, line }, depth + 1);
    for (let open = 1; open > 0; ) {
      const token = this.take(LUA_TOKEN) ?? this.fail(`the block of ${quote(name)} is never closed`, line);
      if (token === '{' || token === '}') open += token === '{' ? 1 : -1;
    }
    return [];
  }

  private next(): string | undefined {
    while (this.offset < this.text.length) {
      const token = this.take(TOKEN) ?? this.fail('a quote is never closed');
      if (/^[\u2018-\u201f]/.test(token)) this.fail(`${quote(token)} has typographic quotes: use straight ones`);
      if (!/^[\s#]/.test(token)) return token;
    }
    return undefined;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    const token = pattern.exec(this.text)?.[0];
    if (token === undefined) return undefined;
    this.offset += token.length;
    this.line += token.split('\n').length - 1;
    return token;
  }

  private fail(message: string, line = this.line): never {
    throw malformed({ file: this.file, line }, message);
  }
}

function unquoted(token: string): string {
  const text = /^["']/.test(token) ? token.slice(1, -1) : token;
  return text.replace(/\\(["'\\trn])/g, (_, letter: string) => ESCAPED[letter] ?? letter);
}
