import { useState } from 'preact/hooks';
import type { DocumentBody, PlainRule } from '../../src/api/wire.js';
import { type ApiRequest, rulePath } from '../api.js';
import { isLimitTable } from '../describe-rule.js';
import { TextField } from '../parts/text-field.js';
import { Editor } from './editor.js';

type Fields = Record<string, unknown>;

const NEW_RULE = { match: { path: '/**' }, key: 'ip', limit: 100, window: '1m', dryRun: true };
const MOST_TABLE_FIELDS = 7;

/** The JSON text is the rule. The fields above it are short cuts into that text. */
export function RuleEditor({ body, rule }: { body: DocumentBody; rule?: PlainRule }) {
  const { id: knownId = '', ...initial } = rule ?? { id: undefined, ...NEW_RULE };
  const [id, setId] = useState(knownId);
  const [text, setText] = useState(JSON.stringify(initial, null, 2));
  const fields = parse(text);
  const path = rulePath(body.document, id.trim());
  const compose = (): ApiRequest => {
    if (!rule && body.rules.some((it) => it.id === id.trim())) throw new Error('There is a rule with that id already.');
    if (/^\.{0,2}$/.test(id.trim())) throw new Error('Give the rule an id, such as exports.');
    return { method: 'PUT', path, body: text };
  };
  return (
    <Editor
      title={rule ? `Edit ${rule.id}` : 'Add a rule'}
      openedAt={body.revision}
      compose={compose}
      removal={rule && { method: 'DELETE', path }}
    >
      {!rule && <TextField label="Id" value={id} onInput={setId} placeholder="exports" required />}
      <ShortCuts fields={fields} onChange={(changed) => setText(JSON.stringify({ ...fields, ...changed }, null, 2))} />
      <TextField label="Rule as JSON" value={text} onInput={setText} rows={12} />
    </Editor>
  );
}

/** Disabled while the text is no JSON object, so that they cannot overwrite what is being typed. */
function ShortCuts({ fields, onChange }: { fields: Fields | undefined; onChange(changed: Fields): void }) {
  const { limit, window, dryRun } = fields ?? {};
  const amount = (label: string, value: unknown, place: (amount: unknown) => unknown) => (
    <TextField
      key={label}
      label={label}
      value={String(value ?? '')}
      onInput={(text) => onChange({ limit: place(/^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text) })}
    />
  );
  return (
    <fieldset class="fields" disabled={!fields} aria-label="Common fields">
      {isLimitTable(limit)
        ? [
            ...Object.entries(limit.values ?? {})
              .slice(0, MOST_TABLE_FIELDS)
              .map(([name, value]) =>
                amount(`Limit for ${name}`, value, (it) => ({ ...limit, values: { ...limit.values, [name]: it } })),
              ),
            amount('Default limit', limit.default, (it) => ({ ...limit, default: it })),
          ]
        : amount('Limit', limit, (it) => it)}
      <TextField label="Window" value={String(window ?? '')} onInput={(it) => onChange({ window: it || undefined })} />
      <label class="check">
        <input
          type="checkbox"
          checked={String(dryRun) === 'true'}
          onChange={(event) => onChange({ dryRun: event.currentTarget.checked })}
        />
        Dry run
      </label>
    </fieldset>
  );
}

function parse(text: string): Fields | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
