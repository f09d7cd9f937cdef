import { once } from 'node:events';
import net from 'node:net';

/** A server on loopback as if it were a round trip of `ms` away. Connecting takes one too. */
export async function startDistant(url, ms) {
  const target = new URL(url);
  const sockets = [];
  const server = net.createServer({ noDelay: true }, (client) => {
    const upstream = net.connect({ port: Number(target.port), host: '127.0.0.1', noDelay: true });
    let sent = new Promise((resolve) => setTimeout(resolve, ms));
    client.on('data', (bytes) => {
      sent = sent.then(() => void setTimeout(() => upstream.write(bytes), ms / 2));
    });
    upstream.on('data', (bytes) => setTimeout(() => client.write(bytes), ms / 2));
    client.on('close', () => sent.then(() => setTimeout(() => upstream.end(), ms / 2)));
    for (const socket of [client, upstream]) sockets.push(socket.on('error', () => {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: url.replace(`:${target.port}`, `:${server.address().port}`),
    stop() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
