import { useEffect } from 'preact/hooks';
import type { DocumentBody, QueuesBody, RangeName, TrafficBody } from '../src/api/wire.js';
import { documentPath } from './api.js';
import { plural } from './format.js';
import { HealthPanel } from './panels/health.js';
import { HistoryPanel } from './panels/history.js';
import { OutageBanner } from './panels/outage.js';
import { ProposalsPanel } from './panels/proposals.js';
import { hasQueue, QueuesPanel } from './panels/queues.js';
import { RefusedKeysPanel } from './panels/refused-keys.js';
import { RulesPanel } from './panels/rules.js';
import { SheddingBanner } from './panels/shedding.js';
import { Totals } from './panels/totals.js';
import { Failure } from './parts/failure.js';
import { useSession } from './session.js';
import { usePlace } from './use-place.js';
import { useResource } from './use-resource.js';

const RANGES: Record<RangeName, string> = { '10m': '10 min', '1h': '1 hour', '24h': '24 hours' };

export function DocumentPage({ name }: { name: string }) {
  const { version } = useSession();
  const [range, setRange] = usePlace('range', Object.keys(RANGES));
  const status = useResource<DocumentBody>(`${documentPath(name)}/status`, version);
  const traffic = useResource<TrafficBody>(`${documentPath(name)}/traffic?range=${range}`, version);
  const body = status.data;
  const queued = body?.enforced.filter((rule) => hasQueue(body, rule)) ?? [];
  const queues = useResource<QueuesBody>(queued.length > 0 ? `${documentPath(name)}/queues` : undefined, version);
  useEffect(() => {
    document.title = `${name} · Headgate`;
  }, [name]);

  return (
    <>
      <div class="page-head">
        <div>
          <h1>{name}</h1>
          {body && (
            <p class="muted">
              Revision {body.revision} · {plural(body.enforced.length, 'rule')}{' '}
              {body.unreachable ? 'stored' : 'in force'}
            </p>
          )}
        </div>
        {body && (
          <fieldset class="segments" aria-label="Time range">
            {Object.entries(RANGES).map(([value, label]) => (
              <button key={value} type="button" aria-pressed={range === value} onClick={() => setRange(value)}>
                {label}
              </button>
            ))}
          </fieldset>
        )}
      </div>
      <Failure error={status.error} note={body && 'What you see is from the last answer.'} />
      {body && <OutageBanner body={body} />}
      {!queues.error && <SheddingBanner rules={queues.data?.rules ?? []} />}
      {body?.unreachable && (
        <p class="alert" role="alert">
          No request can meet these rules: {body.unreachable}.
        </p>
      )}
      {body?.problem && (
        <p class="alert" role="alert">
          This process runs older rules: {body.problem}
        </p>
      )}
      {!body && !status.error && <p class="muted">Loading…</p>}
      {body && (
        <>
          <ProposalsPanel isQuiet={body.stale || !!status.error} />
          <Totals traffic={traffic.data} />
        </>
      )}
      {(body || status.error?.status === 503) && (
        <div class="columns">
          <div class="stack">{body && <RulesPanel body={body} traffic={traffic} />}</div>
          <div class="stack">
            {queued.length > 0 && <QueuesPanel queued={queued} queues={queues} />}
            {body && <RefusedKeysPanel body={body} traffic={traffic} />}
            <HealthPanel isOutage={!!body?.stale} />
            {body && <HistoryPanel body={body} />}
          </div>
        </div>
      )}
    </>
  );
}
