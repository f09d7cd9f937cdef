import { type ComponentChild, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { DraftStore } from './draft-store.js';

/** What every panel and dialog may know and do. */
export interface Session {
  readonly me: string | undefined;
  readonly drafts: DraftStore;
  /** Rises when something was changed, so that panels read again. */
  readonly version: number;
  /** Shows a dialog, or closes it. */
  show(dialog: ComponentChild): void;
  /** Says what was done, and has the panels read again. */
  announce(message: string): void;
}

export const SessionContext = createContext(undefined as unknown as Session);

export function useSession(): Session {
  return useContext(SessionContext);
}
