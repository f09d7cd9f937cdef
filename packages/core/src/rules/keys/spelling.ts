import { show } from '../../config/field.js';
import { quote } from '../../config/quote.js';
import { Lookup } from '../../request/lookup.js';
import type { RequestView } from '../../request/view.js';
import type { Key } from '../../store/memory/fingerprint.js';
import { isUnusable, type SourceReader, textOf } from '../source.js';
import { HiddenValue } from './hidden-key.js';
import { MISSING_VALUE, revealedValue } from './key-text.js';

const SEVERAL_PARTS = `. A key of several parts is a list of sources and functions, such as key: [(req) => req.user.id, 'ip']`;
const NO_ROUTER = 'The limiter sees no router here: mount it in one, or name the route in an attribute `route`. ';

type Origin = Pick<SourceReader, 'name' | 'isPublic'>;

/** Undefined if the value is missing or unusable. */
export function keyValue(value: unknown): string | undefined {
  const text = textOf(value);
  return text === '' ? undefined : text;
}

/** How rules write the values of their key. Many may share one, so each call says which rule a message is about. */
export class Spelling {
  constructor(
    readonly onMissing: 'shared' | 'skip' | undefined,
    private readonly reveals: boolean,
    /** Whether the store takes keys that are not text. */
    private readonly isLazy: boolean,
  ) {}

  of(raw: unknown, source: Origin, view: RequestView, ruleId: string): Key | undefined | Lookup {
    if (typeof raw !== 'string' || raw === '') return this.ofOther(raw, source, view, ruleId);
    if (this.reveals || source.isPublic) return revealedValue(raw);
    const hidden = view.hideOnce(raw, HiddenValue);
    return this.isLazy ? hidden : hidden.toString();
  }

  /** For a key function's value. An unusable one is a failed lookup. */
  ofReturned(raw: unknown, source: Origin, view: RequestView, ruleId: string): Key | undefined | Lookup {
    const isBad = typeof raw !== 'string' && !(raw instanceof Lookup) && isUnusable(raw);
    return isBad ? Lookup.failed(this.errorOf(raw, source.name, ruleId)) : this.of(raw, source, view, ruleId);
  }

  /** For a caller's value. Throws if it is unusable. */
  ofGiven(raw: unknown, source: Origin, view: RequestView, ruleId: string): Key | undefined {
    const text = this.ofReturned(raw, source, view, ruleId);
    if (text instanceof Lookup) throw text.error;
    return text;
  }

  missing(source: string, { context }: RequestView, ruleId: string): string | undefined {
    if (this.onMissing === undefined) {
      const message =
        `rule ${quote(ruleId)} met a request without ${source}. Such requests share one counter. ` +
        (source === 'route' ? NO_ROUTER : '') +
        `Set onMissingKey to 'shared' or 'skip' to say what you want`;
      context.warn?.('MISSING_KEY', message, ruleId);
    }
    return this.none();
  }

  /** The same without a warning. */
  none(): string | undefined {
    return this.onMissing === 'skip' ? undefined : MISSING_VALUE;
  }

  /** Unusable values share a counter whatever `onMissingKey` says, or a client could send one to skip the rule. */
  private ofOther(raw: unknown, source: Origin, view: RequestView, ruleId: string): Key | undefined | Lookup {
    if (raw instanceof Lookup) return raw;
    const value = keyValue(raw);
    if (value !== undefined) return this.of(value, source, view, ruleId);
    const missing = this.missing(source.name, view, ruleId);
    return isUnusable(raw) ? MISSING_VALUE : missing;
  }

  private errorOf(raw: unknown, source: string, ruleId: string): TypeError {
    return new TypeError(
      `rule ${quote(ruleId)} got ${show(raw)} for ${source}, expected one value: text, a number, or an ` +
        `instance of a class with its own toString${Array.isArray(raw) ? SEVERAL_PARTS : ''}`,
    );
  }
}
