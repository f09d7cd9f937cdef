import { linearRegex } from '../../regex-engine.js';
import { Untranslatable } from '../findings.js';

const LONGEST = 8192;
const PIECE = /\\b\{|\\[\s\S]|\[:\^?[a-z]{1,6}:\]|\[\^?\]?|&&|--|~~|[\s\S]/g;
const CASELESS = /\\[^pPx]|\(\?P?<\w{1,64}>|a-zA-Z|A-Za-z|a-fA-F|A-Fa-f/g;

/** Cloudflare's engine is Rust's. What RE2 would refuse, or read in another way, has no translation. */
export function usableRegex(source: string): (text: string) => boolean {
  if (source.length > LONGEST) throw new Untranslatable(`a regular expression may have at most ${LONGEST} characters`);
  let inClass = false;
  for (const [piece] of source.matchAll(PIECE)) {
    const opens = /^\[\^?\]?$/.test(piece);
    if (['\\<', '\\>', '\\b{'].includes(piece) || (inClass && (opens || ['&&', '--', '~~'].includes(piece)))) {
      throw new Untranslatable(`RE2 gives \`${piece}\` another meaning here than Cloudflare does`);
    }
    inClass = opens || (inClass && piece !== ']');
  }
  const test = linearRegex(source, false);
  if (typeof test === 'string') throw new Untranslatable(`the regular expression ${test}`);
  return test;
}

/** Whether ignoring case is the same as running it on text that was put in this case. */
export function suitsFold(source: string, fold: 'lower' | 'upper'): boolean {
  const otherCase = fold === 'lower' ? /[A-Z]|\\[px]|:upper:/ : /[a-z]|\\P/;
  return (
    !/\(\?[a-zA-Z]{0,8}-/.test(source) && (source.startsWith('(?i)') || !otherCase.test(source.replace(CASELESS, '')))
  );
}

/** Ignoring case would make `[^a-z]` match less, and `[A-Z]` nearly everything. */
export function dependsOnCase(source: string): boolean {
  return /\\[pP]|\[:|\[\^\]?[^[\]]*[a-z-]|\[[^[\]]*[A-Z]/.test(source.replace(CASELESS, ''));
}

export function regexOfWildcard(parts: readonly string[]): string {
  return `^${parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('.*')}$`;
}
