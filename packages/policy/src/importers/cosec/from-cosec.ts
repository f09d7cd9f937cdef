import { ConfigError, type ConfigProblem, type Rule } from '@headgate/core';
import { Field, quote } from '@headgate/core/internal';
import { type Policy, ruleProblems } from '../../parse-policy.js';
import { withDocument } from '../../text/document.js';
import { allOf, alwaysHolds } from '../conditions.js';
import { Findings } from '../findings.js';
import { AttributeReader } from './condition.js';
import { translateAction, translateResource } from './target.js';

const SECTIONS = [
  'schema',
  'revision',
  'publishedAt',
  'provenance',
  'policies',
  'bindings',
  'rateLimits',
  'catalog',
  'limits',
  'attributes',
  'boundaries',
  'boundary',
  '$schema',
];
const RULE_FIELDS = [
  'id',
  'action',
  'resource',
  'condition',
  'key',
  'permitsPerSecond',
  'windowSeconds',
  'strictFailure',
  'onMissing',
];
const OLDER_FORM =
  "this is a policy in CoSec's older form, whose limits are rateLimiter conditions, and only the rateLimits of a " +
  'schema-2 document can be translated';
const DECIMAL = /^(\d{1,30})(?:\.(\d{1,30}))?(?:e([+-]?\d{1,3}))?$/i;

/**
 * Translates the `rateLimits` of a CoSec schema-2 document, given as an object or as a file's text or bytes. What has
 * no translation is a `ConfigError` that names the rule and the field.
 *
 * @example
 * const { rules } = fromCosec(readFileSync('platform.json'));
 * const limiter = createLimiter({ rules, combine: 'in-order', headers: 'draft-6' });
 */
export function fromCosec(document: unknown): Policy {
  const isFile = typeof document === 'string' || ArrayBuffer.isView(document);
  return isFile ? withDocument(document as string | Uint8Array, translateDocument) : translateDocument(document);
}

function translateDocument(data: unknown): Policy {
  const root = new Field(data);
  const list = root.get('rateLimits');
  const schema = root.get('schema');
  const right = '2, the schema that has rateLimits';
  if (!list.given && root.items().some(isOlderPolicy)) throw new ConfigError([root.problem(OLDER_FORM)]);
  // Without the list, the document must clearly be one that has no limits, and not one that spells them otherwise.
  if (!list.given && root.object(SECTIONS, 'a CoSec document') && !schema.given) schema.expected(right);
  schema.whole(2, 2, right);
  if (list.given && !Array.isArray(list.value)) list.expected('a list of rules');
  root.throwIfBad();

  const findings = new Findings();
  const ids = new Set<unknown>();
  const rules = (list.given ? list.items() : []).map(({ value, steps }) => {
    const own: ConfigProblem[] = [];
    const field = new Field(value, steps, own);
    const id = field.get('id');
    if (id.given && ids.has(id.value)) id.report('this id is a duplicate: each rule needs its own');
    ids.add(id.value);
    const rule = field.object(RULE_FIELDS) ? translateRule(field, own) : undefined;
    const name = typeof id.value === 'string' ? `in rule ${quote(id.value)}: ` : '';
    for (const problem of own) findings.at(problem, name).untranslated(problem.message);
    return rule as Rule;
  });
  if (findings.untranslated.length > 0) throw new ConfigError(findings.untranslated);
  return { rules };
}

/** Schema 2 has statements only inside `policies`, and no condition at the top. */
function isOlderPolicy(policy: Field): boolean {
  return policy.get('statements').given || policy.get('condition').isObject;
}

function translateRule(field: Field, problems: readonly ConfigProblem[]): Rule {
  /** Translates a field, and reports there whatever core finds wrong with the result. */
  const checked = <Part>(name: string, translate: (field: Field) => Part, asRule: (part: Part) => object): Part => {
    const earlier = problems.length;
    const part = translate(field.get(name));
    if (problems.length > earlier) return part;
    for (const { message } of ruleProblems([{ limit: 0, ...asRule(part) }], 'platform'))
      field.get(name).report(message);
    return part;
  };
  const reader = new AttributeReader();
  const id = checked(
    'id',
    (it) => it.text(`a name such as 'api'`) as string,
    (id) => ({ id }),
  );
  const action = checked('action', translateAction, (match) => ({ match }));
  const resource = checked('resource', translateResource, (match) => ({ match }));
  // The resource captures the variables that these two may read. A bad one has been reported already.
  const isSound = problems.length === 0;
  const condition = checked(
    'condition',
    (it) => (it.given ? reader.condition(it) : {}),
    (part) => (isSound ? { match: allOf([resource, part]) } : {}),
  );
  const key = checked(
    'key',
    (it) => (it.given && reader.source(it)) || [],
    (key) => (isSound ? { match: resource, key } : {}),
  );
  const seconds = checked(
    'windowSeconds',
    (it) => it.whole(1) ?? 1,
    (it) => ({ window: `${it}s` }),
  );
  const strict = field.get('strictFailure').boolean();
  const onMissing = field.get('onMissing').choice(['indeterminate', 'nomatch']);
  const match = allOf([action, resource, condition]);
  return {
    id,
    ...(!alwaysHolds(match) && { match }),
    key,
    algorithm: 'sliding-window',
    limit: permitsIn(seconds, field.get('permitsPerSecond')) ?? 1,
    window: `${seconds}s`,
    ...(strict && { onStoreFailure: 'closed' }),
    ...(reader.readsExternal && { onLookupFailure: strict && onMissing !== 'nomatch' ? 'closed' : 'open' }),
  };
}

/** The product, rounded up. It is worked out in decimal, because 0.07 * 100 is above 7 in floating point. */
function permitsIn(seconds: number, rate: Field): number | undefined {
  const text = typeof rate.value === 'number' || typeof rate.value === 'string' ? String(rate.value).trim() : '';
  const [, whole = '0', fraction = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  const shift = BigInt(Number(exponent) - fraction.length);
  const product = BigInt(whole + fraction) * BigInt(seconds) * 10n ** (shift > 0n ? shift : 0n);
  const divisor = 10n ** (shift < 0n ? -shift : 0n);
  const permits = Number((product + divisor - 1n) / divisor);
  if (permits === 0) return rate.expected('a number above 0');
  return Number.isSafeInteger(permits) ? permits : rate.expected('a rate that gives fewer than 2^53 permits a window');
}
