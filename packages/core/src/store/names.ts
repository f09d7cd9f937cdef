import type { Check } from '../contract.js';

/** Tells a check's counter from every other. SQLite and Postgres store it as the row's name. */
export const nameOf = ({ terms, key }: Check<unknown>): string => `${terms.zone.name} ${key}`;

/** An id has no colon, but a document's rules have `app:ID/` or `tenant:ID/` before it. */
const RULE = /^(?:app|tenant):[^/]+\/[\w.-]+(?=:)|^[^:]*/;

/**
 * The rule that a zone belongs to, by the name that `Store.resetRules` gets.
 *
 * @example
 * for (const zoneName of zones.keys()) if (names.has(ruleOfZone(zoneName))) zones.delete(zoneName);
 */
export function ruleOfZone(zoneName: string): string {
  return RULE.exec(zoneName)?.[0] as string;
}

// A shared store keeps a key's stubs in pages: counters beside its own, whose holds are the stubs. These names are stored.

const PAGES = 256;
/** Tickets count up, so a burst of requests needs few pages. */
const TICKETS_IN_A_ROW = 32;

/** The name of the zone whose counter for the same key would have the check's stub. Undefined if it takes no hold. */
export function pageZoneOf({ terms, ticket }: Check): string | undefined {
  if (terms.leaseMs === 0 || terms.charge === 0 || ticket === 0) return undefined;
  return `${ruleOfZone(terms.zone.name)}:holds${Math.floor(ticket / TICKETS_IN_A_ROW) % PAGES}`;
}

let latestTicket = 0;

/** Counts on from a random start, so that processes do not meet. Edge runtimes allow no randomness while loading. */
export function nextTicket(): number {
  if (latestTicket === 0) {
    const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
    latestTicket = (high >>> 12) * 2 ** 32 + low;
  }
  return ++latestTicket;
}
