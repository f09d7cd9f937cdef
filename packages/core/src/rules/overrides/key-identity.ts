import { HiddenValue } from '../keys/hidden-key.js';

/** A key of one hidden value, as most are. */
const HIDDEN = /^#[\w-]{22}$/;

export function looksHidden(text: unknown): boolean {
  return typeof text === 'string' && HIDDEN.test(text);
}

/** A key's text with every value hidden, so that an override outlasts a change of the rule's `revealKey`. */
export function identityOf(key: string): string {
  return key.includes(',') ? key.split(',').map(identityOfValue).join() : identityOfValue(key);
}

function identityOfValue(text: string): string {
  // What is in brackets names the value's source, or stands for no value.
  const start = text.startsWith('(') ? text.indexOf(')') + 1 : 0;
  if (start === text.length) return text;
  const digest = text.indexOf('#');
  return (
    text.slice(0, start) +
    (digest >= 0 ? text.slice(digest) : new HiddenValue(unescaped(text.slice(start)), undefined).toString())
  );
}

function unescaped(text: string): string {
  if (!text.includes('%')) return text;
  return text.replace(/%u([\dA-F]{4})|%([\dA-F]{2})/g, (_, long, short) =>
    String.fromCharCode(Number.parseInt(long ?? short, 16)),
  );
}
