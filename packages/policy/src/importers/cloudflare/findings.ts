import type { ConfigProblem } from '@headgate/core';
import { type Field, MOST_PROBLEMS, printable } from '@headgate/core/internal';
import type { Remarks } from './remarks.js';

/** Where a policy differs from its source. */
export class Findings {
  readonly untranslated: ConfigProblem[] = [];
  readonly notes: ConfigProblem[] = [];
  private readonly given = new Set<string>();

  /** `lineOf` is for a document that came as text. */
  constructor(private readonly lineOf?: (steps: Field['steps']) => number) {}

  at(field: Field, ruleId?: string): Remarks {
    const inRule = ruleId === undefined ? '' : `in rule '${ruleId}': `;
    return {
      untranslated: (message) => this.add(this.untranslated, field, inRule + message),
      note: (message) => this.add(this.notes, field, inRule + message),
      noteOnce: (message) => this.add(this.notes, field, message),
    };
  }

  private add(list: ConfigProblem[], field: Field, message: string): void {
    if (list.length > MOST_PROBLEMS || this.given.has(message)) return;
    this.given.add(message);
    if (list.length === MOST_PROBLEMS) list.push({ path: '', message: `and more: only ${MOST_PROBLEMS} are listed` });
    else list.push({ ...field.problem(printable(message)), ...(this.lineOf && { line: this.lineOf(field.steps) }) });
  }
}
