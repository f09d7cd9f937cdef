// Drafts are kept for this tab, and encrypted, since any page of the origin can read the browser's storage.

import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { bytesToHex, bytesToUtf8, hexToBytes, managedNonce, utf8ToBytes } from '@noble/ciphers/utils.js';
import { BASE } from './api.js';

const KEY_DIGITS = 64;
/** The browser's own cryptography is missing over plain HTTP. */
const cipherOf = (key: string) => managedNonce(xchacha20poly1305)(hexToBytes(key.slice(0, KEY_DIGITS)));

/** One user's drafts, by name. Without a key, or where the storage is off or full, they last until the page is left. */
export class DraftStore {
  private readonly drafts: Map<string, object>;
  private readonly item: string;

  constructor(
    private readonly key: string | undefined,
    adopted: ReadonlyMap<string, object>,
  ) {
    // The rest of the key tells users apart without naming them.
    this.item = `headgate drafts ${BASE} ${key?.slice(KEY_DIGITS)}`;
    this.drafts = new Map([...adopted, ...this.load()]);
    if (adopted.size > 0) this.save();
  }

  get(name: string): object | undefined {
    return this.drafts.get(name);
  }

  set(name: string, fields: object | undefined): void {
    if (fields) this.drafts.set(name, fields);
    else this.drafts.delete(name);
    this.save();
  }

  private load(): [string, object][] {
    try {
      const sealed = sessionStorage.getItem(this.item);
      return this.key && sealed ? JSON.parse(bytesToUtf8(cipherOf(this.key).decrypt(hexToBytes(sealed)))) : [];
    } catch {
      return [];
    }
  }

  private save(): void {
    try {
      // First, so that a full storage does not bring an older text back.
      sessionStorage.removeItem(this.item);
      if (!this.key || this.drafts.size === 0) return;
      const sealed = cipherOf(this.key).encrypt(utf8ToBytes(JSON.stringify([...this.drafts])));
      sessionStorage.setItem(this.item, bytesToHex(sealed));
    } catch {}
  }
}
