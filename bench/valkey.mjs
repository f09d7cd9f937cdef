import { startValkey } from '../tests/support/valkey-server.mjs';
import { each, enter, race } from './race.mjs';
import { percent, table, times, whole } from './report.mjs';

const PEERS = ['rate-limit-redis', 'rate-limiter-flexible'];
const LIBRARIES = ['Headgate', ...PEERS];
const WARM_UPS = 6;
const server = await startValkey();
const { url } = server;

async function once(kind, settings) {
  const contender = await enter('valkey.mjs', { url, inFlight: 128, ...settings });
  return contender.ask({ kind }).finally(contender.leave);
}

try {
  for (const [title, settings, others = []] of [
    ['128 in flight, one rule', { inFlight: 128 }],
    ['128 in flight, three rules', { inFlight: 128, rules: 3 }],
    ['one at a time', { inFlight: 1 }, ['PING']],
  ]) {
    const results = await race(
      'valkey.mjs',
      each([...LIBRARIES, ...others], { url, ...settings }),
      undefined,
      WARM_UPS,
    );
    const [fastestPeer] = PEERS.toSorted((a, b) => results[b].perSecond - results[a].perSecond);
    table(
      `On Valkey, ${title}`,
      ['', 'Decisions a second', 'Against the fastest peer', 'p99', "Valkey's CPU per decision"],
      Object.entries(results).map(([name, { perSecond, p99Ms, serverMicroseconds }]) => [
        name,
        whole(perSecond),
        times(results[name].against(fastestPeer, 'perSecond')),
        `${p99Ms.toFixed(2)} ms`,
        `${serverMicroseconds.toFixed(1)} µs`,
      ]),
    );
  }

  const sizes = [];
  for (const library of LIBRARIES) {
    sizes.push([library, whole((await once('size', { library, clients: 100_000 })).bytesPerCounter)]);
  }
  table("Valkey's memory, at 100,000 clients", ['', 'Bytes per counter'], sizes);

  const floods = [];
  for (const inFlight of [1, 128]) {
    const { share } = await once('flood', { library: 'Headgate', clients: 1, limit: 100, inFlight });
    floods.push([`${inFlight} in flight`, percent(share, 3)]);
  }
  table('One refused client flooding', ['', 'Requests that reach Valkey'], floods);
} finally {
  await server.stop();
}
