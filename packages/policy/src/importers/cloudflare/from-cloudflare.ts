import { Field } from '@headgate/core/internal';
import { decode } from '../../text/decode.js';
import { withDocument } from '../../text/document.js';
import { refusal } from '../../text/limits.js';
import { Findings, type Translation } from '../findings.js';
import { translateRule } from './rule.js';
import { rulesIn } from './rulesets.js';

const HCL = /^[ \t]*(?:(?:resource|data|module|provider|variable)[ \t]+"|(?:terraform|locals)[ \t]*\{)/m;
const HCL_ADVICE = `this is Terraform's own language (HCL): run \`terraform show -json\` in its folder, and import the output`;
const NO_RULES =
  'found no rate limiting rules: expected a ruleset of the phase http_ratelimit, or the output of `terraform show -json`';

/**
 * Translates Cloudflare's rate limiting rules: a ruleset from the API, or the output of `terraform show -json`, given
 * as an object or as a file's text or bytes. A malformed document is a `ConfigError`.
 *
 * @example
 * const { rules, untranslated } = fromCloudflare(readFileSync('ruleset.json'));
 * if (untranslated.length > 0) throw new Error(untranslated[0].message);
 * const limiter = createLimiter({ rules, combine: 'in-order', ipv6Prefix: 64 });
 */
export function fromCloudflare(document: unknown): Translation {
  if (typeof document !== 'string' && !ArrayBuffer.isView(document)) return translate(document, new Findings());
  const text = decode(document as string | Uint8Array);
  if (HCL.test(text)) throw refusal(HCL_ADVICE);
  return withDocument(text, (data, lineOf) => translate(data, new Findings(lineOf)));
}

function translate(data: unknown, findings: Findings): Translation {
  const root = new Field(data);
  const fields = rulesIn(root, findings);
  if (fields.length === 0 && findings.untranslated.length === 0 && !root.isBad) root.report(NO_RULES);
  const ids = new Set<string>();
  const rules = fields.flatMap((field) => translateRule(field, newId(field, ids), findings) ?? []);
  root.throwIfBad();
  if (rules.length > 1)
    findings.at(root).note(`to charge rules in turn as Cloudflare does, give the limiter combine: 'in-order'`);
  // A copy, in which no two conditions share a part.
  return { rules: JSON.parse(JSON.stringify(rules)), untranslated: findings.untranslated, notes: findings.notes };
}

/** Cloudflare fills an absent `ref` with a generated id, and a description says more than that. */
function newId(rule: Field, taken: Set<string>): string {
  const [ref = '', description = '', generated = ''] = ['ref', 'description', 'id'].map((name) => {
    const { value } = rule.get(name);
    return typeof value === 'string'
      ? value
          .slice(0, 56)
          .replace(/[^\w.-]+/g, '-')
          .replace(/^-|-$/g, '')
      : '';
  });
  let id = (/^[\da-f]{32}$/.test(ref) ? description || ref : ref || description) || generated || 'rule';
  const stem = id;
  for (let number = taken.size + 1; taken.has(id); number++) id = `${stem}-${number}`;
  taken.add(id);
  return id;
}
