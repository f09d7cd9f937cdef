import { printable, provideRegexEngine } from '@headgate/core/internal';
import { RE2JS, RE2JSSyntaxException } from 're2js';

/** Each character of a value may cost a step for each instruction. */
const MOST_INSTRUCTIONS = 10_000;

/** A test of text in linear time, or why the source is none. */
export function linearRegex(source: string, ignoreCase: boolean): ((text: string) => boolean) | string {
  try {
    // Without DOTALL, a client could get past `.*` with an encoded line break.
    const regex = RE2JS.compile(source, RE2JS.DOTALL | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
    if (regex.programSize() <= MOST_INSTRUCTIONS) return (text) => regex.test(text);
    return `is too large: it needs more than ${MOST_INSTRUCTIONS} instructions. Use smaller counts in {}`;
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    const cause = printable(error.message.replace('error parsing regexp: ', '').slice(0, 120));
    return `is not in RE2's syntax, which has no lookaround, backreferences or possessive quantifiers: ${cause}`;
  }
}

// On loading, so that it is there for rules in code and in stored documents too. `sideEffects` in package.json names
// this file, and the entry that imports it, or a bundler would drop them.
provideRegexEngine(linearRegex);
