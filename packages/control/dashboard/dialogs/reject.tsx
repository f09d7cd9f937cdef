import type { Proposal } from '../../src/api/wire.js';
import { send } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { Failure } from '../parts/failure.js';
import { Form } from '../parts/form.js';
import { ProposalSummary } from '../parts/proposal.js';
import { TextField } from '../parts/text-field.js';
import { useSession } from '../session.js';
import { useAction } from '../use-action.js';
import { useDraft } from '../use-draft.js';

export function RejectDialog({ proposal }: { proposal: Proposal }) {
  const { show, announce } = useSession();
  const path = `/proposals/${proposal.id}/reject`;
  const draft = useDraft(path, { comment: '' });
  const action = useAction();
  const reject = async (): Promise<void> => {
    await send({ method: 'POST', path, query: draft.fields, body: '{}' });
    draft.forget();
    show(null);
    announce('The change is rejected.');
  };
  return (
    <Dialog title="Reject a change">
      <Form onSubmit={() => action.run(reject)}>
        <ProposalSummary proposal={proposal} />
        <TextField
          label="Reason, for its author (optional)"
          value={draft.fields.comment}
          onInput={(comment) => draft.change({ comment })}
        />
        <Failure error={action.error} />
        <div class="buttons end">
          {/* The second half of the double click that opened this dialog is no consent. */}
          <button
            type="submit"
            class="primary"
            aria-busy={action.busy}
            onClick={(it) => it.detail > 1 && it.preventDefault()}
          >
            Reject change
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
