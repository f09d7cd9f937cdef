import { useState } from 'preact/hooks';
import type { DocumentBody, HistoryEntry } from '../../src/api/wire.js';
import { documentPath } from '../api.js';
import { Review } from '../dialogs/review.js';
import { formatMoment, plural } from '../format.js';
import { Card } from '../parts/card.js';
import { Changes } from '../parts/changes.js';
import { Dialog } from '../parts/dialog.js';
import { Failure } from '../parts/failure.js';
import { useSession } from '../session.js';
import { useResource } from '../use-resource.js';

const PAGE = 5;

export function HistoryPanel({ body }: { body: DocumentBody }) {
  const { show } = useSession();
  const [before, setBefore] = useState<number | undefined>(undefined);
  const revisions = `${documentPath(body.document)}/revisions`;
  const path = `${revisions}?limit=${PAGE}${before === undefined ? '' : `&before=${before}`}`;
  const { data, error } = useResource<{ revisions: HistoryEntry[]; next?: number }>(path, body.revision, false);
  const rollBack = (revision: number): void =>
    show(
      <Dialog title={`Roll back to revision ${revision}`}>
        <Review request={{ method: 'POST', path: `${revisions}/${revision}/rollback` }} openedAt={body.revision} />
      </Dialog>,
    );
  const hasPages = before !== undefined || data?.next !== undefined;
  const turn = hasPages && (
    <button type="button" onClick={() => setBefore(data?.next)}>
      {data?.next === undefined ? 'Newest' : 'Older'}
    </button>
  );
  return (
    <Card title="History" actions={turn}>
      <Failure error={error} />
      {data?.revisions.length === 0 && <p class="empty">Nothing has been changed here yet.</p>}
      <ul class="rows">
        {data?.revisions.map((entry) => (
          <li key={entry.revision} class="row">
            <Entry entry={entry} />
            {entry.revision === body.revision ? (
              <span class="badge">current</span>
            ) : (
              <button
                type="button"
                aria-label={`Roll back to revision ${entry.revision}`}
                onClick={() => rollBack(entry.revision)}
              >
                Roll back
              </button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Entry({ entry }: { entry: HistoryEntry }) {
  const { revision, author, approver, at, comment, changes } = entry;
  const title = (
    <>
      <strong>{revision}</strong> {summaryOf(entry)}
    </>
  );
  if (entry.action === 'initial') return <p class="initial">{title}</p>;
  return (
    <div>
      <details>
        <summary>{title}</summary>
        <Changes changes={changes} />
      </details>
      {comment && <q>{comment}</q>}
      <p class="muted">
        <bdi>{author ?? 'Automatic'}</bdi>
        {approver && ', approved by '}
        <bdi>{approver}</bdi> · <time dateTime={at}>{formatMoment(at)}</time>
      </p>
    </div>
  );
}

function summaryOf({ action, restores, changes }: HistoryEntry): string {
  if (action === 'initial') return 'Before the first change';
  if (action === 'recover') return 'Recovered after lost data';
  if (action === 'rollback') return `Rolled back to ${restores}`;
  const [first] = changes;
  if (changes.length !== 1 || !first) return plural(changes.length, 'change');
  return `${first.kind.replace(/^./, (letter) => letter.toUpperCase())} ${first.id}`;
}
