import { isIP } from 'node:net';
import type { Condition } from '@headgate/core';

/** The plainest condition that holds when all of these do. `{}` always holds. */
export function allOf(conditions: readonly Condition[]): Condition {
  const merged: Condition = {};
  const rest: Condition[] = [];
  for (const condition of conditions.flatMap(({ all = [], ...own }) => [own, ...all])) {
    if (Object.keys(condition).some((name) => name in merged)) rest.push(condition);
    else Object.assign(merged, condition);
  }
  return rest.length > 0 ? { ...merged, all: rest } : merged;
}

/** The plainest condition that holds when one of these does. There must be at least one. */
export function anyOf(conditions: readonly Condition[]): Condition {
  if (conditions.some(alwaysHolds)) return {};
  let options = conditions.flatMap((it) => (hasOnly(it, 'any') ? (it.any ?? []) : it));
  options = [...new Map(options.map((it) => [JSON.stringify(it), it])).values()];
  for (const name of ['method', 'action', 'host', 'path'] as const) {
    const alike = options.filter((it) => hasOnly(it, name));
    if (alike.length < 2) continue;
    options = [{ [name]: alike.flatMap((it) => it[name] ?? []) }, ...options.filter((it) => !hasOnly(it, name))];
  }
  return options.length === 1 ? (options[0] as Condition) : { any: options };
}

export function alwaysHolds(condition: Condition): boolean {
  return Object.keys(condition).length === 0;
}

/** A condition, or that it always or never holds. */
export type Outcome = Condition | boolean;

export function both(outcomes: readonly Outcome[]): Outcome {
  const conditions = outcomes.filter((it) => typeof it === 'object');
  return !outcomes.includes(false) && (conditions.length === 0 || allOf(conditions));
}

export function either(outcomes: readonly Outcome[]): Outcome {
  const conditions = outcomes.filter((it) => typeof it === 'object');
  return outcomes.includes(true) || (conditions.length > 0 && anyOf(conditions));
}

export function opposite(outcome: Outcome): Outcome {
  if (typeof outcome === 'boolean') return !outcome;
  return outcome.not && Object.keys(outcome).length === 1 ? outcome.not : { not: outcome };
}

/** Text as part of a path pattern, in which nothing of it is special. */
export function literalPath(text: string): string {
  return text.replace(/[%*?#{}]|(?<=^|\/):/g, (special) => `%${special.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The bits that a range fixes, or undefined if it is no address or CIDR range. */
export function prefixLength(range: string): number | undefined {
  const [, address = '', bits] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(range) ?? [];
  const width = { 4: 32, 6: 128 }[isIP(address)];
  const length = Number(bits ?? width);
  return width && length <= width ? length : undefined;
}

function hasOnly(condition: Condition, name: keyof Condition): boolean {
  return name in condition && Object.keys(condition).length === 1;
}
