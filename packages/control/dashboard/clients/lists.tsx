import { useEffect, useState } from 'preact/hooks';
import type { Answer, OperatorAction } from '../../src/api/wire.js';
import { formatMoment } from '../format.js';
import { Dialog } from '../parts/dialog.js';
import { TextField } from '../parts/text-field.js';
import { useSession } from '../session.js';
import { ClientView } from './client-view.js';
import { OverrideRow } from './override-row.js';
import { PagedList } from './paged-list.js';
import { describeOverride, termsOf } from './words.js';

const TYPING_PAUSE_MS = 250;
const DONE: Record<OperatorAction['action'], string> = {
  block: 'blocked',
  unblock: 'unblocked',
  reset: 'reset the counter of',
  override: 'set an override for',
  'end-override': 'ended the override of',
};

/** All current blocks and overrides, and what operators have done, under one filter. */
export function Lists() {
  const [typed, setTyped] = useState('');
  const [search, setSearch] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <>
      <TextField
        label="Filter the lists"
        placeholder="A key, rule, reason or author"
        value={typed}
        onInput={setTyped}
      />
      <div class="thirds" key={search}>
        <PagedList<Answer<'listBlocks'>>
          title="Blocks"
          path="/blocks"
          search={search}
          none="No key is blocked."
          warning={({ incomplete }) =>
            incomplete && 'A flood has made more blocks than this list holds. They all hold.'
          }
          rows={({ blocks }) =>
            blocks.map((it) => (
              <li key={`${it.rule} ${it.key}`}>
                <Name of={it} />
                <p class="muted">
                  {it.rule} · {termsOf(it, 'for going over the limit')}
                </p>
              </li>
            ))
          }
        />
        <PagedList<Answer<'listOverrides'>>
          title="Bans and overrides"
          path="/overrides"
          search={search}
          none="None is stored."
          warning={({ stale }) => stale && 'The storage is unreachable, so there may be newer changes.'}
          rows={({ overrides }) =>
            overrides.map((it) => <OverrideRow key={it.id} override={it} name={<Name of={it} />} />)
          }
        />
        <PagedList<Answer<'listActions'>>
          title="Operators’ actions"
          path="/actions"
          search={search}
          none="Nothing has been done yet."
          rows={({ actions }) => actions.map((it, index) => <ActionRow key={`${it.at} ${index}`} action={it} />)}
        />
      </div>
    </>
  );
}

function ActionRow({ action }: { action: OperatorAction }) {
  const { at, author, rule, until, note } = action;
  const what = action.action.endsWith('override') && describeOverride(action);
  const details = [formatMoment(at), rule ?? 'every rule', what, until && `until ${formatMoment(until)}`, note];
  return (
    <li>
      <bdi>{author}</bdi> {DONE[action.action]} <Name of={action} />
      <p class="muted">{details.filter(Boolean).join(' · ')}</p>
    </li>
  );
}

/** Opens the key or the addresses. */
function Name({ of: { rule, key, ip } }: { of: Partial<Record<'rule' | 'key' | 'ip', string>> }) {
  const { show } = useSession();
  const open = (): void =>
    show(
      <Dialog title={ip ?? `A key of ${rule}`}>
        <ClientView subject={ip === undefined ? { rule, digest: key } : { client: ip }} />
      </Dialog>,
    );
  return (
    <button type="button" class="key" onClick={open}>
      {ip ?? key}
    </button>
  );
}
