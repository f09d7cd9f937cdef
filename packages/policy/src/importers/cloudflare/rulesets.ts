import { type Field, printable } from '@headgate/core/internal';
import { excerpt, type Findings } from '../findings.js';

const PHASE = 'http_ratelimit';
const MOST_DEPTH = 32;
/** What leads to rulesets in the API's envelope, and in Terraform's state. */
const HOLDERS = ['result', 'values', 'root_module', 'resources', 'child_modules'];
const OLDER_FORM = `this is a rate limit of Cloudflare's previous version, and only rules of the phase ${PHASE} can be translated`;

/** The rate limiting rules in a ruleset, a list of them, the API's envelope, or Terraform's state or plan. */
export function rulesIn(root: Field, findings: Findings): Field[] {
  const rulesets: Field[][] = [];
  const loose: Field[] = [];
  const visit = (field: Field, depth: number): void => {
    const type = field.get('type').value;
    if (depth > MOST_DEPTH) field.report(`the document is nested too deeply: the limit is ${MOST_DEPTH} levels`);
    else if (Array.isArray(field.value)) for (const item of field.items()) visit(item, depth + 1);
    else if (field.get('success').value === false) field.report(failureOf(field));
    else if (type === 'cloudflare_rate_limit' || field.get('threshold').given) {
      findings.at(field).untranslated(`${nameOf(field)}: ${OLDER_FORM}`);
    } else if (typeof type === 'string') {
      if (type !== 'cloudflare_ruleset' || field.get('mode').value === 'data') return;
      const instances = listOf(field.get('instances')).map((it) => it.get('attributes'));
      for (const ruleset of [field.get('values'), ...instances]) visit(ruleset, depth + 1);
    } else if (field.get('expression').given) loose.push(field);
    else if (field.get('rules').given || field.get('phase').given) rulesets.push(rulesOf(field, findings));
    else if (field.isObject) {
      for (const name of field.get('planned_values').given ? ['planned_values'] : HOLDERS)
        visit(field.get(name), depth + 1);
    }
  };
  visit(root, 0);
  if (rulesets.filter((rules) => rules.length > 0).length > 1) {
    findings
      .at(root)
      .note('the rules of several rulesets are joined, and each applies to every host unless it names one');
  }
  return [...rulesets.flat(), ...loose];
}

/** A field that may be left out. Terraform writes null or empty text for that, and some versions a block as a list. */
export function optional(parent: Field, name: string): Field {
  const field = parent.get(name);
  const block =
    Array.isArray(field.value) && field.value.length <= 1 ? (field.items()[0] ?? field.withValue(undefined)) : field;
  return block.value === null || block.value === '' ? block.withValue(undefined) : block;
}

function rulesOf(ruleset: Field, findings: Findings): Field[] {
  const phase = optional(ruleset, 'phase');
  const rules = ruleset.get('rules');
  if (typeof phase.value === 'string' && phase.value.trim().toLowerCase() !== PHASE) {
    findings.at(phase).note(`the phase ${excerpt(phase.value)} has no rate limiting rules, and is left out`);
    return [];
  }
  if (rules.given && rules.value !== null && !Array.isArray(rules.value)) rules.expected('a list of rules');
  if (!rules.given)
    findings.at(ruleset).untranslated(`${nameOf(ruleset)} comes without its rules: get that ruleset by its id`);
  return listOf(rules);
}

function listOf(field: Field): Field[] {
  return Array.isArray(field.value) ? field.items() : [];
}

function nameOf(field: Field): string {
  const name = ['address', 'id', 'name'].map((it) => field.get(it).value).find((it) => typeof it === 'string');
  return excerpt(name ?? field.problem('').path);
}

function failureOf(envelope: Field): string {
  const cause = listOf(envelope.get('errors'))[0]?.get('message').value;
  return `this is an error from Cloudflare's API, and no ruleset${typeof cause === 'string' ? `: ${printable(excerpt(cause))}` : ''}`;
}
