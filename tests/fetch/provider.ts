import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A server on loopback. `answer` gets the response and the call, and `calls` has those so far. */
export async function provider(answer) {
  const calls = [];
  const server = http.createServer(async (req, res) => {
    const call = { url: req.url, body: await text(req), res, isOpen: true };
    res.on('close', () => {
      call.isOpen = false;
    });
    answer(res, call, calls.push(call));
  });
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, calls };
}
