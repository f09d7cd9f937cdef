import { amendCounter, Counter, takeFromCounters } from '@headgate/core/store';

export const PATIENT = { remainingMs: () => 10_000 };
export const ZONES = ['fixed-window', 'sliding-window', 'sliding-log', 'bucket', 'concurrency'].map((algorithm) => ({
  name: algorithm,
  algorithm,
  windowMs: algorithm === 'concurrency' ? 0 : 1000,
}));

/** One plain step at a time, with no shortcut. */
export function plainStore() {
  const saved = new Map();
  const nameOf = ({ terms, key }) => `${terms.zone.name} ${key}`;
  const load = (check) => Object.assign(new Counter(), structuredClone(saved.get(nameOf(check))), { changed: false });
  const save = (check, counter) => {
    if (!counter.changed) return;
    if (counter.endsAt || counter.blockedUntil) saved.set(nameOf(check), counter);
    else saved.delete(nameOf(check));
  };
  return {
    take(checks, mode, now) {
      const counters = checks.map(load);
      const verdicts = takeFromCounters(counters, checks, mode, now);
      for (const [i, check] of checks.entries()) save(check, counters[i]);
      return verdicts;
    },
    amend: (amendments, now) =>
      amendments.map((amendment) => {
        const counter = load(amendment.check);
        const receipt = amendCounter(counter, amendment, now);
        save(amendment.check, counter);
        return receipt;
      }),
  };
}
