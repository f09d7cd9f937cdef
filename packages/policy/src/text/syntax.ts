import { printable } from '@headgate/core/internal';
import { Composer, CST, Lexer, LineCounter, type ParsedNode, Parser } from 'yaml';
import { MOST_DEPTH, TOO_DEEP } from './limits.js';
import { refusal } from './refusal.js';

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
/** Blanks, and the lexer's own markers. */
const UNCOUNTED = new Set<unknown>(['space', 'scalar', 'doc-mode']);
const LONGEST_MESSAGE = 200;

/** Duplicate keys are found later, since the library's own check takes quadratic time. */
const OPTIONS = { schema: 'core', resolveKnownTags: false, merge: false, uniqueKeys: false } as const;

export interface Syntax {
  readonly root: ParsedNode | null;
  lineAt(offset: number): number;
}

/** Parses YAML, of which JSON is a part. */
export function parseSyntax(text: string, mostTokens: number): Syntax {
  const lines = new LineCounter();
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  const tokens = boundedTokens(withoutJsonComments(text), lines, mostTokens);
  let root: ParsedNode | null = null;
  for (const { contents, errors, warnings, range } of new Composer(OPTIONS).compose(tokens, true, text.length)) {
    // A warning is about something that would be ignored, such as a tag.
    const error = errors[0] ?? warnings[0];
    if (error) throw syntaxError(error.message, lineAt(Math.min(error.pos[0], text.trimEnd().length)), text);
    if (!contents || contents.range[0] === contents.range[1]) continue;
    if (root) throw refusal('a second YAML document starts here, and a file may hold only one', lineAt(range[0]));
    root = contents;
  }
  return { root, lineAt };
}

/** Stops at a limit while reading, before the work that a hostile file asks for is done. */
function* boundedTokens(text: string, lines: LineCounter, mostTokens: number): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    const line = lines.lineStarts.length;
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    // The stack also holds the document and the scalar in hand.
    if (parser.stack.length > MOST_DEPTH + 2) throw refusal(TOO_DEEP, line);
    if (!UNCOUNTED.has(CST.tokenType(lexeme)) && ++count > mostTokens) {
      throw refusal(
        `the document is too large: the limit is ${mostTokens} words, punctuation marks and line ends`,
        line,
      );
    }
  }
  yield* parser.end();
}

/** Editors allow comments in JSON. In YAML the same characters may be part of a path, so the rest must be JSON. */
function withoutJsonComments(text: string): string {
  const rest = text.replace(STRING_OR_COMMENT, '').replace(/true|false|null/g, '');
  if (!/^\s*\{[\s\d{}[\],:.eE+-]*$/.test(rest)) return text;
  return text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('"') ? found : found.replace(/[^\n]/g, ' ')));
}

function syntaxError(message: string, line: number, text: string): Error {
  // Text copied from a web page has these, and the writer cannot see them.
  const hint = text.split('\n')[line - 1]?.includes('\u00a0') ? '. The line has a no-break space: use a plain one' : '';
  return refusal(`not valid JSON or YAML: ${printable(message.slice(0, LONGEST_MESSAGE))}${hint}`, line);
}
