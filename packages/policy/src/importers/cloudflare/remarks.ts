const LONGEST_EXCERPT = 100;

/** Thrown while reading something that has no translation. The message says why. */
export class Untranslatable extends Error {}

/** Where one field of a rule differs from its translation. */
export interface Remarks {
  /** Something that Cloudflare enforces and the policy does not. */
  untranslated(message: string): void;
  note(message: string): void;
  /** A note that holds for every rule like this one, and so is given once. */
  noteOnce(message: string): void;
}

/** The result of `read`, or what `otherwise` makes of the reason that there is none. */
export function attempt<Result>(read: () => Result, otherwise: (reason: string) => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof Untranslatable) return otherwise(error.message);
    throw error;
  }
}

export function excerpt(text: string): string {
  return `\`${text.slice(0, LONGEST_EXCERPT).replace(/\s+/g, ' ')}${text.length > LONGEST_EXCERPT ? '...' : ''}\``;
}
