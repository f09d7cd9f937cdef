import { fork } from 'node:child_process';

/** Each heat has fresh processes, since the compiler's choices differ from one process to the next. */
export const HEATS = Number(process.env.HEATS ?? 3);
export const ROUNDS = Number(process.env.ROUNDS ?? 11);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Starts a contender in a process of its own, so that no other's garbage or compiled code affects it. */
export async function enter(file, settings) {
  const child = fork(new URL(`contenders/${file}`, import.meta.url), [JSON.stringify(settings)], {
    execArgv: ['--expose-gc', '--max-old-space-size=3072'],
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

/** Starts `settings.processes` of a contender, which share what they count in. Their rates are added up. */
async function enterTeam(file, settings) {
  const team = crypto.randomUUID().slice(0, 8);
  const members = [];
  for (let member = 0; member < settings.processes; member++) {
    members.push(await enter(file, { ...settings, team, member }));
  }
  return {
    async ask(task) {
      const samples = await Promise.all(members.map((member) => member.ask(task)));
      return { perSecond: samples.reduce((sum, { perSecond }) => sum + perSecond, 0) };
    },
    leave: () => members.map((member) => member.leave()),
  };
}

/**
 * Measures the contenders in turn, in many short rounds, so that a busy moment hits them alike. Gives, by contender,
 * the median of each figure that `measure` returns. `against(name, figure)` is the median of the rounds' ratios.
 */
export async function race(file, settingsByName, options = {}) {
  const { measure = (contender) => contender.ask(), warmUps = 3, heats = HEATS, rounds = ROUNDS } = options;
  const names = Object.keys(settingsByName);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let heat = 0; heat < heats; heat++) {
    const contenders = [];
    try {
      for (const [name, settings] of Object.entries(settingsByName)) {
        contenders.push({ name, ...(await (settings.processes > 1 ? enterTeam : enter)(file, settings)) });
      }
      for (let round = -warmUps; round < rounds; round++) {
        for (const contender of round % 2 ? contenders.toReversed() : contenders) {
          const sample = await measure(contender);
          if (round >= 0) samples[contender.name].push(sample);
        }
      }
    } finally {
      for (const contender of contenders) contender.leave();
    }
  }
  const summary = (own) => ({
    ...Object.fromEntries(Object.keys(own[0]).map((figure) => [figure, median(own.map((it) => it[figure]))])),
    against: (other, figure) => median(own.map((it, round) => it[figure] / samples[other][round][figure])),
  });
  return Object.fromEntries(names.map((name) => [name, summary(samples[name])]));
}

/** Settings for each named library. */
export const each = (libraries, settings) =>
  Object.fromEntries(libraries.map((library) => [library, { library, ...settings }]));
