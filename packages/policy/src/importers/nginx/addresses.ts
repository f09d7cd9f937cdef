import { isIP } from 'node:net';
import type { Condition } from '@headgate/core';
import { anyOf } from '../conditions.js';
import type { Budget } from './budget.js';
import { deciding } from './first-of.js';

export interface RangeChoice {
  readonly range: string;
  readonly chosen: boolean;
}

/** The bits that a range fixes, or undefined if it is no address or CIDR range. */
export function prefixLength(range: string): number | undefined {
  const [, address = '', bits] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(range) ?? [];
  const width = { 4: 32, 6: 128 }[isIP(address)];
  const length = Number(bits ?? width);
  return width && length <= width ? length : undefined;
}

/** Holds where the first range that has the client is a chosen one. Undefined if it never holds. */
export function firstMatch(choices: readonly RangeChoice[], otherwise: boolean, budget: Budget): Condition | undefined {
  const options: Condition[] = [];
  const spared: string[] = [];
  const unlessSpared = (): Condition => (spared.length > 0 ? { not: { ip: budget.written([...spared]) } } : {});
  let run: string[] | undefined;
  for (const { range, chosen } of deciding(choices, otherwise)) {
    if (chosen && !run) {
      run = [];
      options.push({ ip: run, ...unlessSpared() });
    }
    if (!chosen) run = undefined;
    (run ?? spared).push(range);
  }
  if (otherwise) options.push(unlessSpared());
  return options.length > 0 ? anyOf(options) : undefined;
}
