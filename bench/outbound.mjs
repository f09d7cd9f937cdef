import { once } from 'node:events';
import { createServer } from 'node:http';
import { each, race } from './race.mjs';
import { table, times, whole } from './report.mjs';

const BODIES = { '100 bytes': 100, '8 MB': 8_000_000 };

const turns = [];
for (const [title, settings] of Object.entries({
  'One rule, by its id': { rules: 1 },
  'Calls, tokens and streams, by the request': { rules: 3 },
})) {
  for (const callers of [1, 10_000]) {
    const { headgate, flexible } = await race('outbound.mjs', each(['headgate', 'flexible'], { ...settings, callers }));
    const ratio = times(flexible.against('headgate', 'ns'));
    turns.push([title, whole(callers), `${whole(headgate.ns)} ns (${ratio})`, `${whole(flexible.ns)} ns`]);
  }
}
table('Waiting for a turn', ['', 'Callers at once', '`wait`', "rate-limiter-flexible's queue"], turns);

const large = Buffer.alloc(Math.max(...Object.values(BODIES)));
const server = createServer((req, res) => res.end(large.subarray(0, Number(req.url.slice(1)))));
await once(server.listen(0, '127.0.0.1'), 'listening');
const calls = [];
for (const [title, bytes] of Object.entries(BODIES)) {
  const url = `http://127.0.0.1:${server.address().port}/${bytes}`;
  const settings = { rules: 3, callers: 8, url, count: bytes > 1e6 ? 16 : 800 };
  const { headgate, bare } = await race('outbound.mjs', each(['headgate', 'bare'], settings));
  const ratio = times(bare.against('headgate', 'ns'));
  calls.push([title, `${whole(headgate.ns / 1000)} µs (${ratio})`, `${whole(bare.ns / 1000)} µs`]);
}
server.close().closeAllConnections();
table('Calls over loopback, under those three rules', ['Body', '`pacedFetch`', '`fetch`'], calls);
