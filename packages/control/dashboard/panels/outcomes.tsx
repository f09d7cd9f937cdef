import type { Proposal } from '../../src/api/wire.js';
import { Card } from '../parts/card.js';
import { Failure } from '../parts/failure.js';
import { ProposalSummary, reopen } from '../parts/proposal.js';
import { useSession } from '../session.js';
import { useAction } from '../use-action.js';
import { useDismissed } from '../use-dismissed.js';

/** The operator's own proposals that were rejected or withdrawn, until they dismiss it. */
export function OutcomesPanel({ closed }: { closed: readonly Proposal[] }) {
  const { show } = useSession();
  const action = useAction();
  const [dismissed, dismiss] = useDismissed();
  const shown = closed.filter(({ id }) => !dismissed.includes(id));
  if (shown.length === 0) return null;
  return (
    <Card title="Your proposals">
      <Failure error={action.error} />
      <ul class="rows">
        {shown.map((proposal) => {
          const { state, by, reason } = proposal.outcome ?? {};
          return (
            <li key={proposal.id} class="row wraps">
              <div>
                <p>
                  <span class="badge removed">{state}</span> by <bdi>{by}</bdi>
                </p>
                {reason && <q>{reason}</q>}
                <ProposalSummary proposal={proposal} />
              </div>
              <div class="buttons">
                <button type="button" onClick={() => action.run(async () => show(await reopen(proposal)))}>
                  Reopen
                </button>
                <button type="button" class="quiet" onClick={(event) => event.detail < 2 && dismiss(proposal.id)}>
                  Dismiss
                </button>
              </div>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
