import type { TrafficBody } from '../../src/api/wire.js';
import { formatCount } from '../format.js';
import { SERIES, sum } from '../series.js';

/** A request counts once for each rule that it meets. */
export function Totals({ traffic }: { traffic: TrafficBody | undefined }) {
  const totals = SERIES.map((it) => ({ ...it, total: sum(traffic?.rules.map((rule) => sum(rule[it.name])) ?? []) }));
  const all = sum(totals.map(({ total }) => total));
  return (
    <dl class="totals">
      {totals.map(({ name, label, total }) => (
        <div key={name} class={`card ${name}`}>
          <dt>{label}</dt>
          <dd>
            <strong>{traffic ? formatCount(total) : '–'}</strong>
            {total > 0 && <span class="muted">{share(total / all)} of checks</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function share(fraction: number): string {
  if (fraction < 0.001) return '<0.1%';
  return fraction > 0.999 && fraction < 1 ? '>99.9%' : `${Number((100 * fraction).toFixed(1))}%`;
}
