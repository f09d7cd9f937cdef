/** The work's result, or the error of `late` after `ms`. */
export function withDeadline<T>(ms: number, work: T | PromiseLike<T>, late: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    // One more turn, so that after a stalled event loop a reply that has already arrived still wins.
    const timer = setTimeout(() => setTimeout(() => reject(late()), 0), ms);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** Each call resolves with a run of the work that began after it. Runs never overlap. The work must not reject. */
export function oneAtATime<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let queued: Promise<T> | undefined;
  return () => {
    queued ??= running.then(() => {
      queued = undefined;
      const run = work();
      running = run;
      return run;
    });
    return queued;
  };
}
