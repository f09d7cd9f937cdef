import type { RuleQueue } from '../../src/api/wire.js';
import { formatCount, plural } from '../format.js';
import { sum } from '../series.js';

/** Says which rules are shedding now, where, and whom. A dry run refuses nobody, so it raises no alarm. */
export function SheddingBanner({ rules }: { rules: readonly RuleQueue[] }) {
  return (
    <>
      {rules.map((rule) => {
        const shedding = rule.processes.filter(({ dryRun, load }) => load?.isShedding && !dryRun).length;
        const all = rule.processes.length;
        if (shedding === 0) return null;
        return (
          <div key={rule.id} class="alert">
            {/* The figures change with each reading, and must not be read aloud each time. */}
            <p role="alert">
              <strong>
                Overloaded: {rule.id} is shedding requests{all > 1 && ` in ${shedding} of ${all} processes`}.
              </strong>
            </p>
            <WhoWasShed rule={rule} />
          </div>
        );
      })}
    </>
  );
}

export function WhoWasShed({ rule: { processes, shedByPriority, mostShed } }: { rule: RuleQueue }) {
  const total = plural(sum(shedByPriority.map(({ shed }) => shed)), 'request');
  const verb = processes.every(({ dryRun }) => dryRun) ? 'would have shed' : 'shed';
  const shares = shedByPriority.map(
    ({ priority, shed }) =>
      `${formatCount(shed)} with ${priority === 'other' ? 'other priorities' : `priority ${priority}`}`,
  );
  return (
    <>
      <p>
        In the last minute it {verb} {total}: {shares.join(', ')}.
      </p>
      {mostShed.length > 0 && (
        <p>
          Shed most:{' '}
          {mostShed.map(({ key, shed }, index) => (
            <span key={key}>
              {index > 0 && ', '}
              <code>{key}</code> ({formatCount(shed)})
            </span>
          ))}
          .
        </p>
      )}
    </>
  );
}
