import type { Source } from '@headgate/core';
import { excerpt, type Remarks, Untranslatable } from '../findings.js';
import { bareValue, parseExpression } from './expression.js';
import { fieldOf, noteAttribute } from './request-field.js';

/** The part of a key that a characteristic stands for, if it needs one. */
export function keyPartOf(characteristic: string, remarks: Remarks): Source[] {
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
