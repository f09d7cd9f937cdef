import type { DocumentBody } from '../../src/api/wire.js';
import { isAdaptive } from '../../src/documents/algorithms.js';

const COURSES = {
  open: 'let every request through',
  closed: 'refuse every request with a 503',
  fallback: 'count in the fallback store',
  adaptive: 'need no counters, and work as usual',
} as const;

/** What holds while the storage or the counters cannot be reached. */
export function OutageBanner({ body: { stale, storeAvailable, enforced } }: { body: DocumentBody }) {
  if (!stale && storeAvailable) return null;
  const courseOf = (rule: DocumentBody['enforced'][number]) => {
    if (isAdaptive(rule)) return 'adaptive';
    return rule.dryRun && rule.onStoreFailure === 'closed' ? 'open' : rule.onStoreFailure;
  };
  const courses = Object.entries(COURSES).map(([course, text]) => ({
    text,
    ids: enforced.filter((it) => it.limit !== 0 && courseOf(it) === course).map(({ id }) => id),
  }));
  return (
    <div class="alert" role="alert">
      {stale && (
        <p>
          The storage is unreachable. Each process keeps its last rules, and they cannot be changed until it is back.
        </p>
      )}
      <p>While the counters cannot be reached, bans and rules with a limit of 0 still hold, and the others:</p>
      <ul>
        {courses
          .filter(({ ids }) => ids.length > 0)
          .map(({ text, ids }) => (
            <li key={text}>
              <strong>{text}:</strong> {ids.join(', ')}
            </li>
          ))}
      </ul>
    </div>
  );
}
