import type { Deadline } from '@headgate/core/store';
import type { Channel } from '../channel.js';
import { Misdirected, Refused } from '../connection/errors.js';
import { KEYS_FOR_MOST_SHARDS, keyOfEachServer } from '../shards.js';
import { deadlineIn, performance } from '../timers.js';
import { withoutGrowth } from './out-of-memory.js';
import { Reply } from './reply.js';
import type { ScriptRequest } from './request.js';
import { Server } from './server.js';
import { SCRIPT, SCRIPT_WHEN_FULL } from './source.generated.js';
import { writeBatch } from './wire.js';

const WARM_UP_MS = 1000;
/** Only a server with memory to spare runs it. */
const EMPTY_SCRIPT = '#!lua\nreturn 1';

type Batch = readonly ScriptRequest[];

/**
 * Runs batches on Valkey. A batch is sent again only when the server has said that it did nothing, so a lost reply
 * never counts twice. It carries its deadline in server time, so a server that thaws does not count it late.
 */
export class Caller {
  private servers = new Map<string, Server>();
  private latestServer: Server | undefined = undefined;
  private onIdle: (() => void) | undefined = undefined;
  private callsInFlight = 0;

  /** `handBack` gets requests that have not run, and that the connection cannot take as they are. */
  constructor(
    private readonly connection: Channel,
    private readonly handBack: (requests: Batch) => void,
  ) {}

  get isIdle(): boolean {
    return this.callsInFlight === 0;
  }

  get hasHeard(): boolean {
    return this.latestServer !== undefined;
  }

  /** Of the server that answered last. */
  get isPrompt(): boolean {
    return this.latestServer?.isPrompt === true;
  }

  /** An estimate, in epoch ms. */
  serverNow(): number | undefined {
    return this.latestServer?.clock?.timeAt(performance.now());
  }

  /** For a new connection. Gives each server the script and learns its clock, so that the first request need not. */
  warmUp(): void {
    const { connection } = this;
    this.servers = new Map();
    if (connection.clock) this.serverAt('').readClock(connection.clock);
    // A shard that is missed is warmed up at its first use.
    for (const [address, key] of keyOfEachServer(connection, KEYS_FOR_MOST_SHARDS))
      this.askTime(this.serverAt(address), key);
  }

  /** On a sharded server, all the keys must be in one slot. */
  send(batch: Batch, withSource = false): void {
    const { connection } = this;
    if (batch.length === 0) return;
    if (connection.state !== 'ready') {
      this.handBack(batch);
      return;
    }
    const firstKey = batch[0]?.names[0] as string;
    const server = this.serverAt(connection.addressOf(firstKey));
    const { clock } = server;
    if (!clock && !connection.outlivesRequests) {
      this.askTime(server, firstKey, [batch]);
      return;
    }
    if (!clock || !(server.hasRoom || withSource || !connection.outlivesRequests)) {
      server.held.add(batch);
      if (server.keysInFlight === 0) this.askTime(server, firstKey);
      return;
    }
    const { isOutOfMemory } = server;
    // Before the time left is read, or a pause between the two would put the server's deadline after ours.
    const sentAt = performance.now();
    const { requests, deadline, remainingMs } = stillWanted(isOutOfMemory ? this.forFull(server, batch) : batch);
    if (!deadline) return;
    const keys: string[] = [];
    for (const request of requests) for (const name of request.names) keys.push(name);
    const notAfter = clock.deadlineOf(sentAt, remainingMs);
    const argument = writeBatch(requests, clock.timeAt(sentAt), notAfter, server.searchesFar(sentAt));
    this.call(server, keys, argument, withSource, deadline).then(
      (bytes) => {
        this.receive(requests, server, sentAt, bytes);
        this.callEnded(server, keys.length);
      },
      (error: Error) => {
        if (error instanceof Misdirected) this.handBack(requests);
        else if (isRefusal(error, 'NOSCRIPT') && !withSource) this.send(requests, true);
        else if (isRefusal(error, 'OOM') && !isOutOfMemory) this.sendToFull(server, requests);
        else rejectAll(requests, error);
        this.callEnded(server, keys.length);
      },
    );
  }

  /** Resolves when no call is in flight. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.onIdle = resolve;
      if (this.isIdle) resolve();
    });
  }

  /** These requests do not ask for memory again. A server at its limit may have enough for the question alone. */
  private sendToFull(server: Server, batch: Batch): void {
    server.isOutOfMemory = true;
    const hasMemoryAgain = () => Promise.resolve(false);
    this.send(batch.flatMap((request) => withoutGrowth(request, hasMemoryAgain, () => {}) ?? []));
  }

  /** Beside the batch goes the question whether the server is still full, so that neither waits for the other. */
  private forFull(server: Server, batch: Batch): Batch {
    let answer: Promise<boolean> | undefined;
    const ask = async ({ names, deadline }: ScriptRequest): Promise<boolean> => {
      try {
        await this.connection.evaluate({ source: EMPTY_SCRIPT, keys: names.slice(0, 1), args: [] }, deadline);
      } catch {
        return false;
      }
      server.isOutOfMemory = false;
      return true;
    };
    const sendAgain = (request: ScriptRequest): void => this.handBack([request]);
    return batch.flatMap((request) => withoutGrowth(request, () => (answer ??= ask(request)), sendAgain) ?? []);
  }

  /** An empty batch whose time is up. Its key only leads it to the server. `own` batches wait for this very call. */
  private askTime(server: Server, key: string, own: Batch[] = []): void {
    const sentAt = performance.now();
    const { isOutOfMemory } = server;
    this.call(server, [key], writeBatch([], 0, 0, false), true, deadlineIn(WARM_UP_MS))
      .then((bytes) => this.read(server, sentAt, bytes))
      .catch((error: Error) => {
        if (isRefusal(error, 'OOM') && !isOutOfMemory) {
          server.isOutOfMemory = true;
          this.askTime(server, key, own.splice(0));
          return;
        }
        if (server.clock) return;
        const held = [...own.splice(0), ...server.held.takeAll()].flat();
        if (error instanceof Misdirected) this.handBack(held);
        else rejectAll(held, error);
      })
      .then(() => {
        for (const batch of own) this.send(batch);
        this.callEnded(server, 1);
      });
  }

  private call(server: Server, keys: string[], argument: Uint8Array, withSource: boolean, deadline: Deadline) {
    this.callsInFlight++;
    server.keysInFlight += keys.length;
    const { source, sha } = server.isOutOfMemory ? SCRIPT_WHEN_FULL : SCRIPT;
    const call = { source, sha: withSource ? undefined : sha, keys, args: [argument], binary: true };
    return this.connection.evaluate(call, deadline) as Promise<Uint8Array>;
  }

  private callEnded(server: Server, keyCount: number): void {
    server.keysInFlight -= keyCount;
    // Without a clock, the batch that is sent is held again, and asks for it.
    for (let left = server.held.length; left > 0 && server.hasRoom; left--) this.send(server.held.takeNext());
    if (--this.callsInFlight === 0) this.onIdle?.();
  }

  private read(server: Server, sentAt: number, bytes: Uint8Array): Reply {
    const reply = new Reply(bytes);
    const receivedAt = performance.now();
    server.readClock({ serverTime: reply.serverNow, sentAt, receivedAt });
    server.held.serverAnswered(receivedAt);
    if (reply.searchedFar) server.searchedFarAt = receivedAt;
    this.latestServer = server;
    return reply;
  }

  private receive(requests: Batch, server: Server, sentAt: number, bytes: Uint8Array): void {
    try {
      const reply = this.read(server, sentAt, bytes);
      if (reply.ran) {
        for (const request of requests) reply.answer(request, sentAt);
        return;
      }
      if (requests.every(({ deadline }) => deadline.remainingMs() > 0)) server.clock?.widen(reply.serverNow, sentAt);
      this.send(requests);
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

function isRefusal(error: Error, code: string): boolean {
  return error instanceof Refused && error.reply.startsWith(code);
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
