// Open-loop load: requests are sent on time whether or not earlier ones were answered. A closed loop, as wrk's, slows
// down with the server and so hides a collapse.
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 1000;

/** A request's connection is closed if its client gives up. With `isKeptOpen`, others are used again. */
function clientOf(port, isKeptOpen) {
  const idle = [];
  const open = () => {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    socket.on('data', (bytes) => socket.onStatus?.(Number(bytes.toString('latin1', 9, 12))));
    socket.on('error', () => {});
    socket.on('close', () => socket.onStatus?.(undefined));
    return socket;
  };
  return {
    /** So that the server's accepting is no part of the run. */
    async prepare(count) {
      for (let i = 0; i < count && isKeptOpen; i++) {
        idle.push(open());
        if (i % 100 === 0) await sleep(10);
      }
    },
    send(headers, done) {
      let socket = idle.pop();
      while (socket?.destroyed) socket = idle.pop();
      socket ??= open();
      const timer = setTimeout(() => socket.onStatus?.(undefined), PATIENCE_MS);
      socket.onStatus = (status) => {
        clearTimeout(timer);
        socket.onStatus = undefined;
        if (isKeptOpen && status !== undefined) idle.push(socket);
        else if (!socket.destroyed) socket.connecting ? socket.destroy() : socket.resetAndDestroy();
        done(status);
      };
      socket.write(`GET / HTTP/1.1\r\nhost: bench\r\n${headers}\r\n`);
    },
    close: () => idle.map((socket) => socket.destroy()),
  };
}

/**
 * Runs the stages one after the other. Each has `ms`, and `senders` with a `rate` a second, a `plan`, and a number of
 * `clients`. Resolves to the requests, each with its `stage`, `sender`, `status` and `tookMs`.
 */
export async function offer(port, stages, isKeptOpen) {
  const client = clientOf(port, isKeptOpen);
  const requests = [];
  let end = 0;
  for (const [stage, { ms, senders }] of stages.entries()) {
    for (const sender of senders) {
      const gap = () => (-1000 * Math.log(1 - Math.random())) / sender.rate;
      for (let at = end + gap(); at < end + ms; at += gap()) requests.push({ at, stage, sender });
    }
    end += ms;
  }
  requests.sort((one, other) => one.at - other.at);
  await client.prepare(1000);
  const startedAt = performance.now();
  for (const request of requests) {
    const earlyMs = startedAt + request.at - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
    const { name = '', plan = 'free', clients = 1 } = request.sender;
    const sentAt = performance.now();
    client.send(`x-client: ${name}${Math.floor(Math.random() * clients)}\r\nx-plan: ${plan}\r\n`, (status) =>
      Object.assign(request, { status, tookMs: performance.now() - sentAt }),
    );
  }
  await sleep(PATIENCE_MS + 50);
  client.close();
  return requests;
}

/** Requests a second that 32 clients get when each waits for its answer. */
export async function capacityOf(port, isKeptOpen) {
  const client = clientOf(port, isKeptOpen);
  const [from, to] = [performance.now() + 1000, performance.now() + 3000];
  let count = 0;
  const work = async () => {
    while (performance.now() < to) {
      const status = await new Promise((resolve) => client.send('', resolve));
      if (status === 200 && performance.now() > from && performance.now() < to) count++;
    }
  };
  await Promise.all(Array.from({ length: 32 }, work));
  client.close();
  return count / 2;
}
