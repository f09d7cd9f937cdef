import type { EditResult, Proposal } from '../../src/api/wire.js';
import { post } from '../api.js';
import { formatMoment } from '../format.js';
import { Card } from '../parts/card.js';
import { Changes } from '../parts/changes.js';
import { Failure } from '../parts/failure.js';
import { useSession } from '../session.js';
import { useAction } from '../use-action.js';
import { useResource } from '../use-resource.js';

/**
 * The waiting changes of every document, since an approver should not have to look for them. It `isQuiet`
 * about its own failure while the page shows the cause.
 */
export function ProposalsPanel({ isQuiet }: { isQuiet: boolean }) {
  const { version } = useSession();
  const { data, error } = useResource<{ proposals: Proposal[] }>('/proposals', version);
  if (!data?.proposals.length)
    return isQuiet ? null : <Failure error={error} note="Changes may be waiting for approval." />;
  return (
    <Card title="Waiting for approval" class="proposals">
      <Failure error={error} />
      <ul class="rows">
        {data.proposals.map((proposal) => (
          <Waiting key={proposal.id} proposal={proposal} />
        ))}
      </ul>
    </Card>
  );
}

function Waiting({ proposal }: { proposal: Proposal }) {
  const { me, announce } = useSession();
  const action = useAction();
  const { id, author, document, at, comment, restores, changes } = proposal;
  const isMine = author === me;
  const approve = async (): Promise<void> => {
    const { status, revision } = await post<EditResult>(`/proposals/${id}/approve`);
    announce(status === 'published' ? `Published revision ${revision} of ${document}.` : 'That was in force already.');
  };
  const reject = async (): Promise<void> => {
    await post(`/proposals/${id}/reject`);
    announce(isMine ? 'Your change is withdrawn.' : 'The change is rejected.');
  };
  return (
    <li>
      <div class="row wraps">
        <div>
          <p>
            <bdi>{author}</bdi> proposes {restores === undefined ? 'a change to' : `revision ${restores} again for`}{' '}
            <bdi>{document}</bdi>{' '}
            <time class="muted" dateTime={at}>
              · {formatMoment(at)}
            </time>
          </p>
          {comment && <q>{comment}</q>}
          <Changes changes={changes} />
        </div>
        <div class="buttons">
          {isMine && <span class="muted">Needs a second person</span>}
          <button type="button" onClick={() => action.run(reject)}>
            {isMine ? 'Withdraw' : 'Reject'}
          </button>
          {!isMine && (
            <button type="button" class="primary" onClick={() => action.run(approve)}>
              Approve
            </button>
          )}
        </div>
      </div>
      <Failure error={action.error} />
    </li>
  );
}
