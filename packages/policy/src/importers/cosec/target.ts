import type { Condition } from '@headgate/core';
import type { Field } from '@headgate/core/internal';
import { anyOf, literalPath } from '../conditions.js';

const HTTP_PATH = 'http:path:';
const ACTION = /^([^\s:*]+):(\*|[^\s:*]+)$/;

export function translateAction(field: Field): Condition {
  return anyOfItems(field, (item) => {
    if (item.value === '*') return {};
    const [action, service, verb] = (typeof item.value === 'string' && ACTION.exec(item.value)) || [];
    if (!action || !verb) return item.expected(`an action, such as 'http:POST', 'order:read', 'order:*' or '*'`);
    if (service?.toLowerCase() !== 'http') return { action };
    return verb === '*' ? {} : { method: verb };
  });
}

export function translateResource(field: Field): Condition {
  if (!field.given) return {};
  return anyOfItems(field, (item) => {
    const pattern = item.isObject ? patternOfObject(item) : item;
    const text = pattern.text(`a resource, such as 'http:path:/orders/{id}' or 'order/{id}'`);
    if (text === undefined) return undefined;
    return text.startsWith(HTTP_PATH) ? httpPath(text.slice(HTTP_PATH.length), pattern) : typedResource(text, pattern);
  });
}

function anyOfItems(field: Field, translate: (item: Field) => Condition | undefined): Condition {
  if (field.items().length === 0) return field.expected('at least one value') ?? {};
  return anyOf(field.items().map((item) => translate(item) ?? {}));
}

function patternOfObject(field: Field): Field {
  field.object(['pattern', 'caseSensitive', 'decodeAndParseSegments']);
  // Paths ignore case here, which covers both settings.
  field.get('caseSensitive').boolean();
  const decodes = field.get('decodeAndParseSegments');
  if (decodes.boolean() === false) decodes.report('cannot be translated: paths are always compared decoded');
  return field.get('pattern');
}

function httpPath(text: string, field: Field): Condition | undefined {
  const segments = text.split('/').map((segment) => {
    if (/^\{\*[^{}:]+\}$/.test(segment)) return '**';
    return variable(segment) ?? (/[{}?]/.test(segment) ? undefined : segment.split('*').map(literalPath).join('*'));
  });
  if (!segments.includes(undefined)) return { path: segments.join('/') };
  return field.expected(`a path without '?', in which each {name} is a whole segment and has no regular expression`);
}

function typedResource(text: string, field: Field): Condition | undefined {
  const segments = text.split('/').map((it) => variable(it) ?? (/^:|[{}?]/.test(it) ? undefined : it));
  const hasType = /^(?!http(?:\/|$))[^\s:*{}/]+(?:\/|$)/i.test(text);
  if (hasType && !segments.includes(undefined)) return { attr: { resource: { pattern: segments.join('/') } } };
  return field.expected(`'${HTTP_PATH}/...', or a type and then segments that are text, '*', '**' or {name}`);
}

function variable(segment: string): string | undefined {
  return /^\{[A-Za-z_][\w-]*\}$/.test(segment) ? `:${segment.slice(1, -1)}` : undefined;
}
