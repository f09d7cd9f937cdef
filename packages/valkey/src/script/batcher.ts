import { nextTick } from 'node:process';
import { setImmediate } from 'node:timers';
import type { Connection } from '../connection/connection.js';
import { type Caller, rejectAll } from './caller.js';
import type { ScriptRequest } from './request.js';

/** Larger batches save little, and keep Valkey's other clients waiting. */
const BATCH_SIZE = 32;

/** Gathers the requests of one event-loop turn into script calls, and holds them while a connection is being made. */
export class Batcher {
  private queue: ScriptRequest[] = [];
  private scheduled = false;

  constructor(
    private readonly connection: Connection,
    private readonly caller: Caller,
  ) {
    connection.onChange(() => this.flush());
  }

  add(request: ScriptRequest): void {
    // A full batch goes at once, so that Valkey works on it while the next one fills.
    if (this.queue.push(request) >= BATCH_SIZE && this.connection.state === 'ready') this.flush();
    else if (!this.scheduled) this.schedule();
  }

  flush(): void {
    const { queue, connection } = this;
    if (queue.length === 0 || connection.state === 'connecting') return;
    this.queue = [];
    if (connection.state === 'down') rejectAll(queue, connection.failure);
    else if (!connection.isCluster) this.send(queue);
    else for (const requests of withEqualKeys(queue)) this.send(requests);
  }

  private schedule(): void {
    this.scheduled = true;
    // With nothing in flight there is little traffic to gather, and waiting out the turn would only add latency.
    (this.caller.isIdle ? nextTick : setImmediate)(this.onTurn);
  }

  private readonly onTurn = (): void => {
    this.scheduled = false;
    this.flush();
  };

  private send(requests: readonly ScriptRequest[]): void {
    for (let i = 0; i < requests.length; i += BATCH_SIZE) this.caller.send(requests.slice(i, i + BATCH_SIZE));
  }
}

/** On Cluster a call cannot span slots, and while a slot migrates it may not even span keys. */
function withEqualKeys(queue: readonly ScriptRequest[]): Iterable<ScriptRequest[]> {
  const groups = new Map<string, ScriptRequest[]>();
  for (const request of queue) {
    const keys = request.names.join(' ');
    const group = groups.get(keys);
    if (group) group.push(request);
    else groups.set(keys, [request]);
  }
  return groups.values();
}
