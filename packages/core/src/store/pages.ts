import type { Check } from '../contract.js';
import { ruleOfZone } from './rule-of-zone.js';

// A shared store keeps a key's stubs in pages: counters beside its own, whose holds are the stubs. These names are stored.

const PAGES = 256;
/** Tickets count up, so a burst of requests needs few pages. */
const TICKETS_IN_A_ROW = 32;

/** The name of the zone whose counter for the same key would have the check's stub. Undefined if it takes no hold. */
export function pageZoneOf({ terms, ticket }: Check): string | undefined {
  if (terms.leaseMs === 0 || terms.charge === 0 || ticket === 0) return undefined;
  return `${ruleOfZone(terms.zone.name)}:holds${Math.floor(ticket / TICKETS_IN_A_ROW) % PAGES}`;
}
