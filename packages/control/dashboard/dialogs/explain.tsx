import { useState } from 'preact/hooks';
import type { DocumentBody, ExplanationBody } from '../../src/api/wire.js';
import { documentPath, post } from '../api.js';
import { CodeField } from '../parts/code-field.js';
import { Dialog } from '../parts/dialog.js';
import { Failure } from '../parts/failure.js';
import { Form } from '../parts/form.js';
import { TextField } from '../parts/text-field.js';
import { Verdict } from '../parts/verdict.js';
import { useDraft } from '../use-draft.js';

interface Result {
  /** The fields that it is about. */
  readonly asked: object;
  readonly answer?: ExplanationBody;
  readonly error?: Error;
}

/** What each rule would do with a described request, under the rules in force or under a draft of them. */
export function ExplainDialog({ body }: { body: DocumentBody }) {
  const [, scope, scopeId] = /^(app|tenant):(.*)$/.exec(body.document) ?? [];
  const initial = {
    method: 'GET',
    url: '/',
    ip: '203.0.113.7',
    headers: '',
    content: '',
    attributes: scope ? `${scope}: ${scopeId}` : '',
    usesDraft: false,
    /** Undefined until it is edited, so that it follows the rules in force. */
    rules: undefined as string | undefined,
  };
  const { fields, change } = useDraft(`request to ${body.document}`, initial);
  const rules = fields.rules ?? JSON.stringify(body.rules, null, 2);
  const [latest, setLatest] = useState<Result | undefined>(undefined);
  const result = latest?.asked === fields ? latest : undefined;
  const bind = (name: 'method' | 'url' | 'ip' | 'headers' | 'content' | 'attributes') => ({
    value: fields[name],
    onInput: (value: string) => change({ [name]: value }),
  });
  const ask = async (): Promise<ExplanationBody> => {
    const request = {
      method: methodOf(fields.method),
      url: fields.url.trim() || '/',
      ip: fields.ip,
      body: bodyOf(fields.content),
      headers: pairsOf(fields.headers),
      attributes: pairsOf(fields.attributes),
      complete: true,
    };
    if (!fields.ip.trim()) throw new Error('Give the client’s address, such as 203.0.113.7.');
    const simulate = `${documentPath(body.document)}/simulate`;
    return fields.usesDraft ? post(simulate, { request, rules }) : post('/explain', request);
  };
  const submit = (): void => {
    const waiting = { asked: fields };
    const settle = (found: Partial<Result>): void => setLatest((it) => (it === waiting ? { ...it, ...found } : it));
    setLatest(waiting);
    ask().then(
      (answer) => settle({ answer }),
      (error) => settle({ error }),
    );
  };
  return (
    <Dialog title="Try a request">
      <Form onSubmit={submit}>
        <div class="fields">
          <TextField label="Method" {...bind('method')} />
          <TextField label="URL" {...bind('url')} />
          <TextField label="Client address" {...bind('ip')} />
        </div>
        <div class="fields">
          <TextField label="Headers" rows={2} placeholder="x-api-key: …" {...bind('headers')} />
          <TextField label="Body" rows={2} placeholder={'{ "email": "…" }'} {...bind('content')} />
          <TextField label="Attributes" rows={2} placeholder="plan: pro" {...bind('attributes')} />
        </div>
        {fields.usesDraft && (
          <CodeField
            label="Draft rules as JSON or YAML"
            value={rules}
            onInput={(it) => change({ rules: it })}
            error={result?.error}
          />
        )}
        <div class="row">
          <label class="check">
            <input
              type="checkbox"
              checked={fields.usesDraft}
              onChange={(event) => change({ usesDraft: event.currentTarget.checked })}
            />
            Against a draft
          </label>
          <div class="buttons">
            {fields.usesDraft && fields.rules !== undefined && (
              <button type="button" onClick={() => change({ rules: undefined })}>
                Discard draft
              </button>
            )}
            <button type="submit" class="primary" aria-busy={!!result && !result.answer && !result.error}>
              Explain
            </button>
          </div>
        </div>
        <Failure error={result?.error} />
        <div aria-live="polite">
          {result?.answer ? <Verdict answer={result.answer} /> : <p class="muted">Nothing is counted.</p>}
        </div>
      </Form>
    </Dialog>
  );
}

function methodOf(typed: string): string {
  if (!/^\s*[a-z-]+\s*$/i.test(typed)) throw new Error('Give one method, such as GET or POST.');
  return typed;
}

function bodyOf(typed: string): unknown {
  const text = typed.trim();
  if (!text) return undefined;
  if (/^[^\s{["=]+=/.test(text)) return Object.fromEntries(new URLSearchParams(text));
  try {
    return JSON.parse(text);
  } catch {
    throw new Error('Write the body as JSON, or as a form such as email=jane@example.com.');
  }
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
