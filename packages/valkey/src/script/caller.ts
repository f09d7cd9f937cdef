import { performance } from 'node:perf_hooks';
import type { Deadline } from '@headgate/core/store';
import type { Connection } from '../connection/connection.js';
import { deadlineIn, type ScriptRequest } from './request.js';
import { Server } from './server.js';
import { SCRIPT, SCRIPT_SHA } from './source.generated.js';
import { Reply, writeBatch } from './wire.js';

const WARM_UP_MS = 1000;

/**
 * Runs batches on Valkey. A batch is sent again only when the server has said that it did nothing, so a lost reply
 * never counts twice. It carries its deadline in server time, so a server that thaws does not count it late.
 */
export class Caller {
  private readonly servers = new Map<string, Server>();
  private latestServer: Server | undefined = undefined;
  private onIdle: (() => void) | undefined = undefined;
  private callsInFlight = 0;

  constructor(private readonly connection: Connection) {}

  get isIdle(): boolean {
    return this.callsInFlight === 0;
  }

  /** An estimate, in epoch ms. */
  serverNow(): number | undefined {
    return this.latestServer?.timeAt(performance.now());
  }

  /** Loads the script and learns the server's clock, so that the first request need not. */
  warmUp(): void {
    this.call([], true);
  }

  /** All the keys must be in one slot. */
  send(requests: readonly ScriptRequest[]): void {
    this.call(requests, false);
  }

  /** Resolves when no call is in flight. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.onIdle = resolve;
      if (this.isIdle) resolve();
    });
  }

  private call(batch: readonly ScriptRequest[], withSource: boolean): void {
    const { connection } = this;
    const address = connection.addressOf(batch[0]?.names[0]);
    const server = this.serverAt(address);
    const sentAt = performance.now();
    if (server.hasGoneSilent(sentAt)) connection.reconnect(address, new Error('Valkey has stopped answering'));
    if (!server.hasRoom && !withSource) {
      server.held.push(batch);
      return;
    }
    const { requests, deadline = deadlineIn(WARM_UP_MS), remainingMs } = stillWanted(batch);
    if (requests.length === 0 && batch.length > 0) return;
    const names: string[] = [];
    for (const request of requests) for (const name of request.names) names.push(name);

    // While the server's clock is unknown, this asks for it: the batch is outside its time.
    const serverNow = server.timeAt(sentAt) ?? 0;
    const argument = writeBatch(requests, serverNow, Math.floor(serverNow + remainingMs));
    const command = withSource ? 'eval' : 'evalsha';
    this.callsInFlight++;
    server.callBegan(deadline, names.length);
    connection.client.callBuffer(command, [withSource ? SCRIPT : SCRIPT_SHA, names.length, ...names, argument]).then(
      (bytes) => {
        server.callEnded(deadline, names.length);
        this.receive(requests, server, sentAt, bytes as Buffer);
        this.sendHeld(server);
        if (--this.callsInFlight === 0) this.onIdle?.();
      },
      (error: Error) => {
        server.callEnded(deadline, names.length);
        connection.mend(address, error);
        if (error.message.startsWith('NOSCRIPT') && !withSource) this.call(requests, true);
        else rejectAll(requests, connection.explain(error));
        this.sendHeld(server);
        if (--this.callsInFlight === 0) this.onIdle?.();
      },
    );
  }

  private sendHeld(server: Server): void {
    while (server.held.length > 0 && server.hasRoom) this.send(server.held.shift() as ScriptRequest[]);
  }

  private receive(requests: readonly ScriptRequest[], server: Server, sentAt: number, bytes: Buffer): void {
    try {
      const reply = new Reply(bytes);
      server.sawTime(reply.serverNow, sentAt, performance.now());
      this.latestServer = server;
      if (reply.ran) for (const request of requests) reply.answer(request, sentAt);
      else if (requests.length > 0) this.call(requests, false);
    } catch (cause) {
      rejectAll(requests, new Error('the reply from Valkey cannot be read', { cause }));
    }
  }

  private serverAt(address: string): Server {
    let server = this.servers.get(address);
    if (!server) {
      server = new Server();
      this.servers.set(address, server);
    }
    return server;
  }
}

export function rejectAll(requests: readonly ScriptRequest[], error: Error): void {
  for (const request of requests) request.reject(error);
}

interface Wanted {
  readonly requests: ScriptRequest[];
  deadline: Deadline | undefined;
  remainingMs: number;
}

/** The requests whose time is not up, with the nearest of their deadlines. The others are rejected. */
function stillWanted(batch: readonly ScriptRequest[]): Wanted {
  const wanted: Wanted = { requests: [], deadline: undefined, remainingMs: Number.POSITIVE_INFINITY };
  let deadline: Deadline | undefined;
  let remainingMs = 0;
  for (const request of batch) {
    if (request.deadline !== deadline) {
      deadline = request.deadline;
      remainingMs = deadline.remainingMs();
    }
    if (remainingMs <= 0) {
      request.reject(new Error('Valkey did not answer in time'));
      continue;
    }
    wanted.requests.push(request);
    if (remainingMs > wanted.remainingMs) continue;
    wanted.deadline = deadline;
    wanted.remainingMs = remainingMs;
  }
  return wanted;
}
