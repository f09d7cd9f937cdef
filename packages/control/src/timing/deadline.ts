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
