import { once } from 'node:events';
import net from 'node:net';

/** A TCP relay to a server on loopback, which can lose what passes through it. */
export async function startRelay(targetPort) {
  const links = new Set();
  const relay = {
    /** The next reply is dropped, and the connection is cut. */
    losesNextReply: false,
    /** The present connections stay open, and never carry another byte. New ones work. */
    goSilent() {
      for (const link of links) link.silent = true;
    },
    /** The present connections are cut when the client next sends. */
    dieUnnoticed() {
      for (const link of links) link.isDead = true;
    },
    async stop() {
      for (const link of links) link.cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  const server = net.createServer({ noDelay: true }, (client) => {
    const upstream = net.connect({ port: targetPort, host: '127.0.0.1', noDelay: true });
    const link = {
      silent: false,
      isDead: false,
      cut() {
        client.destroy();
        upstream.destroy();
        links.delete(link);
      },
    };
    links.add(link);
    client.on('data', (bytes) => (link.isDead ? link.cut() : link.silent || upstream.write(bytes)));
    upstream.on('data', (bytes) => {
      if (relay.losesNextReply) link.cut();
      else if (!link.silent) client.write(bytes);
      relay.losesNextReply = false;
    });
    for (const socket of [client, upstream]) socket.on('error', link.cut).on('close', link.cut);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(relay, { url: `redis://127.0.0.1:${server.address().port}` });
}
