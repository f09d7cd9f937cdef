import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';

export const createServer = ({ http2: isHttp2 }, listener) => (isHttp2 ? http2 : http).createServer(listener);

export const placeOf = ({ socketPath }) => (socketPath ? { path: socketPath } : { port: 0, host: '127.0.0.1' });

export async function listen(app, server) {
  await once(server.listen(placeOf(app)), 'listening');
  return running(server, () => new Promise((resolve) => server.close(resolve)));
}

export function running(server, close) {
  return {
    port: server.address().port,
    close() {
      server.closeAllConnections?.();
      return close();
    },
  };
}
