import type { Rule } from '@headgate/core';
import type { Findings } from '../findings.js';
import { type Block, type Directive, descendants, named } from './directive.js';
import { ENFORCING } from './limits.js';

const TRANSLATED = /^limit_(?:req|conn)(?:_zone|_status|_dry_run|_log_level)?$/;

/** Names what nginx may refuse or slow a request by, and a policy has no rule for. */
export function reportLeftovers(http: Block, findings: Findings): void {
  const all = [...descendants(http)];
  for (const directive of all) {
    const reason = whyUntranslated(directive);
    if (reason) findings.at(directive).untranslated(reason);
    if (!directive.block || ['server', 'location'].includes(directive.name)) continue;
    for (const inner of named(directive.block, ...ENFORCING, 'location', 'server').filter((it) => !isPeer(it))) {
      findings.at(inner).untranslated(`directives inside \`${directive.name}\` are not translated`);
    }
  }
  const [realIp] = named(all, 'set_real_ip_from');
  if (realIp) findings.at(realIp).note(`give the limiter these proxies as trustProxy, and real_ip_header as ipHeader`);
}

/** `$http_api_key` then reads `api_key` as well as `api-key`. */
export function reportUnderscores(http: Block, rules: readonly Rule[], findings: Findings): void {
  const setting = named([...descendants(http)], 'underscores_in_headers').find(({ args }) => /^on$/i.test(args.join()));
  if (!setting) return;
  const text = JSON.stringify(rules);
  const reason = (name: string): string => `nginx reads ${name.replaceAll('-', '_')} too, and the rules only ${name}`;
  for (const [, name = ''] of text.matchAll(/"header\.(\w*-[\w-]*)"/g)) findings.at(setting).untranslated(reason(name));
  for (const [, name = ''] of text.matchAll(/"header":\{"(\w*-[\w-]*)"/g)) findings.at(setting).note(reason(name));
}

/** The `server` of an `upstream`. */
function isPeer({ name, block }: Directive): boolean {
  return name === 'server' && !block;
}

function whyUntranslated({ name }: Directive): string | undefined {
  if (name.startsWith('limit_rate')) return 'rules limit requests, not bandwidth';
  if (/^access_by_lua/.test(name)) return 'a script may limit requests in ways that cannot be read';
  // This also catches an invisible character in the name.
  const plain = name.replace(/\W/g, '');
  if (TRANSLATED.test(name) || ENFORCING.includes(name) || name === 'limit_except') return undefined;
  return plain.startsWith('limit_') || ENFORCING.includes(plain) ? 'this directive is not known' : undefined;
}
