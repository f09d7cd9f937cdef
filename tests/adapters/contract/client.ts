import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { text } from 'node:stream/consumers';

/**
 * A request, on a connection of its own unless there is an `agent`. `head` resolves with the response's start, and
 * `leave` closes the connection.
 */
export function begin({ port, socketPath, agent = false }, target, headers = {}) {
  const [path, method = 'GET'] = target.split(' ').reverse();
  const request = http.request({ host: '127.0.0.1', port, socketPath, method, path, headers, agent }).end();
  const head = once(request, 'response').then(([response]) => response);
  const done = head.then(async (it) => ({ status: it.statusCode, headers: it.headers, body: await text(it) }));
  // A test that leaves has no use for the error.
  done.catch(() => {});
  request.on('error', () => {});
  return { head, done, leave: () => request.destroy() };
}

export async function connect(port) {
  const socket = net.connect(port, '127.0.0.1').on('error', () => {});
  await once(socket, 'connect');
  return socket;
}

/** Sends a request line as it is, which `http.request` would refuse or mend. Resolves to the status, or 0 for none. */
export async function sendRaw(port, line, host = 'example.test', tag = '') {
  const socket = await connect(port);
  const headers = `Host: ${host}\r\nX-Tag: ${tag}\r\nContent-Length: 0\r\nConnection: close`;
  socket.write(`${line} HTTP/1.1\r\n${headers}\r\n\r\n`, 'latin1');
  const start = await new Promise((resolve) => socket.once('data', resolve).once('close', () => resolve('')));
  socket.destroy();
  return Number(String(start).split(' ')[1] ?? 0);
}
