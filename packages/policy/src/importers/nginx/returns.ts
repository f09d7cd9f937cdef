import type { Condition } from '@headgate/core';
import { allOf } from '../conditions.js';
import { attempt, type Findings, Untranslatable } from '../findings.js';
import type { Budget } from './budget.js';
import type { Comparison } from './comparisons.js';
import { type Block, type Directive, descendants, named } from './directive.js';
import { negated } from './first-of.js';
import { type Limit, refusal } from './limits.js';
import { pathFitting, readRegex } from './regex.js';
import type { Tables } from './tables.js';
import { soleVariable } from './variables.js';

const REFUSING_STATUSES = ['403', '429', '444'];
const ADVICE = 'To refuse these requests in the app, add a rule with limit: 0';

export function refuses({ name, args }: Directive): boolean {
  return name === 'return' && REFUSING_STATUSES.includes(args[0] ?? '');
}

/** What nginx runs in a server or a location, in order, before any limit. Inner locations do not inherit it. */
export function scriptOf(block: Block | undefined): Block {
  return named(block, 'return', 'if', 'rewrite', 'break');
}

/** The `return` that ends the block's script, unless a request can get past it. */
export function finalReturn(block: Block | undefined): Directive | undefined {
  for (const directive of scriptOf(block)) {
    if (directive.name === 'return') return directive;
    if ([...descendants([directive])].some(leavesScript)) break;
  }
  return undefined;
}

export function isRedirect({ args: [, replacement = '', flag] }: Directive): boolean {
  return flag === 'redirect' || flag === 'permanent' || /^(?:https?:|\$scheme)/.test(replacement);
}

function leavesScript(directive: Directive): boolean {
  const { name, args } = directive;
  return (
    name === 'break' || (name === 'rewrite' && ['last', 'break'].includes(args[2] ?? '') && !isRedirect(directive))
  );
}

/** Reads the `return`s that refuse. */
export class ReturnReader {
  constructor(
    private readonly tables: Tables,
    private readonly findings: Findings,
    private readonly budget: Budget,
  ) {}

  refusalsIn(block: Block | undefined): Limit[] {
    const script = scriptOf(block);
    const end = script.findIndex(({ name }) => name === 'return');
    const refusals: Limit[] = [];
    /** The steps that can keep a request from a later refusal. */
    const diversions: Directive[] = [];
    for (const step of end < 0 ? script : script.slice(0, end + 1)) {
      const inner = step.name === 'if' ? scriptOf(step.block) : [step];
      const ending = inner.find(({ name }) => name === 'return');
      if (ending && refuses(ending)) refusals.push(...this.refusalBy(step, ending, diversions));
      else if (inner.length > 0) diversions.push(step);
    }
    return refusals;
  }

  private refusalBy(step: Directive, ending: Directive, diversions: readonly Directive[]): Limit[] {
    const read = (): Limit[] => {
      if (step !== ending && !finalReturn(step.block)) throw new Untranslatable('a request may leave it early', step);
      const own = step === ending ? {} : this.conditionOf(step);
      const parts = [own, ...diversions.map((it) => negated(this.divertedBy(it, own)))];
      if (parts.includes(undefined)) return [];
      return [refusal(ending, this.budget.written(allOf(parts as Condition[])), Number(ending.args[0]))];
    };
    return attempt(read, (reason, { line, file } = step) => {
      this.findings.at(ending).untranslated(`it depends on line ${line} of ${file}, and ${reason}. ${ADVICE}`);
      return [];
    });
  }

  /** The requests that a step keeps from a later refusal, whose condition is `later`. */
  private divertedBy(step: Directive, later: Condition | undefined): Condition | undefined {
    const { budget } = this;
    const inner = step.name === 'if' ? scriptOf(step.block) : [step];
    budget.spend(inner.length);
    const rewrites = named(inner, 'rewrite').filter((it) => !isRedirect(it));
    if (step.name === 'break') return {};
    if (step.name === 'rewrite' && leavesScript(step)) {
      return pathFitting(readRegex(step.args[0] ?? '', false, step, budget), step);
    }
    if (rewrites.some(leavesScript) || (rewrites.length > 0 && /"(?:path|query)"/.test(JSON.stringify(later ?? {})))) {
      throw new Untranslatable('rules cannot follow its rewrite', step);
    }
    if (named(inner, 'break').length > 0) return this.conditionOf(step);
    try {
      return named(inner, 'return').length > 0 ? this.conditionOf(step) : undefined;
    } catch (error) {
      // What nginx answers itself never gets to the app, so refusing it too does no harm.
      if (error instanceof Untranslatable) return undefined;
      throw error;
    }
  }

  private conditionOf(directive: Directive): Condition | undefined {
    const [subject, operator, operand = '', ...extra] = withoutBrackets(directive.args);
    const variable = soleVariable(subject);
    const isKnown = operator === undefined || /^(?:!?=|!?~\*?)$/.test(operator);
    if (!variable || !isKnown || extra.length > 0 || (operator?.endsWith('=') && operand.includes('$'))) {
      throw new Untranslatable('only a test of one variable against text is translated', directive);
    }
    const comparison: Comparison = operator?.includes('~')
      ? readRegex(operand, operator.endsWith('*'), directive, this.budget)
      : { texts: operator ? [operand] : ['', '0'], ignoreCase: false };
    const condition = this.tables.where(variable, comparison, directive);
    return operator === undefined || operator.startsWith('!') ? negated(condition) : condition;
  }
}

/** A bracket may be a word of its own, or part of its neighbour. */
function withoutBrackets(args: readonly string[]): string[] {
  const [first = '', ...rest] = args;
  const words = first === '(' ? rest : [first.replace(/^\(/, ''), ...rest];
  const last = words.pop() ?? '';
  return last === ')' ? words : [...words, last.replace(/\)$/, '')];
}
