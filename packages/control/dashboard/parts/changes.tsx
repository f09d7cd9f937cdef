import type { Change } from '../../src/api/wire.js';
import { formatValue } from '../format.js';

type Fields = Readonly<Record<string, unknown>>;

/** The difference between two revisions, field by field. */
export function Changes({ changes }: { changes: readonly Change[] }) {
  return (
    <ul class="changes">
      {changes.map((change) => (
        <li key={`${change.kind} ${change.id}`}>
          <p>
            <span class={`badge ${change.kind}`}>{change.kind}</span> <strong>{change.id}</strong>
            {change.kind === 'moved' && ` from place ${change.from + 1} to ${change.to + 1}`}
          </p>
          <dl>
            {differingFields('before' in change ? change.before : {}, 'after' in change ? change.after : {}, '').map(
              ([name, before, after]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>
                    {before && <del>{before}</del>}
                    {before && after && ' → '}
                    {after && <ins>{after}</ins>}
                  </dd>
                </div>
              ),
            )}
          </dl>
        </li>
      ))}
    </ul>
  );
}

/** Each field's path, with its old and new text. A text is empty where the field is absent. */
function differingFields(before: Fields, after: Fields, parent: string): [string, string, string][] {
  const [olds, news] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((name) => {
    const [old, next] = [olds.get(name), news.get(name)];
    const path = parent + (/^[\w-]+$/.test(name) ? name : formatValue(name));
    if (isObject(old) && isObject(next)) return differingFields(old, next, `${path}.`);
    const [oldText = '', newText = ''] = [old, next].map((value) => (value === undefined ? '' : formatValue(value)));
    return path === 'id' || oldText === newText ? [] : [[path, oldText, newText]];
  });
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
