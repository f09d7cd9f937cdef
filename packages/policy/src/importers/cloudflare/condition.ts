import { both, either, type Outcome, opposite } from '../conditions.js';
import { attempt, excerpt, type Remarks, Untranslatable } from '../findings.js';
import { translateComparison } from './comparison.js';
import type { Comparison, Expression } from './expression.js';

/** Each `xor` writes both its sides twice, so nested ones would multiply without end. */
const MOST_NESTED_XORS = 3;

/** Translates an expression. What has no translation is named, and selects no request, under `not` too. */
export class ConditionWriter {
  private readonly selecting = new Map<Comparison, Outcome>();
  private readonly excusing = new Map<Comparison, Outcome>();

  constructor(private readonly remarks: Remarks) {}

  /** `known` has the comparisons whose result is given. */
  write(expression: Expression, known?: ReadonlyMap<Comparison, boolean>): Outcome {
    const visit = (node: Expression, negated: boolean, xors: number): Outcome => {
      if (node.kind === 'not') return visit(node.item, !negated, xors);
      if (node.kind === 'comparison') {
        return known?.has(node) ? known.get(node) !== negated : this.comparison(node, negated);
      }
      if (node.kind !== 'xor') {
        return ((node.kind === 'and') !== negated ? both : either)(node.items.map((it) => visit(it, negated, xors)));
      }
      if (xors === MOST_NESTED_XORS)
        throw new Untranslatable(
          `xor may nest at most ${MOST_NESTED_XORS} levels, or join ${2 ** MOST_NESTED_XORS} tests`,
        );
      const middle = node.items.length >> 1;
      const [left, right] = [node.items.slice(0, middle), node.items.slice(middle)].map(xorOf) as [
        Expression,
        Expression,
      ];
      const sides = (flip: boolean): Outcome =>
        both([visit(left, flip, xors + 1), visit(right, flip === negated, xors + 1)]);
      return either([sides(false), sides(true)]);
    };
    return visit(expression, false, 0);
  }

  private comparison(comparison: Comparison, excuses: boolean): Outcome {
    const written = excuses ? this.excusing : this.selecting;
    const outcome = written.get(comparison) ?? this.translate(comparison, excuses);
    written.set(comparison, outcome);
    return outcome;
  }

  private translate(comparison: Comparison, excuses: boolean): Outcome {
    const { remarks } = this;
    const about = (message: string): string => `${excerpt(comparison.text)}: ${message}`;
    const untranslated = (reason: string): false => {
      remarks.untranslated(about(reason));
      return false;
    };
    const place = { ...remarks, excuses, untranslated, note: (message: string) => remarks.note(about(message)) };
    return attempt(
      () => (excuses ? opposite(translateComparison(comparison, place)) : translateComparison(comparison, place)),
      (reason) => untranslated(`${reason}. Requests for which this test decides are left out`),
    );
  }
}

function xorOf(items: readonly Expression[]): Expression {
  return items.length === 1 ? (items[0] as Expression) : { kind: 'xor', items };
}
