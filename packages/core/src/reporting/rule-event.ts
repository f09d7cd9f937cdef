import { percentDecode } from '../request/percent.js';
import { pathOf, readingsOf } from '../request/target.js';
import type { RequestView } from '../request/view.js';
import type { HiddenParams } from '../rules/hidden-params.js';
import { revealedValue } from '../rules/keys/key-text.js';
import type { RuleEvent } from './events.js';
import type { RuleResult } from './records.js';

const MASK = '*';
/** A shorter value, such as the id 1, is in much text by chance. It is masked only where it is a whole word. */
const SHORTEST_UNLIKELY = 6;
/** Each takes a pass over the text, and a client can split a value into thousands. Past this, all is masked. */
const MOST_SECRETS = 64;
const ADDRESS = /^(?:[\d.]+|\[.*\])$/;
const WORD_CHARACTER = /[a-z0-9]/;
/** The path that is shown has been cleaned, which splits a segment at these. */
const SEPARATORS = /[\\;]/;

/** A result with its request, and without any value that a rule hides. */
export function ruleEventOf(
  result: RuleResult & Pick<RuleEvent, 'priority'>,
  view: RequestView,
  hiddenParams: HiddenParams,
): RuleEvent {
  const event = { ...result, ...view.summary() };
  const params = hiddenParams.valuesIn(view).flatMap((value) => [value, ...value.split(SEPARATORS)]);
  const values = view.hiddenValues().flatMap((value) => [value, percentDecode(value)].map((it) => it.toLowerCase()));
  // A client that sends its own path as a key must not blank it.
  const others = values.filter((value) => !value.startsWith('/'));
  const secrets = [...new Set([...params, ...others])].filter(Boolean).sort((a, b) => b.length - a.length);
  if (secrets.length === 0) return event;
  const mask = (text: string): string => {
    if (ADDRESS.test(text)) return text;
    return secrets.length > MOST_SECRETS ? MASK : secrets.reduce(without, text);
  };
  const { key, path, host } = event;
  return { ...event, key: maskedKey(key, view, mask), path: path && mask(path), host: host && mask(host) };
}

/** A key by `path` or `host` has that as text. */
function maskedKey(key: string, view: RequestView, mask: (text: string) => string): string {
  const target = view.targetIfAny();
  const texts = [...(target ? readingsOf(target).map(pathOf) : []), view.summary().host ?? ''];
  const secret = texts.filter((text) => mask(text) !== text);
  // A part of `first` starts with its source's name in brackets.
  return key.replace(/[^,()]+/g, (value) => {
    const text = secret.find((it) => revealedValue(it) === value);
    return text === undefined ? value : mask(text).split(MASK).map(revealedValue).join(MASK);
  });
}

function without(text: string, secret: string): string {
  if (secret.length >= SHORTEST_UNLIKELY) return text.replaceAll(secret, MASK);
  return text.replaceAll(secret, (found, place: number) =>
    WORD_CHARACTER.test(text.charAt(place - 1) + text.charAt(place + found.length)) ? found : MASK,
  );
}
