import { setImmediate as nextTurn } from 'node:timers/promises';

/** Blocks the event loop without using the processor. */
export const stall = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** Asks once in each of `count` turns of the event loop, and makes every turn last `turnMs` until all are answered. */
export async function askWhileBusy(ask, count, turnMs = 150) {
  const answers = [];
  let waiting = 0;
  while (answers.length < count || waiting > 0) {
    if (answers.length < count) {
      waiting++;
      answers.push(ask(answers.length).finally(() => waiting--));
    }
    stall(turnMs);
    await nextTurn();
  }
  return Promise.all(answers);
}

export const allowedOf = (decisions) => decisions.filter(({ allowed }) => allowed).length;
