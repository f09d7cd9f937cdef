import type { Lookup } from '../request/lookup.js';
import { Cohort } from '../store/deadline.js';

/** Makes attempts until one has no pending lookups. They all share one deadline; after it, a lookup is late at once. */
export async function awaitLookups<Attempt extends { readonly pending: readonly Lookup[] | undefined }>(
  first: Attempt,
  again: () => Attempt,
  timeoutMs: number,
): Promise<Attempt> {
  const deadline = new Cohort(timeoutMs);
  let late = false;
  let wake = (): void => {};
  const place = deadline.join(() => {
    late = true;
    wake();
  });
  deadline.close();
  try {
    let attempt = first;
    for (let { pending } = attempt; pending; { pending } = attempt) {
      // Waking at the first result lets the lookups that depend on it start without waiting for slower ones.
      const waitedFor = pending;
      if (late) for (const lookup of waitedFor) lookup.giveUp(timeoutMs);
      else {
        await new Promise<void>((resolve) => {
          wake = resolve;
          for (const lookup of waitedFor) lookup.done?.then(resolve);
        });
      }
      attempt = again();
    }
    return attempt;
  } finally {
    deadline.leave(place);
  }
}
