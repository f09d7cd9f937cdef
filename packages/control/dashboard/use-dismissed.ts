import { useState } from 'preact/hooks';
import { BASE } from './api.js';
import { useSession } from './session.js';

const ITEM = `headgate dismissed ${BASE}`;
const MOST_KEPT = 100;

/** The ids of the proposals that were dismissed in this browser. They are random, and so tell other pages nothing. */
export function useDismissed(): [ids: readonly string[], dismiss: (id: string) => void] {
  const adopted: { ids?: string[] } | undefined = useSession().drafts.get('dismissed outcomes');
  const [ids, setIds] = useState(() => remember(adopted?.ids ?? []));
  return [ids, (id) => setIds(remember([...ids, id]))];
}

/** Adds to what is stored, which another tab may have changed. */
function remember(ids: readonly string[]): readonly string[] {
  try {
    const all = [...new Set<string>([...JSON.parse(localStorage.getItem(ITEM) ?? '[]'), ...ids])].slice(-MOST_KEPT);
    if (ids.length > 0) localStorage.setItem(ITEM, JSON.stringify(all));
    return all;
  } catch {
    return ids;
  }
}
