// Staff's notes are not for tenants. A record that does not say that a tenant wrote it is taken for staff's.

import type { Signed } from '../clients/rows.js';
import { PLATFORM } from '../documents/rule-id.js';
import type { Call } from '../http/call.js';
import { operatesAny } from './operating.js';

interface Noted extends Signed {
  /** A stored override's. */
  readonly id?: string | undefined;
  readonly author?: string | undefined;
  readonly note?: string | undefined;
}

/** Gives an entry as the caller may see it. */
export type NoteFilter = <Entry extends Noted>(entry: Entry) => Entry;

/** Whoever may even read the platform's document may be staff, so their notes are kept from tenants too. */
export async function signatureOf(call: Call): Promise<Signed & { readonly author: string }> {
  const author = call.caller.id;
  return (await call.caller.may('read', PLATFORM)) || (await isStaff(call)) ? { author } : { author, byTenant: true };
}

export async function noteFilterOf(call: Call): Promise<NoteFilter> {
  const readsAll = await isStaff(call);
  return (entry) => {
    const { id, author, note, byTenant } = entry;
    const isShown = readsAll || author === call.caller.id || byTenant || call.overrides.isByTenant(id, note);
    return { ...entry, note: isShown ? note : undefined, byTenant: undefined };
  };
}

function isStaff(call: Call): Promise<boolean> {
  return operatesAny(call, [PLATFORM]);
}
