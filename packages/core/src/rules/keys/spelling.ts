import { show } from '../../config/field.js';
import { quote } from '../../config/quote.js';
import { Lookup } from '../../request/lookup.js';
import type { RequestView } from '../../request/view.js';
import { isUnusable, type SourceReader, textOf } from '../source.js';
import { cachedHiddenValue } from './digest-cache.js';
import { MISSING_VALUE, revealedValue } from './key-text.js';

const SEVERAL_PARTS = `. A key of several parts is a list of sources and functions, such as key: [(req) => req.user.id, 'ip']`;

type Origin = Pick<SourceReader, 'name' | 'isPublic'>;

/** Undefined if the value is missing or unusable. */
export function keyValue(value: unknown): string | undefined {
  const text = textOf(value);
  return text === '' ? undefined : text;
}

/** How one rule writes the values of its key. */
export class Spelling {
  constructor(
    readonly ruleId: string,
    readonly onMissing: 'shared' | 'skip' | undefined,
    private readonly reveals: boolean,
  ) {}

  /** Unusable values share a counter whatever `onMissingKey` says, or a client could send one to skip the rule. */
  of(raw: unknown, source: Origin, view: RequestView): string | undefined | Lookup {
    const value = keyValue(raw);
    if (value !== undefined) {
      return this.reveals || source.isPublic ? revealedValue(value) : view.digestOnce(value, cachedHiddenValue);
    }
    if (raw instanceof Lookup) return raw;
    const missing = this.missing(source.name, view);
    return isUnusable(raw) ? MISSING_VALUE : missing;
  }

  /** For a key function's value. An unusable one is a failed lookup. */
  ofReturned(raw: unknown, source: Origin, view: RequestView): string | undefined | Lookup {
    const isBad = typeof raw !== 'string' && !(raw instanceof Lookup) && isUnusable(raw);
    return isBad ? Lookup.failed(this.errorOf(raw, source.name)) : this.of(raw, source, view);
  }

  /** For a caller's value. Throws if it is unusable. */
  ofGiven(raw: unknown, source: Origin, view: RequestView): string | undefined {
    const text = this.ofReturned(raw, source, view);
    if (text instanceof Lookup) throw text.error;
    return text;
  }

  missing(source: string, { context }: RequestView): string | undefined {
    const { ruleId, onMissing } = this;
    if (onMissing === undefined) {
      const message =
        `rule ${quote(ruleId)} met a request without ${source}. Such requests share one counter. ` +
        `Set onMissingKey to 'shared' or 'skip' to say what you want`;
      context.warn?.('MISSING_KEY', message, ruleId);
    }
    return onMissing === 'skip' ? undefined : MISSING_VALUE;
  }

  private errorOf(raw: unknown, source: string): TypeError {
    return new TypeError(
      `rule ${quote(this.ruleId)} got ${show(raw)} for ${source}, expected one value: text, a number, or an ` +
        `instance of a class with its own toString${Array.isArray(raw) ? SEVERAL_PARTS : ''}`,
    );
  }
}
