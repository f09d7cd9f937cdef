import type { Condition, Rule, Source } from '@headgate/core';
import { allOf } from '../conditions.js';
import { type Findings, Untranslatable } from '../findings.js';
import type { Directive } from './directive.js';
import type { Tables } from './tables.js';
import { sourceOf, VARIABLE, variablesIn } from './variables.js';

const MOST_CASES = 64;
const MOST_KEY_LENGTH = 1000;
/** These are never empty. A key without them makes requests share counters, which is no looser. */
const DROPPED = ['scheme', 'server_port', 'server_addr'];

/** The requests for which a zone's key has one form. Those with an empty key are in no case, as nginx spares them. */
export interface KeyCase {
  readonly when: Condition;
  /** The key, with the values of tables filled in. */
  readonly text: string;
  readonly perServer: boolean;
  readonly fields: Pick<Rule, 'key' | 'onMissingKey'>;
}

export function keyCases(zone: Directive, tables: Tables, findings: Findings): KeyCase[] {
  const cases: KeyCase[] = [];
  const pending: { text: string; when: Condition }[] = [];
  const add = (text: string, when: Condition): void => {
    if (pending.push({ text, when }) > MOST_CASES || text.length > MOST_KEY_LENGTH) {
      throw new Untranslatable(`its key takes more than ${MOST_CASES} forms, or is too long`, zone);
    }
  };
  add(zone.args[0] ?? '', {});
  for (const { text, when } of pending) {
    const [found] = [...new Set(variablesIn(text))].flatMap((variable) => {
      const table = tables.find(variable);
      return table ? { variable, table } : [];
    });
    if (!found && text !== '') cases.push({ when, text, ...readKey(text, zone, findings) });
    for (const value of found?.table.values ?? []) {
      const chosen = found?.table.where((other) => other === value);
      if (!chosen) continue;
      // Braces keep the variables apart from the text that now follows them.
      const filled = braced(text).replace(VARIABLE, (it) =>
        variablesIn(it)[0] === found?.variable ? braced(value.slice(0, MOST_KEY_LENGTH + 1)) : it,
      );
      add(filled, allOf([when, chosen]));
    }
  }
  return cases;
}

function braced(text: string): string {
  return text.replace(/\$(\w+)/g, (_, name: string) => `\${${name}}`);
}

function readKey(text: string, zone: Directive, findings: Findings): Pick<KeyCase, 'perServer' | 'fields'> {
  const variables = variablesIn(text);
  const sources = new Set<Source>();
  for (const variable of variables) {
    const source = sourceOf(variable);
    if (source) sources.add(source);
    else if (DROPPED.includes(variable))
      findings.at(zone).note(`$${variable} is left out of the key, which is stricter`);
    else if (variable !== 'server_name') throw new Untranslatable(`a rule cannot read $${variable}`, zone);
    if (variable === 'request_uri') findings.at(zone).note('the key is the path without its query, which is stricter');
  }
  const key = [...sources];
  const optional = key.filter((source) => source.includes('.'));
  const canBeEmpty = text.replace(VARIABLE, '') === '' && variables.every((it) => sourceOf(it)?.includes('.'));
  if (canBeEmpty && key.length > 1)
    findings.at(zone).note('requests with none of these values share a counter, which is stricter');
  const onMissingKey = canBeEmpty && key.length === 1 ? 'skip' : 'shared';
  return {
    perServer: variables.includes('server_name'),
    fields: { key: key.length === 1 ? (key[0] as Source) : key, ...(optional.length > 0 && { onMissingKey }) },
  };
}
