import { useEffect, useId, useState } from 'preact/hooks';
import type { DocumentBody, KeyState, RefusedKey } from '../../src/api/wire.js';
import { post, rulePath } from '../api.js';
import { isLimitTable } from '../describe-rule.js';
import { formatCount, formatSpan } from '../format.js';
import { Dialog } from '../parts/dialog.js';
import { Failure } from '../parts/failure.js';
import { Form } from '../parts/form.js';
import { TextField } from '../parts/text-field.js';
import { useSession } from '../session.js';
import { useAction } from '../use-action.js';

/** Looks up one key, by its values or as `found` among the most refused, and resets, blocks or unblocks it. */
export function KeyDialog({ body, found }: { body: DocumentBody; found?: RefusedKey }) {
  const { announce } = useSession();
  const [ruleId, setRuleId] = useState(found?.rule ?? body.enforced[0]?.id ?? '');
  const [values, setValues] = useState<Record<string, string>>({});
  const [duration, setDuration] = useState('10m');
  const [state, setState] = useState<KeyState | undefined>(undefined);
  const action = useAction();
  const selectId = useId();

  const rule = body.enforced.find(({ id }) => id === ruleId);
  const sources = found ? [] : (rule?.keySources ?? ['key']);
  const limit = body.rules.find(({ id }) => id === ruleId)?.limit;
  const limitBy = isLimitTable(limit) && limit.by.startsWith('attr.') ? limit.by : undefined;
  const keys = `${rulePath(body.document, ruleId)}/keys`;
  const lookUp = async (): Promise<void> => {
    const given = sources.map((source) => values[source] ?? '');
    const digest = found?.key ?? (given.length === 1 && /^#[\w-]{22}$/.test(given[0] ?? '') ? given[0] : undefined);
    const attributes = limitBy && values[limitBy] ? { [limitBy.slice('attr.'.length)]: values[limitBy] } : undefined;
    setState(await post<KeyState>(`${keys}/lookup`, { ...(digest ? { digest } : { key: given }), attributes }));
  };
  const change = (verb: string, done: string, more: object = {}): void =>
    action.run(async () => {
      await post(`${keys}/${verb}`, { digest: state?.key, ...more });
      announce(`${done} ${state?.key}.`);
      await lookUp();
    });
  // The buttons act on the key that is shown, so it goes as soon as the fields name another.
  const edit = (source: string, value: string): void => {
    setValues({ ...values, [source]: value });
    setState(undefined);
  };
  useEffect(() => {
    if (found) action.run(lookUp);
  }, []);

  return (
    <Dialog title={found ? `A key of ${found.rule}` : 'Find a key'}>
      <div class="stack">
        {(!found || limitBy) && (
          <Form onSubmit={() => action.run(lookUp)}>
            <div class="fields">
              {!found && (
                <div class="field">
                  <label for={selectId}>Rule</label>
                  <select
                    id={selectId}
                    value={ruleId}
                    onChange={(event) => {
                      setRuleId(event.currentTarget.value);
                      setState(undefined);
                    }}
                  >
                    {body.enforced.map(({ id }) => (
                      <option key={id}>{id}</option>
                    ))}
                  </select>
                </div>
              )}
              {[...new Set([...sources, ...(limitBy ? [limitBy] : [])])].map((source) => (
                <TextField
                  key={source}
                  label={source}
                  value={values[source] ?? ''}
                  onInput={(it) => edit(source, it)}
                />
              ))}
              <button type="submit" class="primary" aria-busy={action.busy}>
                Look up
              </button>
            </div>
          </Form>
        )}
        <Failure error={action.error} />
        <div aria-live="polite">
          {state && <KeyFacts state={state} varies={!!rule?.description.startsWith('variable')} />}
        </div>
        {state && (
          <Form onSubmit={() => change('block', 'Blocked', { duration })}>
            <div class="fields">
              <TextField label="Block for" value={duration} onInput={setDuration} required />
              <button type="submit" class="danger">
                Block
              </button>
              <button type="button" onClick={() => change('reset', 'Cleared the counter and any block of')}>
                Reset counter
              </button>
              {state.blocked && (
                <button type="button" class="primary" onClick={() => change('unblock', 'Unblocked')}>
                  Unblock
                </button>
              )}
            </div>
          </Form>
        )}
      </div>
    </Dialog>
  );
}

function KeyFacts({ state, varies }: { state: KeyState; varies: boolean }) {
  const { key, blocked, outcome, limit, used, retryAfterMs } = state;
  const [kind, verdict] = blocked
    ? ['refused', 'blocked']
    : outcome === 'limited'
      ? ['delayed', 'at its limit']
      : ['added', 'not blocked'];
  return (
    <dl class="facts boxed">
      <dt>Key</dt>
      <dd>
        <code>{key}</code> <span class={`badge ${kind}`}>{verdict}</span>
      </dd>
      <dt>Used</dt>
      <dd>
        {limit === undefined ? 'unknown without a request' : `${formatCount(used ?? 0)} of ${formatCount(limit)}`}
        {limit !== undefined && varies && <span class="muted"> (the limit of a real request may be another)</span>}
      </dd>
      {retryAfterMs !== undefined && (
        <>
          <dt>Passes again in</dt>
          <dd>{formatSpan(retryAfterMs)}</dd>
        </>
      )}
    </dl>
  );
}
