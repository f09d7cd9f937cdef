import { expect } from 'vitest';

/** Polls often, and long enough for a loaded machine. */
export const eventually = (read) => expect.poll(read, { interval: 3, timeout: 20_000 });
