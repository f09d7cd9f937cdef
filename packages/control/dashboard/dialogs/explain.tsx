import { useState } from 'preact/hooks';
import type { DocumentBody, ExplanationBody } from '../../src/api/wire.js';
import { documentPath, post } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { Failure } from '../parts/failure.js';
import { Form } from '../parts/form.js';
import { TextField } from '../parts/text-field.js';
import { useAction } from '../use-action.js';

const BADGES: Record<string, string> = { passed: 'added', delayed: 'delayed' };

/** What each rule would do with a described request, under the rules in force or under a draft of them. */
export function ExplainDialog({ body }: { body: DocumentBody }) {
  const [, scope, scopeId] = /^(app|tenant):(.*)$/.exec(body.document) ?? [];
  const [form, setForm] = useState({
    method: 'GET',
    url: '/',
    ip: '203.0.113.7',
    headers: '',
    attributes: scope ? `${scope}: ${scopeId}` : '',
    draft: JSON.stringify(body.rules, null, 2),
  });
  const [usesDraft, setUsesDraft] = useState(false);
  const [answer, setAnswer] = useState<ExplanationBody | undefined>(undefined);
  const action = useAction();
  const bind = (name: keyof typeof form) => ({
    value: form[name],
    onInput: (value: string) => setForm({ ...form, [name]: value }),
  });
  const ask = async (): Promise<void> => {
    setAnswer(undefined);
    const { draft, headers, attributes, ...rest } = form;
    const request = { ...rest, headers: pairsOf(headers), attributes: pairsOf(attributes) };
    const simulate = `${documentPath(body.document)}/simulate`;
    setAnswer(
      await (usesDraft
        ? post<ExplanationBody>(simulate, { request, rules: JSON.parse(draft) })
        : post<ExplanationBody>('/explain', request)),
    );
  };
  return (
    <Dialog title="Try a request">
      <Form onSubmit={() => action.run(ask)}>
        <div class="fields">
          <TextField label="Method" {...bind('method')} />
          <TextField label="URL" {...bind('url')} />
          <TextField label="Client address" {...bind('ip')} />
        </div>
        <div class="fields">
          <TextField label="Headers" rows={2} placeholder="x-api-key: …" {...bind('headers')} />
          <TextField label="Attributes" rows={2} placeholder="plan: pro" {...bind('attributes')} />
        </div>
        {usesDraft && <TextField label="Draft rules as JSON" rows={10} {...bind('draft')} />}
        <div class="row">
          <label class="check">
            <input
              type="checkbox"
              checked={usesDraft}
              onChange={(event) => setUsesDraft(event.currentTarget.checked)}
            />
            Against a draft
          </label>
          <button type="submit" class="primary" aria-busy={action.busy}>
            Explain
          </button>
        </div>
        <Failure error={action.error} />
        <div aria-live="polite">{answer ? <Verdicts answer={answer} /> : <p class="muted">Nothing is counted.</p>}</div>
      </Form>
    </Dialog>
  );
}

function Verdicts({ answer: { rules, unresolvedAttributes } }: { answer: ExplanationBody }) {
  return (
    <>
      {unresolvedAttributes.length > 0 && (
        <p class="alert">
          These attributes need a real request, and were taken as absent: {unresolvedAttributes.join(', ')}. Give them
          above.
        </p>
      )}
      {rules.length === 0 && <p class="empty">There is no rule that you may read.</p>}
      <ul class="rows">
        {rules.map(({ ruleId, applies, outcome = '', reason, key }) => (
          <li key={ruleId}>
            <strong>{ruleId}</strong>{' '}
            <span class={`badge ${applies ? (BADGES[outcome] ?? 'refused') : ''}`}>
              {applies ? outcome : 'does not apply'}
            </span>{' '}
            <code>{key}</code>
            <p class="muted">{reason}</p>
          </li>
        ))}
      </ul>
    </>
  );
}

function pairsOf(text: string): Record<string, string> {
  const lines = text.split('\n').filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, value] = /^([^:]+):(.*)$/.exec(line) ?? [];
      if (name === undefined || value === undefined) throw new Error(`Write "${line}" as name: value.`);
      return [name.trim(), value.trim()];
    }),
  );
}
