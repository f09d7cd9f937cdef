import type { Condition, Rule } from '@headgate/core';
import { prefixLength } from '../conditions.js';
import { attempt, type Findings, Untranslatable } from '../findings.js';
import { type Budget, STEPS } from './budget.js';
import { type Block, type Directive, named } from './directive.js';
import { firstMatch, type RangeChoice } from './first-of.js';
import { type KeyCase, keyCases } from './key.js';
import { remembered } from './lookups.js';
import type { Tables } from './tables.js';

export const ENFORCING = ['limit_req', 'limit_conn', 'allow', 'deny'];
const SETTINGS = ['limit_req', 'limit_conn'].flatMap((kind) =>
  ['status', 'dry_run', 'log_level'].map((it) => `${kind}_${it}`),
);

const LOG_LEVELS = new Map<string, Rule['logLevel']>([
  ['info', 'info'],
  ['notice', 'info'],
  ['warn', 'warn'],
  ['error', 'error'],
]);

/** One thing that nginx enforces in a location. */
export interface Limit {
  /** The same wherever the same is enforced. */
  readonly identity: string;
  /** The same for limits that count together. */
  readonly counter: string;
  readonly name: string;
  /** Narrows it beyond the location. */
  readonly when: Condition;
  readonly fields: Rule;
  readonly directive: Directive;
}

/** A directive of an inner block replaces all those of its kind in the outer ones. */
export function inherited(blocks: readonly Block[], ...names: string[]): Block {
  return blocks.map((block) => named(block, ...names)).findLast((found) => found.length > 0) ?? [];
}

/** Whether a block may enforce something else than the one around it. */
export function setsLimits(block: Block): boolean {
  return named(block, ...ENFORCING, ...SETTINGS, 'satisfy').length > 0;
}

/** What a `limit_req` or `limit_conn` says, wherever it is inherited. */
interface ZoneUse {
  readonly name: string;
  readonly amount: Rule;
  readonly cases: readonly KeyCase[];
}

export class LimitReader {
  /** By kind and name. */
  private readonly zones = new Map<string, Directive>();
  private readonly keys = new Map<Directive, KeyCase[]>();
  private readonly uses = new Map<Directive, ZoneUse[]>();
  /** By the first directive of their list. */
  private readonly denials = new Map<Directive | undefined, Limit[]>();

  constructor(
    http: Block,
    private readonly tables: Tables,
    private readonly findings: Findings,
    private readonly budget: Budget,
  ) {
    for (const zone of named(http, 'limit_req_zone', 'limit_conn_zone')) {
      const name = parameter(zone, 'zone')?.split(':')[0];
      if (name) remembered(this.zones, `${zone.name} ${name}`, () => zone);
    }
  }

  /** `blocks` are a location's own and those around it, outermost first. */
  limitsIn(blocks: readonly Block[], serverName: string): Limit[] {
    const { findings } = this;
    const zoned = ['limit_req', 'limit_conn']
      .flatMap((name) => inherited(blocks, name))
      .flatMap((directive) => this.orNone(directive, () => this.zoneLimits(directive, blocks, serverName)));
    const list = inherited(blocks, 'allow', 'deny');
    const denied = remembered(this.denials, list[0], () => denial(list, findings, this.budget));
    const satisfy = inherited(blocks, 'satisfy').at(-1);
    if (denied.length > 0 && satisfy?.args[0] === 'any') {
      findings.at(satisfy).note('the policy denies these addresses even if they authenticate, which is stricter');
    }
    return [...denied, ...zoned];
  }

  /** The result of `read`, or nothing if it meets something untranslatable, at the cost of `user`. */
  private orNone<Item>(user: Directive, read: () => Item[]): Item[] {
    return attempt(read, (reason, cause = user) => {
      this.findings.at(cause).untranslated(reason);
      if (cause !== user) this.findings.at(user).untranslated(`it depends on line ${cause.line} of ${cause.file}`);
      return [];
    });
  }

  private zoneLimits(directive: Directive, blocks: readonly Block[], serverName: string): Limit[] {
    const { budget } = this;
    const kind = directive.name;
    budget.spend(STEPS.limit);
    const [use] = remembered(this.uses, directive, () => this.orNone(directive, () => [this.readUse(directive)]));
    if (!use) return [];
    const { name, amount, cases } = use;
    const manner = mannerOf(kind, blocks, budget);
    return cases.map(({ when, text, perServer, fields: key }, index) => {
      const counter = JSON.stringify([kind, name, text, perServer && serverName]);
      const fields = { ...key, ...amount, ...manner };
      budget.spend(counter.length);
      return { identity: JSON.stringify([counter, index, fields]), counter, name, when, fields, directive };
    });
  }

  private readUse(directive: Directive): ZoneUse {
    const { name: kind, args } = directive;
    const name = kind === 'limit_req' ? parameter(directive, 'zone') : args[0];
    const zone = this.zones.get(`${kind}_zone ${name}`);
    if (!name || !zone)
      throw new Untranslatable(
        `no ${kind}_zone defines its zone. If another file does, give that too, or their folder`,
        directive,
      );
    this.budget.written(zone.args);
    const amount = kind === 'limit_req' ? leakyBucket(directive, zone, this.findings) : concurrency(directive);
    return { name, amount, cases: remembered(this.keys, zone, () => keyCases(zone, this.tables, this.findings)) };
  }
}

function parameter({ args }: Directive, name: string): string | undefined {
  return args.findLast((arg) => arg.toLowerCase().startsWith(`${name}=`))?.slice(name.length + 1);
}

function expectParameters(directive: Directive, args: readonly string[], form: RegExp): void {
  const unknown = args.find((arg) => !form.test(arg));
  if (unknown !== undefined) throw new Untranslatable(`the parameter "${unknown}" is not understood`, directive);
}

function leakyBucket(directive: Directive, zone: Directive, findings: Findings): Rule {
  expectParameters(zone, zone.args.slice(1), /^(?:zone=.+|rate=0*[1-9]\d{0,8}(?:r\/[sm])?|sync)$/i);
  expectParameters(directive, directive.args, /^(?:zone=.+|(?:burst|delay)=\d{1,9}|nodelay)$/i);
  const rate = parameter(zone, 'rate') ?? '1r/s';
  const limit = Number.parseInt(rate, 10);
  const perMinute = /m$/i.test(rate);
  // nginx keeps thousandths of a request a second.
  const theirs = Math.floor((limit * 1000) / 60) * 0.06;
  if (perMinute && limit % 3 !== 0) {
    const remark = `nginx rounds this rate down to ${theirs.toFixed(2)} a minute, and the policy allows ${limit}`;
    findings.at(zone).note(remark);
  }
  const burst = Number(parameter(directive, 'burst') ?? 0);
  const last = directive.args.findLast((arg) => /^(?:no)?delay/i.test(arg));
  const delayAfter = Math.min(burst, /^no/i.test(last ?? '') ? burst : Number(parameter(directive, 'delay') ?? 0));
  const window = perMinute ? '1m' : '1s';
  return { algorithm: 'leaky-bucket', limit, window, burst, ...(delayAfter > 0 && { delayAfter }) };
}

function concurrency(directive: Directive): Rule {
  const [, limit = '', ...extra] = directive.args;
  expectParameters(directive, [[limit, ...extra].join(' ')], /^\d{1,9}$/);
  return { algorithm: 'concurrency', limit: Number(limit) };
}

/** Each of these settings is inherited apart from the limit itself. */
function mannerOf(
  kind: string,
  blocks: readonly Block[],
  budget: Budget,
): Pick<Rule, 'status' | 'dryRun' | 'logLevel'> {
  const setting = (name: string, form: RegExp): string | undefined => {
    const directive = inherited(blocks, `${kind}_${name}`).at(-1);
    const value = directive?.args.join(' ').toLowerCase();
    budget.spend(value?.length ?? 0);
    if (directive) expectParameters(directive, [value ?? ''], form);
    return value;
  };
  const logLevel = LOG_LEVELS.get(setting('log_level', /^(?:info|notice|warn|error)$/) ?? '');
  return {
    status: Number(setting('status', /^[45]\d\d$/) ?? 503),
    ...(setting('dry_run', /^(?:on|off)$/) === 'on' && { dryRun: true }),
    ...(logLevel && { logLevel }),
  };
}

/** The first `allow` or `deny` that has the client decides. */
function denial(list: Block, findings: Findings, budget: Budget): Limit[] {
  const choices: RangeChoice[] = [];
  let otherwise = false;
  for (const directive of list) {
    const range = directive.args.join(' ').toLowerCase();
    const chosen = directive.name === 'deny';
    if (range === 'all') {
      otherwise = chosen;
      break;
    }
    if (prefixLength(range) !== undefined) choices.push({ range, chosen });
    else findings.at(directive).untranslated('only an address, a CIDR range or `all` is translated');
  }
  const when = firstMatch(choices, otherwise, budget);
  const directive = named(list, 'deny')[0];
  if (!when || !directive) return [];
  return [refusal(directive, when, 403)];
}

export function refusal(directive: Directive, when: Condition, status: number): Limit {
  const identity = JSON.stringify([status, when]);
  const name = directive.name === 'deny' ? 'deny' : `return-${status}`;
  return { identity, counter: identity, name, when, fields: { limit: 0, status }, directive };
}

export function isRefusal({ fields }: Limit): boolean {
  return fields.limit === 0;
}
