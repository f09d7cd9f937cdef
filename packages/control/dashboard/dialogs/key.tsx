import { useId, useState } from 'preact/hooks';
import type { DocumentBody, RefusedKey } from '../../src/api/wire.js';
import { isAdaptive } from '../../src/documents/algorithms.js';
import { fullRuleId } from '../../src/documents/rule-id.js';
import { ClientView } from '../clients/client-view.js';
import type { Subject } from '../clients/use-client.js';
import { isChosen } from '../describe-rule.js';
import { Dialog } from '../parts/dialog.js';
import { Form } from '../parts/form.js';
import { TextField } from '../parts/text-field.js';

/** One key of one rule, by its values or as `found` among the most refused. */
export function KeyDialog({ body, found }: { body: DocumentBody; found?: RefusedKey }) {
  const counting = body.enforced.filter((it) => !isAdaptive(it));
  const [ruleId, setRuleId] = useState(found?.rule ?? counting[0]?.id ?? '');
  const [values, setValues] = useState<Record<string, string>>({});
  const selectId = useId();

  const sources = found ? [] : (body.enforced.find(({ id }) => id === ruleId)?.keySources ?? ['key']);
  const limit = body.rules.find(({ id }) => id === ruleId)?.limit;
  const limitBy = isChosen(limit) && limit.by?.startsWith('attr.') ? limit.by : undefined;
  const subjectNow = (): Subject => {
    const key = sources.map((source) => values[source] ?? '');
    const attributes = limitBy && values[limitBy] ? { [limitBy.slice('attr.'.length)]: values[limitBy] } : undefined;
    const whom = found ? { digest: found.key } : key.length === 1 ? { client: key[0] } : { key };
    return { rule: fullRuleId(body.document, ruleId), ...whom, attributes };
  };
  // The buttons act on the key that is shown, so it goes as soon as the fields name another.
  const [subject, setSubject] = useState(found && subjectNow());
  const edit = (source: string, value: string): void => {
    setValues({ ...values, [source]: value });
    setSubject(undefined);
  };

  return (
    <Dialog title={found ? `A key of ${found.rule}` : 'Find a key'}>
      <div class="stack">
        {(!found || limitBy) && (
          <Form onSubmit={() => setSubject(subjectNow())}>
            <div class="fields">
              {!found && (
                <div class="field">
                  <label for={selectId}>Rule</label>
                  <select
                    id={selectId}
                    value={ruleId}
                    onChange={(event) => {
                      setRuleId(event.currentTarget.value);
                      setSubject(undefined);
                    }}
                  >
                    {counting.map(({ id }) => (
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
                  required={sources.includes(source)}
                />
              ))}
              <button type="submit" class="primary">
                Look up
              </button>
            </div>
          </Form>
        )}
        {subject && <ClientView subject={subject} />}
      </div>
    </Dialog>
  );
}
