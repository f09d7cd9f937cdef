import { fork } from 'node:child_process';
import { once } from 'node:events';

/** Processes with a limiter each, on one store. `options` are the limiter's, whose rules may count by `header.client`. */
export async function startFleet({ processes, kind, source, options }) {
  const members = [];
  const reply = async (member) => (await once(member, 'message'))[0];
  for (let i = 1; i <= processes; i++) {
    const settings = JSON.stringify({ kind, source, options, seed: i * 7919 });
    members.push(fork(new URL('fleet-member.mjs', import.meta.url), [settings], { execArgv: [] }));
    await reply(members.at(-1));
  }
  return {
    members,
    /** Each stream is `{ perSecond, client }` for the whole fleet, and gets a summary. */
    async run(streams, forMs) {
      const shares = streams.map((it) => ({ ...it, perSecond: it.perSecond / processes }));
      for (const member of members) member.send({ streams: shares, forMs });
      const replies = await Promise.all(members.map(reply));
      const summaries = streams.map((_, i) => {
        const answers = replies.flatMap((it) => it.answers[i]);
        const times = answers.map(({ ms }) => ms).sort((a, b) => a - b);
        const passed = answers.filter(({ allowed }) => allowed).length;
        return { sent: answers.length, passed, medianMs: times[times.length >> 1], longestMs: times.at(-1) };
      });
      return { streams: summaries, failures: replies.flatMap((it) => it.failures) };
    },
    stop() {
      for (const member of members) member.kill('SIGKILL');
    },
  };
}
