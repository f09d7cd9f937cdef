import { type Field, IS_WORKERD } from '@headgate/core/internal';
import type { Settings } from '../store.js';
import { type Send, SendChannel } from './channel.js';

export function readPrefix(field: Field): string | undefined {
  return field.given ? field.text(`text such as 'rl'`) : 'rl';
}

/** Why this `url` or `client` must give way to `send`, if it must. */
export function whyOnlySend(given: unknown): string | undefined {
  if ('readYourWritesSyncToken' in Object(given)) {
    return "is Upstash's client. Make it with `retry: false`, and give `send: (words) => redis.exec(words)`";
  }
  if (!IS_WORKERD) return undefined;
  return "needs a socket, which Cloudflare Workers closes with each request. Give `send`, to the valkeyStore of '@headgate/valkey/send'";
}

export function readSend(field: Field): Settings['connect'] | undefined {
  const send = field.value as Send;
  if (typeof send === 'function') return (keyStart) => new SendChannel(send, keyStart);
  // The value is not shown, since it may be a URL with a password.
  return field.report('is not a function (words) => Promise, which runs one command');
}
