import { excerpt, Untranslatable } from '../findings.js';
import type { Token } from './tokens.js';

/** Both bounds are included. */
export type Bounds = { readonly min: number; readonly max?: number } | { readonly min?: never; readonly max: number };

/** Cloudflare's numbers are whole, so `lt 5` is at most 4. */
export function boundsOf(operator: string, operands: readonly Token[]): Bounds[] {
  return operands.map(({ kind, text }) => {
    const found = kind === 'word' && /^(-?(?:0|[1-9]\d{0,14}))(?:\.\.(-?(?:0|[1-9]\d{0,14})))?$/.exec(text);
    if (!found) throw new Untranslatable(`got ${excerpt(text)}, expected a whole number`);
    const number = Number(found[1]);
    if (operator === 'eq' || operator === 'in') return { min: number, max: Number(found[2] ?? number) };
    if (operator === 'lt' || operator === 'le') return { max: operator === 'lt' ? number - 1 : number };
    if (operator === 'gt' || operator === 'ge') return { min: operator === 'gt' ? number + 1 : number };
    throw new Untranslatable(`rules have no '${operator}' for numbers`);
  });
}

export function isWithin(bounds: readonly Bounds[], number: number): boolean {
  return bounds.some(({ min = number, max = number }) => min <= number && number <= max);
}
