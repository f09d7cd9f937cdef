import { useRef, useState } from 'preact/hooks';
import { useSession } from './session.js';

export interface Draft<Fields> {
  readonly fields: Fields;
  /** Whether the fields came from an earlier visit. */
  readonly isRestored: boolean;
  change(changed: Partial<Fields>): void;
  /** Goes back to the initial fields. */
  discard(): void;
  /** Keeps nothing for next time. */
  forget(): void;
}

/** Fields that outlast their dialog and a reload, for this user in this tab. */
export function useDraft<Fields extends object>(name: string, initial: Fields): Draft<Fields> {
  const { drafts } = useSession();
  const [state, setState] = useState(() => {
    const kept = drafts.get(name);
    return { fields: { ...initial, ...kept }, isRestored: kept !== undefined };
  });
  // Two events may come before the next render.
  const latest = useRef(state);
  const set = (next: typeof state): void => {
    latest.current = next;
    drafts.set(name, JSON.stringify(next.fields) === JSON.stringify(initial) ? undefined : next.fields);
    setState(next);
  };
  return {
    ...state,
    change: (changed) => set({ ...latest.current, fields: { ...latest.current.fields, ...changed } }),
    discard: () => set({ fields: initial, isRestored: false }),
    forget: () => drafts.set(name, undefined),
  };
}
