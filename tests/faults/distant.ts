import { onTestFinished } from 'vitest';
import { startDistant } from '../support/distant.mjs';

/** The URL of a server that is a round trip of `ms` away, until the test ends. */
export async function distant(url, ms) {
  const relay = await startDistant(url, ms);
  onTestFinished(relay.stop);
  return relay.url;
}
