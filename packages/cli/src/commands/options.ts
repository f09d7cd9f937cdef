import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Values } from '../trial.js';

export const POLICY_HELP = 'a policy file in JSON or YAML, or - for the standard input';

export interface OutputOptions {
  readonly json?: boolean;
}

export function documentOption(): Option {
  return new Option('--document <name>', 'read the policy as platform, app:ID or tenant:ID').default('platform');
}

/** The options behind `TrialOptions`. */
export function addTrialOptions(command: Command): Command {
  return command
    .option('--host <name>', 'the Host header')
    .option('-H, --header <name: value>', 'a request header; may be repeated', collectHeader)
    .option('--attr <name=value>', 'an attribute; repeat a name for a list', collectAttribute)
    .optionsGroup('Limiter options:')
    .addOption(documentOption())
    .option('--combine <mode>', 'all-or-nothing (the default) or in-order')
    .option('--trust-proxy <proxies>', 'addresses and ranges, joined by commas; or a number of hops', collectProxies)
    .option('--ip-header <name>', 'where trusted proxies put the address (x-forwarded-for by default)')
    .option('--ipv6-prefix <bits>', 'the bits of an IPv6 address that make a client (56 by default)');
}

function collectHeader(text: string, earlier: Values | undefined): Values {
  const [, name, value = ''] = /^([\w!#$%&'*+.^`|~-]+)\s*[:=](.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError(`Write it as 'name: value'.`);
  return withValue(earlier, name.toLowerCase(), value.trim());
}

function collectAttribute(text: string, earlier: Values | undefined): Values {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as name=value.');
  return withValue(earlier, name, value);
}

function withValue(values: Values | undefined, name: string, value: string): Values {
  const earlier = values && Object.hasOwn(values, name) ? values[name] : undefined;
  return { ...values, [name]: earlier === undefined ? value : [earlier, value].flat() };
}

function collectProxies(text: string, earlier: string[] | number | undefined): string[] | number {
  if (/^\d+$/.test(text)) return Number(text);
  return [...(Array.isArray(earlier) ? earlier : []), ...text.split(',').map((it) => it.trim())];
}
