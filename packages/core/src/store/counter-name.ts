import type { Check } from '../contract.js';

/** Tells a check's counter from every other. SQLite and Postgres store it as the row's name. */
export const nameOf = ({ terms, key }: Check): string => `${terms.zone.name} ${key}`;
