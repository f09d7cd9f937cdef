import type { ClientReport, DocumentBody, RefusedKey, TrafficBody } from '../../src/api/wire.js';
import { isAdaptive } from '../../src/documents/algorithms.js';
import { fullRuleId } from '../../src/documents/rule-id.js';
import { post } from '../api.js';
import { verdictOf } from '../clients/words.js';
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
  const letThrough = ({ rule, key }: RefusedKey): void =>
    action.run(async () => {
      const subject = { rule: fullRuleId(body.document, rule), digest: key };
      const after = await post<ClientReport>('/clients/let-through', subject);
      announce(
        after.verdict === 'refused'
          ? `Not let through. ${verdictOf(after)}`
          : `Unblocked ${key}. ${rule} lets it through again.`,
      );
    });
  const find = body.enforced.some((it) => !isAdaptive(it)) && (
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
                {rule && !isAdaptive(rule) ? (
                  <button type="button" class="key" onClick={() => show(<KeyDialog body={body} found={it} />)}>
                    {it.key}
                  </button>
                ) : (
                  <code>{it.key}</code>
                )}{' '}
                {it.blocked && !rule?.dryRun && <span class="badge refused">blocked</span>}
                <p class="muted">
                  {isAdaptive(rule) && 'shed '}
                  {plural(it.refusals, 'time')} by {it.rule}
                  {rule?.dryRun && ' (dry run)'}
                </p>
              </div>
              {it.blocked && !rule?.dryRun && (
                <button type="button" aria-label={`Unblock ${it.key}`} onClick={() => letThrough(it)}>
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
