// What every contender's process shares.

export const settings = JSON.parse(process.argv[2]);

/** High enough that nobody is refused. */
export const LIMIT = 1_000_000_000;
/** Longer than a run, so that no counter expires in it. */
export const WINDOW_MS = 3_600_000;

/** Different for each index and in no order, and a flat string, as a socket gives it. */
export function addressOf(index) {
  const bits = Math.imul(index + 1, 0x9e3779b1);
  return [bits >>> 24, (bits >>> 16) & 255, (bits >>> 8) & 255, bits & 255].join('.');
}

export const addresses = (count) => Array.from({ length: count }, (_, index) => addressOf(index));

export function bytesHeld() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

export function perform(measure, ready = {}) {
  process.on('message', async (task) => process.send(await measure(task)));
  process.on('disconnect', () => process.exit());
  process.send(ready);
}
