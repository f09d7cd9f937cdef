import { BASE } from './api.js';

/** Removes every user's drafts that an earlier release left unencrypted. Gives those of `me` at this mount, by name. */
export function takePlainDrafts(me: string | undefined): Map<string, object> {
  const own = new Map<string, object>();
  for (const storage of [() => localStorage, () => sessionStorage]) {
    try {
      const items = Object.entries<string>(storage()).filter(([key]) => key.startsWith('["headgate",'));
      for (const [key] of items) storage().removeItem(key);
      for (const [key, text] of items) {
        const [, base, user, name] = JSON.parse(key);
        if (base === BASE && user === me) own.set(name, JSON.parse(text));
      }
    } catch {
      // The storage is off, or an item is damaged.
    }
  }
  return own;
}
