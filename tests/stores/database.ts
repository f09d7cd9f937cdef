/** Rows of bytes with a lock each, for stores to be built on. */
export class Database {
  rows = new Map();
  clock = () => Date.now();
  /** By name, the promise that the last in line for the lock will fulfil. */
  #queues = new Map();

  /** Resolves to the function that frees the lock. */
  async acquire(name) {
    const before = this.#queues.get(name);
    let free = () => {};
    const freed = new Promise((resolve) => (free = resolve));
    this.#queues.set(name, freed);
    await before;
    return () => {
      if (this.#queues.get(name) === freed) this.#queues.delete(name);
      free();
    };
  }

  read(names) {
    const now = this.clock();
    const live = (row) => (row?.expiresAt > now ? row.bytes : undefined);
    return { now, values: names.map((name) => live(this.rows.get(name))) };
  }

  write(changes) {
    for (const { name, bytes, expiresAt } of changes) {
      if (bytes) this.rows.set(name, { bytes, expiresAt });
      else this.rows.delete(name);
    }
  }

  syncBackend() {
    let isLocked = false;
    const end = (changes = []) => {
      if (!isLocked) throw new Error('no transaction is open');
      isLocked = false;
      this.write(changes);
    };
    return {
      lock: (names) => {
        if (isLocked) throw new Error('the database is locked');
        isLocked = true;
        return { ...this.read(names), commit: end, rollback: end };
      },
    };
  }
}
