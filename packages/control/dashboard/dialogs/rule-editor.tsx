import type { DocumentBody, PlainRule, Proposal } from '../../src/api/wire.js';
import { isAdaptive } from '../../src/documents/algorithms.js';
import { type ApiRequest, rulePath } from '../api.js';
import { isChosen } from '../describe-rule.js';
import { TextField } from '../parts/text-field.js';
import { useDraft } from '../use-draft.js';
import { Editor } from './editor.js';

type Fields = Record<string, unknown>;

const NEW_RULE = { match: { path: '/**' }, key: 'ip', limit: 100, window: '1m', dryRun: true };
const MOST_TABLE_FIELDS = 7;

interface Props {
  body: DocumentBody;
  rule?: PlainRule | undefined;
  /** The proposal that `rule` is from. */
  reopened?: Proposal;
}

/** The text is the rule. The fields above it are short cuts into that text. */
export function RuleEditor({ body, rule, reopened }: Props) {
  const { id: knownId = '', ...initial } = rule ?? { id: undefined, ...NEW_RULE };
  const draft = useDraft(reopened?.id ?? `${body.document}/${knownId}`, {
    id: knownId,
    text: JSON.stringify(initial, null, 2),
    comment: reopened?.comment ?? '',
    base: reopened?.baseRevision ?? body.revision,
  });
  const { text } = draft.fields;
  const id = draft.fields.id.trim();
  const fields = parse(text);
  const path = rulePath(body.document, id);
  const exists = body.rules.some((it) => it.id === id);
  const compose = (): ApiRequest => {
    if (!rule && exists) throw new Error('There is a rule with that id already.');
    if (/^\.{0,2}$/.test(id)) throw new Error('Give the rule an id, such as exports.');
    return { method: 'PUT', path, body: text, type: 'application/yaml' };
  };
  return (
    <Editor
      title={rule ? `Edit ${rule.id}` : 'Add a rule'}
      label="Rule as JSON or YAML"
      draft={draft}
      compose={compose}
      removal={rule && exists ? { method: 'DELETE', path } : undefined}
    >
      {!rule && (
        <TextField
          label="Id"
          value={draft.fields.id}
          onInput={(it) => draft.change({ id: it })}
          placeholder="exports"
          required
        />
      )}
      <ShortCuts
        fields={fields}
        onChange={(changed) => draft.change({ text: JSON.stringify({ ...fields, ...changed }, null, 2) })}
      />
    </Editor>
  );
}

/** Disabled while the text is no JSON object, so that they cannot overwrite what is being typed. */
function ShortCuts({ fields, onChange }: { fields: Fields | undefined; onChange(changed: Fields): void }) {
  const { limit, window, dryRun } = fields ?? {};
  const queue = typeof fields?.queue === 'object' ? (fields.queue as Fields | null) : undefined;
  const toAmount = (text: string): unknown => (/^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text);
  return (
    <fieldset class="fields" disabled={!fields} aria-label="Common fields">
      {!isAdaptive(fields) && (
        <>
          <Setting name="Limit" value={limit} read={toAmount} onChange={(it) => onChange({ limit: it })} />
          <Setting
            name="Window"
            value={window}
            read={(it) => it}
            onChange={(it) => onChange({ window: it || undefined })}
          />
        </>
      )}
      {(queue || isAdaptive(fields)) && (
        <Setting
          name="Longest wait"
          value={queue?.timeout}
          read={(it) => it}
          onChange={(it) => onChange({ queue: { ...queue, timeout: it || undefined } })}
        />
      )}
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

interface SettingProps {
  name: string;
  value: unknown;
  read(text: string): unknown;
  onChange(value: unknown): void;
}

/** One field, or for a value that the request chooses, one for each row of its table and one for the default. */
function Setting({ name, value, read, onChange }: SettingProps) {
  const field = (label: string, shown: unknown, place: (typed: unknown) => unknown) => (
    <TextField key={label} label={label} value={String(shown ?? '')} onInput={(it) => onChange(place(read(it)))} />
  );
  if (!isChosen(value)) return field(name, value, (it) => it);
  return (
    <>
      {Object.entries(value.values ?? {})
        .slice(0, MOST_TABLE_FIELDS)
        .map(([row, shown]) =>
          field(`${name} for ${row}`, shown, (it) => ({ ...value, values: { ...value.values, [row]: it } })),
        )}
      {field(`Default ${name.toLowerCase()}`, value.default, (it) => ({ ...value, default: it }))}
    </>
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
