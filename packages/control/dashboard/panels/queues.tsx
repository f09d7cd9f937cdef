import type { DocumentBody, EnforcedRule, QueuesBody, RuleQueue } from '../../src/api/wire.js';
import { isAdaptive } from '../../src/documents/algorithms.js';
import { formatCount } from '../format.js';
import { Card } from '../parts/card.js';
import { Failure } from '../parts/failure.js';
import { sum } from '../series.js';
import type { Resource } from '../use-resource.js';
import { WhoWasShed } from './shedding.js';

const PROCESSES_SHOWN = 8;

type Process = RuleQueue['processes'][number];

export function hasQueue({ rules }: DocumentBody, rule: EnforcedRule): boolean {
  return isAdaptive(rule) || Boolean((rule.outline ?? rules.find(({ id }) => id === rule.id))?.queue);
}

/** What waits under each rule, and how each process bears its load. */
export function QueuesPanel({ queued, queues }: { queued: readonly EnforcedRule[]; queues: Resource<QueuesBody> }) {
  const { data, error } = queues;
  // Another process may run a rule that this one does not.
  const ids = new Set([...queued, ...(data?.rules ?? [])].map(({ id }) => id));
  const idle = { processes: [], shedByPriority: [], mostShed: [] };
  return (
    <Card title="Load and queues">
      <Failure error={error} note={data && 'The figures are out of date.'} />
      {!data && !error && <p class="empty">Loading…</p>}
      {data && (
        <ul class="rows">
          {[...ids].map((id) => (
            <Queue key={id} rule={data.rules.find((it) => it.id === id) ?? { id, ...idle }} />
          ))}
        </ul>
      )}
    </Card>
  );
}

function Queue({ rule }: { rule: RuleQueue }) {
  const [tone, state] = stateOf(rule.processes);
  const rankOf = ({ load }: Process): number => (load?.isShedding ? 0 : 1);
  const worst = rule.processes.toSorted((a, b) => rankOf(a) - rankOf(b) || b.waiting - a.waiting);
  return (
    <li class="stack tight">
      <h3>
        {rule.id} <span class={`badge ${tone}`}>{state}</span>
      </h3>
      {rule.shedByPriority.length > 0 && <WhoWasShed rule={rule} />}
      {worst.slice(0, PROCESSES_SHOWN).map((process, index) => (
        <p key={process.id ?? index} class="muted">
          {process.id ? <code>{process.id}</code> : 'A process'} {describeProcess(process)}.
        </p>
      ))}
      {worst.length > PROCESSES_SHOWN && <p class="muted">And {worst.length - PROCESSES_SHOWN} more.</p>}
    </li>
  );
}

function stateOf(processes: readonly Process[]): [tone: string, words: string] {
  const shedding = processes.filter(({ load }) => load?.isShedding);
  const waiting = sum(processes.map((it) => it.waiting));
  if (shedding.some(({ dryRun }) => !dryRun)) return ['refused', 'shedding'];
  if (shedding.length > 0) return ['wouldRefuse', 'would shed'];
  if (waiting > 0) return ['delayed', `${formatCount(waiting)} waiting`];
  return ['added', processes.some(({ load }) => load) ? 'keeping up' : 'nobody waiting'];
}

function describeProcess({ dryRun, waiting, load }: Process): string {
  const queue = `${formatCount(waiting)} waiting`;
  if (!load) return `has ${queue}`;
  const limit = load.limit === undefined ? 'no limit set' : `a limit of ${formatCount(load.limit)} at once`;
  const figures = `${formatCount(load.inFlight)} in flight, ${queue}, ${limit}`;
  return load.isShedding ? `${dryRun ? 'would be' : 'is'} shedding: ${figures}` : `has ${figures}`;
}
