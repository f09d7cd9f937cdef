import { fork } from 'node:child_process';

export const ROUNDS = Number(process.env.ROUNDS ?? 7);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Starts a contender in a process of its own, so that no other's garbage or compiled code affects it. */
export async function enter(file, settings) {
  const child = fork(new URL(`contenders/${file}`, import.meta.url), [JSON.stringify(settings)], {
    execArgv: ['--expose-gc'],
    env: { ...process.env, NODE_ENV: 'production' },
  });
  const reply = () =>
    new Promise((resolve, reject) => {
      const onExit = () => reject(new Error(`${file} ${JSON.stringify(settings)} has exited`));
      child.once('exit', onExit).once('message', (message) => {
        child.off('exit', onExit);
        resolve(message);
      });
    });
  return {
    ready: await reply(),
    ask(task = {}) {
      child.send(task);
      return reply();
    },
    leave: () => child.kill(),
  };
}

/**
 * Measures the contenders in turn, round after round, so that a busy moment hits them alike. The first round only
 * warms up. Gives the median of each figure that `measure` returns, by contender.
 */
export async function race(file, settingsByName, measure = (contender) => contender.ask()) {
  const contenders = [];
  try {
    for (const [name, settings] of Object.entries(settingsByName)) {
      contenders.push({ name, samples: [], ...(await enter(file, settings)) });
    }
    for (let round = 0; round <= ROUNDS; round++) {
      for (const contender of round % 2 ? contenders.toReversed() : contenders) {
        const sample = await measure(contender);
        if (round > 0) contender.samples.push(sample);
      }
    }
  } finally {
    for (const contender of contenders) contender.leave();
  }
  const medians = (samples) =>
    Object.fromEntries(Object.keys(samples[0]).map((it) => [it, median(samples.map((sample) => sample[it]))]));
  return Object.fromEntries(contenders.map(({ name, samples }) => [name, medians(samples)]));
}

/** Settings for each named library. */
export const each = (libraries, settings) =>
  Object.fromEntries(libraries.map((library) => [library, { library, ...settings }]));
