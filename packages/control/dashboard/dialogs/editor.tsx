import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { EditResult } from '../../src/api/wire.js';
import type { ApiRequest } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { Failure } from '../parts/failure.js';
import { Form } from '../parts/form.js';
import { useAction } from '../use-action.js';
import { previewOf, Review } from './review.js';

interface Props {
  title: string;
  openedAt: number;
  /** The change that the fields describe. Throws if they describe none. */
  compose(): ApiRequest;
  removal?: ApiRequest | undefined;
  children: ComponentChildren;
}

/** Two steps: the fields, then a review. A mistake is shown beside the fields, which keep their text. */
export function Editor({ title, openedAt, compose, removal, children }: Props) {
  const [step, setStep] = useState<{ request: ApiRequest; first: EditResult } | undefined>(undefined);
  const action = useAction();
  const review = (make: () => ApiRequest): void =>
    action.run(async () => {
      const request = make();
      setStep({ request, first: await previewOf(request) });
    });
  return (
    <Dialog title={title}>
      {step ? (
        <Review {...step} openedAt={openedAt} onBack={() => setStep(undefined)} />
      ) : (
        <Form onSubmit={() => review(compose)}>
          {children}
          <Failure error={action.error} />
          <div class="buttons end">
            {removal && (
              <button type="button" class="danger" onClick={() => review(() => removal)}>
                Remove rule
              </button>
            )}
            <button type="submit" class="primary" aria-busy={action.busy}>
              Review change
            </button>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
