import type { HealthBody, ProcessHealth } from '../../src/api/wire.js';
import { formatCount, formatSpan, plural } from '../format.js';
import { Card } from '../parts/card.js';
import { Failure } from '../parts/failure.js';
import { sum } from '../series.js';
import { useResource } from '../use-resource.js';

const KINDS = { memory: 'Memory', sqlite: 'SQLite', valkey: 'Valkey', postgres: 'Postgres', custom: 'Custom store' };

/** Reads again at once when the page learns that an outage has begun or ended. */
export function HealthPanel({ isOutage }: { isOutage: boolean }) {
  const { data, error } = useResource<HealthBody>('/health', isOutage);
  if (error?.status === 403 || !(data || error)) return null;
  if (error || !data) {
    return (
      <Card title="Store health" actions={<span class="badge">unknown</span>}>
        <Failure error={error} />
      </Card>
    );
  }
  const { store, storage, processes } = data;
  const calls = sum(processes.map((it) => it.storeCalls));
  const failures = sum(processes.map((it) => it.storeFailures));
  const isDown = !store.available || !storage.available;
  const isWell = !isDown && !processes.some(troubleOf);
  const warnings = new Map(processes.flatMap((it) => it.warnings ?? []).map((it) => [it.message, it]));
  const [kind, verdict] = isWell ? ['added', 'healthy'] : isDown ? ['refused', 'unreachable'] : ['delayed', 'degraded'];
  const latency = `${formatSpan(sum(processes.map((it) => it.meanMs * it.storeCalls)) / calls)} mean, ${formatSpan(
    Math.max(...processes.map((it) => it.slowestMs)),
  )} worst`;
  return (
    <Card title="Store health" actions={<span class={`badge ${kind}`}>{verdict}</span>}>
      <dl class="facts">
        <dt>Counters</dt>
        <dd>{store.available ? KINDS[store.kind] : `${KINDS[store.kind]}, not answering`}</dd>
        <dt>Rules and figures</dt>
        <dd>{storage.error ?? (storage.kind === 'memory' ? 'Memory, lost at a restart' : KINDS[storage.kind])}</dd>
        <dt>Processes</dt>
        <dd>{storage.available ? processes.length : 'unknown'}</dd>
        {store.kind !== 'memory' && (
          <>
            <dt>Recent calls</dt>
            <dd>{calls > 0 ? `${formatCount(calls)}, ${formatCount(failures)} failed` : 'none'}</dd>
            <dt>Latency</dt>
            <dd>{calls > 0 ? latency : '–'}</dd>
          </>
        )}
      </dl>
      {processes.filter(troubleOf).map((it) => (
        <p key={it.id} class="alert">
          <code>{it.id}</code> {troubleOf(it)}
        </p>
      ))}
      {warnings.size > 0 && (
        <details class="warnings" open>
          <summary>
            <span class="badge delayed">{plural(warnings.size, 'warning')}</span> from the limiter since it started
          </summary>
          <ul class="rows">
            {[...warnings.values()].map(({ code, message }) => (
              <li key={message}>
                <code>{code}</code>
                <p class="muted">{message}</p>
              </li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}

function troubleOf({ storeAvailable, storeFailures, rejectedDocuments }: ProcessHealth): string | undefined {
  if (!storeAvailable) return 'cannot reach the store, so each rule follows its onStoreFailure.';
  if (rejectedDocuments > 0) return `runs older rules for ${plural(rejectedDocuments, 'document')}. Its log says why.`;
  return storeFailures > 0 ? `had ${plural(storeFailures, 'failed call')} in the last minute.` : undefined;
}
