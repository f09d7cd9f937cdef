import type { ClockReading } from '@headgate/core/internal';
import type { Deadline } from '@headgate/core/store';
import slotOf from 'cluster-key-slot';
import type { Channel } from '../channel.js';
import { type Address, type Client, ConnectionLost, type Driver, type ScriptCall } from '../driver.js';
import { Countdown, clearTimeout, performance, setTimeout } from '../timers.js';
import { CLUSTER_REFUSAL, CURED_BY_RECONNECTING, Misdirected, notConnected, Refused } from './errors.js';
import { type Greeting, greet } from './greeting.js';
import { SilenceWatch } from './silence.js';

const RETRY_MS = 200;
/** For the socket to open, as much again to log in, and so on. */
const STEP_TIMEOUT_MS = 1500;
/** How long a client that has been replaced stays open for the replies that it is owed. */
const DRAIN_MS = 1000;

/** Keeps a client connected to the primary, or to a whole Cluster, by replacing it whenever it fails. */
export class Connection implements Channel {
  readonly outlivesRequests = true;
  state: Channel['state'] = 'connecting';
  isSharded = false;
  clock: ClockReading | undefined;
  private client: Client | undefined;
  private readonly draining = new Set<Client>();
  private watches = new Map<string, SilenceWatch>();
  private readonly listeners = new Set<() => void>();
  private readonly countdown = new Countdown();
  /** Of the Cluster that a single address turned out to belong to. */
  private clusterNodes: readonly Address[] | undefined;
  private viaClusterNodes = false;
  private lastError: Error | undefined;
  private attemptedAt = 0;
  private closed = false;

  constructor(
    private readonly driver: Driver,
    readonly keyStart: string,
  ) {
    this.connect();
  }

  get keyPrefix(): string {
    return this.driver.keyPrefix;
  }

  get failure(): Error {
    return this.closed ? new Error('the connection to Valkey has been closed') : notConnected(this.lastError);
  }

  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  whenReady(timeoutMs: number): Promise<void> {
    if (this.state !== 'connecting') return this.state === 'ready' ? Promise.resolve() : Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        clearTimeout(timer);
        unsubscribe();
        if (this.state === 'ready') resolve();
        else reject(this.failure);
      };
      const timer = setTimeout(finish, timeoutMs);
      const unsubscribe = this.onChange(finish);
    });
  }

  addressOf(name: string): string {
    return this.client?.isCluster ? this.client.addressOf(slotOf(this.keyPrefix + name)) : '';
  }

  /** A failure is explained, and mended for the next call. So is silence past the deadline. */
  evaluate(call: ScriptCall, deadline: Deadline): Promise<unknown> {
    const { client, isSharded } = this;
    if (!client || this.state !== 'ready') return Promise.reject(this.failure);
    const address = this.addressOf(call.keys[0] as string);
    const watch = this.watches.get(address) ?? this.watch(client, address);
    watch.callBegan(deadline);
    return client.evaluate(call).then(
      (reply) => {
        watch.callEnded(deadline);
        return reply;
      },
      async (error: Error) => {
        watch.callEnded(deadline);
        if (!client.isCluster && CLUSTER_REFUSAL.test(error.message))
          await this.followCluster(client, isSharded, error);
        if (CURED_BY_RECONNECTING.test(error.message)) this.drop(client, address, error);
        if (!(error instanceof ConnectionLost)) throw new Refused(error.message);
        throw error.cause && !this.closed ? notConnected(error) : this.failure;
      },
    );
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.countdown.stop();
    for (const client of [this.client, ...this.draining]) client?.close();
    this.client = undefined;
    this.become('down');
  }

  private connect(): void {
    this.state = 'connecting';
    this.attemptedAt = performance.now();
    this.watches = new Map();
    try {
      this.attempt();
    } catch (error) {
      this.retryLater(error as Error);
    }
  }

  private attempt(): void {
    const awaitStep = (timeoutMs = STEP_TIMEOUT_MS): void => {
      if (client !== this.client || this.state !== 'connecting') return;
      this.countdown.start(timeoutMs, () => this.fail(client, new Error('the attempt to connect timed out')));
    };
    const client = this.driver.connect(
      { onStep: awaitStep, onMoved: () => this.replace(client), onEnd: (cause) => this.onEnd(client, cause) },
      this.viaClusterNodes ? this.clusterNodes : undefined,
    );
    this.client = client;
    awaitStep();
    client.ready
      .then(() => {
        awaitStep();
        return greet(client, this.keyStart);
      })
      .then(
        (greeting) => this.onGreeting(client, greeting),
        (error: Error) => this.fail(client, error),
      );
  }

  private onGreeting(client: Client, { isSharded, clusterNodes, clock }: Greeting): void {
    if (client !== this.client) return;
    if (clusterNodes) {
      this.joinCluster(client, clusterNodes);
      return;
    }
    if (!client.isCluster) this.clusterNodes = undefined;
    this.countdown.stop();
    this.isSharded = isSharded;
    this.clock = clock;
    this.lastError = undefined;
    this.become('ready');
  }

  private onEnd(client: Client, cause: Error | undefined): void {
    if (client !== this.client) return;
    if (this.state !== 'ready' || performance.now() - this.attemptedAt < RETRY_MS) {
      this.fail(client, cause);
      return;
    }
    // A connection that has lasted, and was perhaps dropped for being idle, is made again before a request has to fail.
    this.lastError = cause;
    client.close();
    this.connect();
  }

  private fail(client: Client, reason: Error | undefined): void {
    if (client !== this.client) return;
    client.close();
    this.retryLater(reason);
  }

  private retryLater(reason: Error | undefined): void {
    // Either may be the one that is gone: the given address, or the nodes that it named.
    if (this.state === 'connecting') this.viaClusterNodes = !this.viaClusterNodes;
    this.client = undefined;
    this.lastError = reason;
    this.countdown.start(RETRY_MS, () => this.connect());
    this.become('down');
  }

  /** Moves to a new client, and loses none of the old one's calls. */
  private replace(client: Client): void {
    if (client !== this.client) return;
    this.draining.add(client);
    new Countdown().start(DRAIN_MS, () => {
      this.draining.delete(client);
      client.close();
    });
    this.connect();
  }

  /** Gives up the socket to one server. */
  private drop(client: Client, address: string, reason: Error): void {
    if (client === this.client) this.lastError = reason;
    if (address === '') this.fail(client, reason);
    else client.close(address);
  }

  private watch(client: Client, address: string): SilenceWatch {
    // Calls that outlive their node's socket were redirected, to a node that we cannot name.
    const watch = new SilenceWatch((again) =>
      this.drop(client, again ? '' : address, new Error('Valkey has stopped answering')),
    );
    this.watches.set(address, watch);
    return watch;
  }

  /** For a server that had all our slots when we greeted it. Throws `Misdirected` if the call can now do better. */
  private async followCluster(client: Client, wasSharded: boolean, { message }: Error): Promise<void> {
    if (message.startsWith('CROSSSLOT')) {
      if (wasSharded) return;
      this.isSharded = true;
    } else if (client === this.client) {
      const nodes = await client.clusterNodes().catch((error: Error) => {
        throw new Refused(`${message}, and the Cluster's nodes cannot be listed: ${error.message}`);
      });
      this.joinCluster(client, nodes);
    }
    throw new Misdirected(`Valkey answered: ${message}`);
  }

  private joinCluster(client: Client, nodes: readonly Address[]): void {
    this.clusterNodes = nodes;
    this.viaClusterNodes = true;
    this.replace(client);
  }

  private become(state: 'ready' | 'down'): void {
    this.state = state;
    for (const listener of [...this.listeners]) listener();
  }
}
