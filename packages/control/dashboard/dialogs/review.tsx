import { useEffect, useRef, useState } from 'preact/hooks';
import type { EditResult } from '../../src/api/wire.js';
import { ApiError, type ApiRequest, send } from '../api.js';
import { Changes } from '../parts/changes.js';
import { Failure } from '../parts/failure.js';
import { Form } from '../parts/form.js';
import { TextField } from '../parts/text-field.js';
import { useSession } from '../session.js';
import { useAction } from '../use-action.js';

interface Props {
  request: ApiRequest;
  /** The revision that the operator started from. */
  openedAt: number;
  /** A preview that has been fetched already. */
  first?: EditResult;
  onBack?(): void;
}

export function previewOf(request: ApiRequest): Promise<EditResult> {
  return send({ ...request, query: { ...request.query, preview: 'true' } });
}

/** Shows what a change would do, and makes it only if the document is still at the revision shown. */
export function Review({ request, openedAt, first, onBack }: Props) {
  const { show, announce } = useSession();
  const [preview, setPreview] = useState(first);
  const [comment, setComment] = useState('');
  const action = useAction();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!first) action.run(async () => setPreview(await previewOf(request)));
  }, []);
  useEffect(() => element.current?.querySelector<HTMLElement>('input, button')?.focus(), [preview]);

  const confirm = async (): Promise<void> => {
    try {
      const query = { ...request.query, comment };
      const { status, revision } = await send<EditResult>({ ...request, query, ifMatch: preview?.revision });
      show(null);
      announce(status === 'pending' ? 'Proposed. It now needs a second person.' : `Published revision ${revision}.`);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      setPreview(await previewOf(request));
      throw new Error('Not saved, because the document changed again. Check the new difference and confirm once more.');
    }
  };
  const hasChanges = !!preview?.changes.length;
  return (
    <div ref={element}>
      <Form onSubmit={() => action.run(confirm)}>
        {!preview && action.busy && <p class="muted">Working out the difference…</p>}
        {preview && preview.revision !== openedAt && (
          <p class="alert">
            Someone has published revision {preview.revision} since you began. The difference below is against that one.
          </p>
        )}
        {preview && (hasChanges ? <Changes changes={preview.changes} /> : <p class="empty">This changes nothing.</p>)}
        {hasChanges && <TextField label="Comment (optional)" value={comment} onInput={setComment} />}
        <Failure error={action.error} />
        <div class="buttons end">
          {onBack && (
            <button type="button" onClick={onBack}>
              Back
            </button>
          )}
          {hasChanges && (
            <button type="submit" class="primary" aria-busy={action.busy}>
              {preview?.needsApproval ? 'Send for approval' : 'Publish'}
            </button>
          )}
        </div>
      </Form>
    </div>
  );
}
