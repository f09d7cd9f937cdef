import type { ConfigProblem, Rule } from '@headgate/core';
import { Field, MOST_PROBLEMS, printable } from '@headgate/core/internal';

const LONGEST_EXCERPT = 100;

/** Something to tell the user about an import's source. */
export interface Finding extends ConfigProblem {
  /** Set where the source may span several files. */
  readonly file?: string;
}

export interface Translation {
  rules: Rule[];
  /** What the source enforces and the rules do not. Unless it is empty, they are looser than their source. */
  untranslated: Finding[];
  /** Other differences, and what the app must supply or set. */
  notes: Finding[];
}

/** Words on a line of a file. A finding about them quotes them. */
export interface Statement {
  /** The first, as written. */
  readonly word: string;
  readonly args: readonly string[];
  readonly file: string;
  readonly line: number;
}

/** A statement, or a field of a document. */
type Origin = Statement | Pick<ConfigProblem, 'steps'>;

/** Records the findings about one part of the source. */
export interface Remarks {
  /** Something that the source enforces and the policy does not. */
  untranslated(message: string): void;
  note(message: string): void;
  /** A note that would be the same in many places, and so is given at the first. */
  noteOnce(message: string): void;
}

/** Where a policy differs from its source. */
export class Findings {
  readonly untranslated: Finding[] = [];
  readonly notes: Finding[] = [];
  private readonly given = new Set<string>();

  /** `lineOf` is for a document that came as text. */
  constructor(private readonly lineOf?: (steps: Field['steps']) => number) {}

  /** `prefix` names the rule that the origin is part of. */
  at(origin: Origin, prefix = ''): Remarks {
    return {
      untranslated: (message) => this.add(this.untranslated, origin, prefix + message),
      note: (message) => this.add(this.notes, origin, prefix + message),
      noteOnce: (message) => void (this.isNew(message) && this.add(this.notes, origin, message)),
    };
  }

  private add(list: Finding[], origin: Origin, text: string): void {
    if ('word' in origin) {
      const { word, args, file, line } = origin;
      const words = [word, ...args.slice(0, LONGEST_EXCERPT)].map((it) => it.slice(0, LONGEST_EXCERPT + 1));
      const message = `${excerpt(words.join(' '))}: ${text}`;
      if (this.isNew(`${file}:${line}:${message}`)) list.push({ file, line, path: '', message });
      return;
    }
    // Nothing else bounds the fields of a document that came as an object.
    const { steps = [] } = origin;
    if (list.length > MOST_PROBLEMS || !this.isNew(`${steps}:${text}`)) return;
    const finding = new Field(undefined, steps).problem(printable(text));
    if (list.length === MOST_PROBLEMS) list.push({ path: '', message: `and more: only ${MOST_PROBLEMS} are listed` });
    else list.push({ ...finding, ...(this.lineOf && { line: this.lineOf(steps) }) });
  }

  private isNew(identity: string): boolean {
    return this.given.size < this.given.add(identity).size;
  }
}

/** Thrown while reading something that has no translation. The message says why. */
export class Untranslatable extends Error {
  /** `statement` is the one at fault, which may be another than the one being read. */
  constructor(
    reason: string,
    readonly statement?: Statement,
  ) {
    super(reason);
  }
}

/** The result of `read`, or what `otherwise` makes of the reason that there is none. */
export function attempt<Result>(read: () => Result, otherwise: (reason: string, at?: Statement) => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof Untranslatable) return otherwise(error.message, error.statement);
    throw error;
  }
}

export function excerpt(text: string): string {
  return `\`${text.slice(0, LONGEST_EXCERPT).replace(/\s+/g, ' ')}${text.length > LONGEST_EXCERPT ? '...' : ''}\``;
}
