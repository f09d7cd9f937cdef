import type { Directive } from './directive.js';
import type { Problem } from './problem.js';

const LONGEST_EXCERPT = 100;

/** Thrown while reading a directive that has no translation. */
export class Untranslatable extends Error {
  constructor(
    readonly directive: Directive,
    reason: string,
  ) {
    super(reason);
  }
}

/** Where a policy differs from its source. */
export class Findings {
  private readonly found = { untranslated: new Map<string, Problem>(), notes: new Map<string, Problem>() };
  private readonly said = new Set<string>();

  /** Something that nginx enforces and the policy does not. */
  untranslated(directive: Directive, reason: string): void {
    this.add('untranslated', directive, reason);
  }

  note(directive: Directive, remark: string): void {
    this.add('notes', directive, remark);
  }

  /** For a remark that would be the same in many places. */
  noteOnce(directive: Directive, remark: string): void {
    if (!this.said.has(remark)) this.note(directive, remark);
    this.said.add(remark);
  }

  /** The result of `read`, or nothing if it meets something untranslatable, at the cost of `user`. */
  attempt<Item>(user: Directive, read: () => Item[]): Item[] {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      const { directive, message } = error;
      this.untranslated(directive, message);
      if (directive !== user) this.untranslated(user, `it depends on line ${directive.line} of ${directive.file}`);
      return [];
    }
  }

  list(kind: 'untranslated' | 'notes'): Problem[] {
    return [...this.found[kind].values()].sort(
      (one, other) => one.file.localeCompare(other.file) || Number(one.line) - Number(other.line),
    );
  }

  private add(kind: 'untranslated' | 'notes', { word, args, file, line }: Directive, text: string): void {
    const words = [word, ...args.slice(0, LONGEST_EXCERPT)].map((it) => it.slice(0, LONGEST_EXCERPT));
    const message = `\`${words.join(' ').slice(0, LONGEST_EXCERPT)}\`: ${text}`;
    this.found[kind].set(`${file}:${line}:${message}`, { file, line, message });
  }
}
