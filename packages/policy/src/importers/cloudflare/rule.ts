import type { Rule, Source } from '@headgate/core';
import type { Field } from '@headgate/core/internal';
import { ruleProblems } from '../../parse-policy.js';
import type { Outcome } from '../conditions.js';
import { attempt, excerpt, type Findings, type Remarks, Untranslatable } from '../findings.js';
import { ConditionWriter } from './condition.js';
import { readsResponse, translateCounting } from './counting.js';
import { bareValue, parseExpression } from './expression.js';
import { fieldOf, noteAttribute } from './request-field.js';
import { optional } from './rulesets.js';
import { oneOrMany } from './text-match.js';

const LIMIT_FIELDS = [
  'characteristics',
  'period',
  'requests_per_period',
  'mitigation_timeout',
  'counting_expression',
  'score_per_period',
  'score_response_header_name',
  'requests_to_origin',
];

/** Translates the text of a field. Undefined if it has no translation, which has then been reported. */
type Reader = <Part>(field: Field, translate: (text: string, remarks: Remarks) => Part) => Part | undefined;

/** Undefined if the rule is left out, for a reason that has been reported. */
export function translateRule(field: Field, id: string, findings: Findings): Rule | undefined {
  const remarksAt = (part: Field): Remarks => findings.at(part, `in rule '${id}': `);
  const remarks = remarksAt(field);
  const read: Reader = (part, translate) => {
    const text = part.text('text');
    const own = remarksAt(part);
    const leaveOut = (reason: string): undefined => void own.untranslated(`${reason}. The rule is left out`);
    return text === undefined ? undefined : attempt(() => translate(text, own), leaveOut);
  };
  if (!field.isObject) return field.expected('a rule');
  if (optional(field, 'enabled').boolean() === false) return void remarks.note('it is not enabled, and is left out');
  const action = read(field.get('action'), actionOf);
  if (!action) return undefined;
  const limit = optional(field, 'ratelimit');
  if (!limit.isObject) return void remarks.untranslated('it has no ratelimit, so it is no rate limiting rule');
  for (const name of limit.names()) {
    if (LIMIT_FIELDS.includes(name) || !optional(limit, name).given) continue;
    remarksAt(limit.get(name)).untranslated(`${excerpt(name)} is no known field of a ratelimit`);
  }

  const match = read(field.get('expression'), matchOf);
  const custom = optional(limit, 'counting_expression');
  const counting = custom.given
    ? read(custom, (text, own) => translateCounting(parseExpression(text), own))
    : { request: match, response: {} };
  const key = characteristicsOf(limit).map((it) => read(it, keyPartOf));
  const rate = rateOf(limit, remarks);
  const response = responseOf(field, remarks);
  if (match === false || counting?.request === false)
    return void remarks.note('as translated, it meets no request, and is left out');
  if (!match || !counting?.request || !rate || !key.every((it) => it !== undefined)) return undefined;

  const countsLater = Object.keys(counting.response).length > 0;
  if (countsLater || rate.cost) {
    remarks.note(
      'a unit is held while a request runs. To count only after the response, as Cloudflare does, add reserve: 0',
    );
  }
  const rule: Rule = {
    id,
    ...(match !== true && { match }),
    ...(JSON.stringify(counting.request) !== JSON.stringify(match) && {
      countMatch: counting.request === true ? {} : counting.request,
    }),
    ...(countsLater && { countWhen: counting.response }),
    key: oneOrMany([...new Set(key.flat())]),
    ...rate,
    ...response,
    ...(action === 'log' && { dryRun: true }),
  };
  const [problem] = ruleProblems([rule], 'platform');
  return problem ? void remarks.untranslated(`its translation is left out as not valid: ${problem.message}`) : rule;
}

function actionOf(text: string): 'block' | 'log' {
  const action = text.trim().toLowerCase();
  if (action === 'block' || action === 'log') return action;
  if (action.endsWith('challenge')) {
    throw new Untranslatable(
      `${excerpt(action)}: only Cloudflare can send a challenge. To refuse instead, make it 'block'`,
    );
  }
  if (action === 'execute') throw new Untranslatable('it runs another ruleset, whose rules do not get its expression');
  throw new Untranslatable(`rules have no action like ${excerpt(action)}`);
}

function matchOf(text: string, remarks: Remarks): Outcome {
  const match = new ConditionWriter(remarks).write(parseExpression(text));
  if (typeof match === 'object' && readsResponse(match)) {
    throw new Untranslatable('only a counting expression can test the response');
  }
  return match;
}

function characteristicsOf(limit: Field): Field[] {
  const list = limit.get('characteristics');
  return Array.isArray(list.value) ? list.items() : (list.expected(`a list, such as ['cf.colo.id', 'ip.src']`) ?? []);
}

function rateOf(
  field: Field,
  remarks: Remarks,
): (Pick<Rule, 'window' | 'cost' | 'blockFor'> & { limit: number }) | undefined {
  const required = (it: Field): number | undefined => (it.given ? it.whole(1) : it.expected('a whole number'));
  const seconds = required(field.get('period'));
  // Terraform writes 0 for the one of the two limits that is not set.
  const score = optional(field, 'score_per_period').whole(0);
  const limit = score || required(field.get('requests_per_period'));
  const responseHeader = score && field.get('score_response_header_name').headerName();
  const timeout = optional(field, 'mitigation_timeout').whole(0);
  if (score && optional(field, 'requests_per_period').whole(0)) {
    remarks.untranslated('it has both score_per_period and requests_per_period, and only the score is limited');
  }
  if (!seconds || !limit) return undefined;
  return {
    limit,
    window: `${seconds}s`,
    ...(responseHeader && { cost: { responseHeader } }),
    ...(timeout && { blockFor: `${timeout}s` }),
  };
}

function responseOf(rule: Field, remarks: Remarks): Pick<Rule, 'status'> {
  const response = optional(optional(rule, 'action_parameters'), 'response');
  const code = optional(response, 'status_code');
  const status = code.value === 0 ? undefined : code.whole(400, 599);
  if (optional(response, 'content').given) remarks.note(`to send its response's content, give the limiter respond`);
  if (status === 444) remarks.note('the status 444 closes the connection unanswered');
  return status ? { status } : {};
}

/** The part of a key that a characteristic stands for, if it needs one. */
function keyPartOf(characteristic: string, remarks: Remarks): Source[] {
  const value = bareValue(parseExpression(characteristic));
  const field = value && fieldOf(value);
  if (field?.source === 'attr' && field.name === 'cf.colo.id') {
    remarks.noteOnce('Cloudflare counts in each data centre, and a shared store counts across all of them');
    return [];
  }
  if (field?.source === 'attr' && field.name === 'cf.unique_visitor_id') {
    remarks.note('visitors behind one address share a counter. To tell them apart, key by a session of your own');
    return ['ip'];
  }
  const source = field?.part === 'names' ? undefined : field?.source;
  if (source === 'ip') {
    remarks.noteOnce(
      `to count addresses as Cloudflare does, give the limiter ipv6Prefix: 64. Behind Cloudflare, also set trustProxy and ipHeader: 'cf-connecting-ip'`,
    );
  }
  if (source === 'ip' || source === 'method' || source === 'host' || source === 'path') return [source];
  if (!field || (source !== 'header' && source !== 'cookie' && source !== 'query' && source !== 'attr')) {
    throw new Untranslatable(`a key cannot hold ${excerpt(characteristic)}`);
  }
  if (field.fold) remarks.untranslated(`${excerpt(characteristic)}: each letter case of a value gets its own counter`);
  if (source === 'attr') noteAttribute(field, remarks);
  return [`${source}.${field.name}`];
}
