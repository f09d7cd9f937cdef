import { useState } from 'preact/hooks';
import type { DocumentBody } from '../../src/api/wire.js';
import { type ApiRequest, documentPath } from '../api.js';
import { TextField } from '../parts/text-field.js';
import { Editor } from './editor.js';

export function DocumentEditor({ body }: { body: DocumentBody }) {
  const [text, setText] = useState(JSON.stringify({ version: 1, rules: body.rules }, null, 2));
  const [merges, setMerges] = useState(false);
  const compose = (): ApiRequest => ({
    method: 'PUT',
    path: documentPath(body.document),
    query: { mode: merges ? 'merge' : 'replace' },
    body: text,
    type: 'application/yaml',
  });
  return (
    <Editor title={`Edit ${body.document}`} openedAt={body.revision} compose={compose}>
      <TextField label="Policy as JSON or YAML" value={text} onInput={setText} rows={20} />
      <label class="check">
        <input type="checkbox" checked={merges} onChange={(event) => setMerges(event.currentTarget.checked)} />
        Merge: keep the rules that are not named here
      </label>
    </Editor>
  );
}
