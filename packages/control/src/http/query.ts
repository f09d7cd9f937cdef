import { quote } from '@headgate/core/internal';
import { Problem } from './responses.js';

/** Query parameters. A bad one throws a 400. */
export class Query {
  constructor(private readonly parameters: URLSearchParams) {}

  text(name: string, longest = 500): string | undefined {
    const value = this.parameters.get(name) || undefined;
    return value && value.length > longest ? this.refuse(name, `at most ${longest} characters`) : value;
  }

  /** The first choice is the default. */
  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice {
    const value = this.parameters.get(name) ?? choices[0];
    return choices.find((choice) => choice === value) ?? this.refuse(name, choices.join(' or '));
  }

  flag(name: string): boolean {
    return this.parameters.get(name) === '' || this.choice(name, ['false', 'true']) === 'true';
  }

  whole(name: string, least: number, most: number): number | undefined {
    const value = this.parameters.get(name);
    if (value === null) return undefined;
    const isRight = /^\d+$/.test(value) && Number(value) >= least && Number(value) <= most;
    return isRight ? Number(value) : this.refuse(name, `a whole number from ${least} to ${most}`);
  }

  private refuse(name: string, right: string): never {
    throw new Problem(
      400,
      `The query parameter ${name} is ${quote(this.parameters.get(name) ?? '')}, expected ${right}.`,
    );
  }
}
