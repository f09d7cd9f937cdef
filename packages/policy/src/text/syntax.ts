import { printable } from '@headgate/core/internal';
import { Composer, CST, Lexer, LineCounter, type ParsedNode, Parser } from 'yaml';
import { MOST_DEPTH, refusal, TOO_DEEP } from './limits.js';

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
/** Blanks, and the lexer's own markers. */
const UNCOUNTED = new Set<unknown>(['space', 'scalar', 'doc-mode']);
const LONGEST_MESSAGE = 200;
/** An indented one may be part of a text, unless it opens the file. */
const FENCE = /(?:^\s*|\n)(?:```|~~~)/;

/** Duplicate keys are found later, since the library's own check takes quadratic time. */
const OPTIONS = { schema: 'core', resolveKnownTags: false, merge: false, uniqueKeys: false } as const;

export interface Syntax {
  readonly root: ParsedNode | null;
  lineAt(offset: number): number;
}

/** Parses YAML, of which JSON is a part. */
export function parseSyntax(text: string, mostTokens: number): Syntax {
  refuseFence(text);
  const lines = new LineCounter();
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  const code = withoutJsonComments(text);
  const tokens = boundedTokens(code, lines, mostTokens);
  const errorAt = (offset: number, message: string): Error =>
    syntaxError(message, lineAt(Math.min(offset, text.trimEnd().length)), code);
  let root: ParsedNode | null = null;
  for (const { contents, errors, range } of strictComposer(errorAt).compose(tokens, true, text.length)) {
    if (errors[0]) throw errorAt(errors[0].pos[0], errors[0].message);
    if (!contents || contents.range[0] === contents.range[1]) continue;
    if (root) throw refusal('a second YAML document starts here, and a file may hold only one', lineAt(range[0]));
    root = contents;
  }
  return { root, lineAt };
}

function refuseFence(text: string): void {
  const fence = FENCE.exec(text);
  if (!fence) return;
  const line = text.slice(0, fence.index + fence[0].length).split('\n').length;
  throw refusal('this is a Markdown code fence: remove the fences, and any text outside them', line);
}

/**
 * Throws at the first error, or warning of something that would be ignored, such as a tag. The library would go on and
 * make an `Error` for each, and one string can hold half a million. It has no option for this, so its handler is
 * replaced.
 */
function strictComposer(errorAt: (offset: number, message: string) => Error): Composer {
  let first: Error | undefined;
  const onError = (place: number | [number, ...number[]] | { offset: number }, _code: string, message: string) => {
    // The library catches what is thrown, and reports it again for each collection around it.
    first ??= errorAt(typeof place === 'number' ? place : 'offset' in place ? place.offset : place[0], message);
    throw first;
  };
  const composer = new Composer(OPTIONS);
  Object.assign(composer, { onError });
  return composer;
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
    if (!UNCOUNTED.has(CST.tokenType(lexeme))) count++;
    // One text can hold many line ends.
    if (Math.max(count, lines.lineStarts.length - 1) > mostTokens) {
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
  // The library calls what is in brackets a flow map or a flow sequence, which means nothing to a writer of JSON.
  const cause = message
    .replace(
      /^Flow .* end with a ([}\]])$/,
      'a bracket is still open here: close it with $1, or in YAML indent this line',
    )
    .replace(/^Missing , between flow \w+ items$/, 'a comma or a closing bracket is missing before this item');
  // Text copied from a web page has these, and the writer cannot see them.
  const hint = text.split('\n')[line - 1]?.includes('\u00a0') ? '. The line has a no-break space: use a plain one' : '';
  return refusal(`not valid JSON or YAML: ${printable(cause.slice(0, LONGEST_MESSAGE))}${hint}`, line);
}
