import { ConfigError, type ConfigProblem, type Rule } from '@headgate/core';
import { Field } from '@headgate/core/internal';
import { forText, mostTokensOf, policyOf, ruleProblems } from './parse-policy.js';
import { withDocument } from './text/document.js';

/** Rules from a text, which can say where a problem that is found later has its cause. */
export interface WrittenRules {
  readonly rules: readonly Rule[];
  /** `steps` lead from the rule at `index` to one of its fields. */
  problemAt(index: number, steps: readonly (string | number)[], message: string): ConfigProblem;
}

/** With `takesList`, a bare list of rules will do too. */
export function readPolicy(source: string | Uint8Array, document: string, takesList = false): WrittenRules {
  return withDocument(
    source,
    (data, lineOf) => ({
      rules: policyOf(takesList && Array.isArray(data) ? { version: 1, rules: data } : data, document).rules,
      problemAt(index, inner, message) {
        const steps = ['rules', index, ...inner];
        return { ...problemOf(steps, message), line: lineOf(steps) };
      },
    }),
    mostTokensOf(document),
  );
}

/** One rule, written as in a policy file. It may keep the `-` that it has there, and may leave out its id. */
export function readRule(source: string | Uint8Array, document: string, id: string): WrittenRules {
  return withDocument(
    source,
    (data, lineOf) => {
      const whole = new Field(data);
      const [only, ...more] = whole.items();
      const field = only && more.length === 0 ? only : whole;
      const ownId = field.get('id');
      if (!field.isObject) field.expected(`a rule, such as { "limit": 100, "window": "1m" }`);
      if (ownId.given && String(ownId.value) !== id) ownId.expected(`the id in the path, which is '${id}', or none`);
      field.throwIfBad();
      const problemAt: WrittenRules['problemAt'] = (_index, inner, message) => ({
        ...problemOf(inner, message),
        steps: [...field.steps, ...inner],
        line: lineOf([...field.steps, ...inner]),
      });
      // The id comes first, and is the given text even if the rule has it as a number.
      const rule = { ...{ id }, ...(field.value as Rule), id };
      const problems = ruleProblems([rule], document).map(forText);
      if (problems.length === 0) return { rules: JSON.parse(JSON.stringify([rule])), problemAt };
      throw new ConfigError(problems.map(({ steps = [], message }) => problemAt(0, steps.slice(2), message)));
    },
    mostTokensOf(document),
  );
}

function problemOf(steps: readonly (string | number)[], message: string): ConfigProblem {
  return new Field(undefined, steps).problem(message);
}
