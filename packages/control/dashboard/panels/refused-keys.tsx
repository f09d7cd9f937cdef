import type { DocumentBody, RefusedKey, TrafficBody } from '../../src/api/wire.js';
import { post, rulePath } from '../api.js';
import { KeyDialog } from '../dialogs/key.js';
import { plural } from '../format.js';
import { Card } from '../parts/card.js';
import { Failure } from '../parts/failure.js';
import { sum } from '../series.js';
import { useSession } from '../session.js';
import { useAction } from '../use-action.js';
import type { Resource } from '../use-resource.js';

export function RefusedKeysPanel({ body, traffic }: { body: DocumentBody; traffic: Resource<TrafficBody> }) {
  const { show, announce } = useSession();
  const action = useAction();
  const keys = traffic.data?.mostRefused ?? [];
  const unblock = ({ rule, key }: RefusedKey): void =>
    action.run(async () => {
      const { found } = await post<{ found: boolean }>(`${rulePath(body.document, rule)}/keys/unblock`, {
        digest: key,
      });
      announce(found ? `Unblocked ${key}. What it has used still counts.` : `${key} was no longer blocked.`);
    });
  const find = body.enforced.length > 0 && (
    <button type="button" onClick={() => show(<KeyDialog body={body} />)}>
      Find a key
    </button>
  );
  return (
    <Card title="Most refused keys" actions={find}>
      <Failure error={action.error} />
      {keys.length === 0 && <p class="empty">{whyEmpty(traffic)}</p>}
      <ul class="rows">
        {keys.map((it) => {
          const rule = body.enforced.find(({ id }) => id === it.rule);
          return (
            <li key={`${it.rule} ${it.key}`} class="row">
              <div>
                {rule ? (
                  <button type="button" class="key" onClick={() => show(<KeyDialog body={body} found={it} />)}>
                    {it.key}
                  </button>
                ) : (
                  <code>{it.key}</code>
                )}{' '}
                {it.blocked && <span class="badge refused">blocked</span>}
                <p class="muted">
                  {plural(it.refusals, 'time')} by {it.rule}
                  {rule?.dryRun && ' (dry run)'}
                </p>
              </div>
              {it.blocked && (
                <button type="button" aria-label={`Unblock ${it.key}`} onClick={() => unblock(it)}>
                  Unblock
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

function whyEmpty({ data, error }: Resource<TrafficBody>): string {
  if (!data || error) return error ? 'The figures are unavailable.' : 'Loading…';
  const hasRefusals = data.rules.some(({ refused, wouldRefuse }) => sum(refused) + sum(wouldRefuse) > 0);
  return hasRefusals ? 'No key stands out, or you may not see keys.' : 'Nobody was refused in this period.';
}
