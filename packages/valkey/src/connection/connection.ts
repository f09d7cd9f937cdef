import { performance } from 'node:perf_hooks';
import { clearTimeout, setTimeout } from 'node:timers';
import { inBackground } from '@headgate/core/internal';
import slotOf from 'cluster-key-slot';
import type { Cluster, Redis } from 'ioredis';
import type { Source } from '../options.js';
import { ownClient } from './own-client.js';

const RETRY_MS = 200;
/** For the socket to open, and as much again for the handshake. */
const STEP_TIMEOUT_MS = 1500;
/** That time is counted in ticks, so a stalled event loop uses up only one of them. */
const TICK_MS = 250;
/** A new connection may reach the new primary, or get in with a password that has been put right. */
const CURED_BY_RECONNECTING = /^(READONLY|MASTERDOWN|NOAUTH)\b/;
const CONNECTION_LOST = /Connection is closed|Stream isn't writeable|max retries|ECONNRESET|EPIPE/;
const LOGIN_REFUSED = /^(WRONGPASS|NOAUTH)\b/;

/** A connection of our own that mends itself, never resends, and does not keep the process alive. */
export class Connection {
  readonly client: Redis | Cluster;
  readonly isCluster: boolean;
  private readonly keyPrefix: string;
  private readonly listeners = new Set<() => void>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private lastError: Error | undefined;
  /** Of this attempt. iovalkey goes on after it, and the socket errors that follow would hide the cause. */
  private loginError: Error | undefined;
  private attemptedAt = 0;
  private closed = false;

  constructor(source: Source) {
    const client = ownClient(source);
    this.client = client;
    this.isCluster = client.isCluster;
    this.keyPrefix = String(client.options.keyPrefix ?? '');
    client.on('error', (error: Error) => this.noteError(error));
    client.on('ready', () => this.onReady());
    client.on('end', () => this.onEnd());
    if (this.isCluster) {
      client.on('+node', (node: Redis) => node.on('connect', () => node.stream?.unref?.()));
      client.on('node error', (error: Error) => this.noteError(error));
    } else {
      client.on('connect', () => this.onSocketOpen());
    }
    this.connect();
  }

  get state(): 'ready' | 'connecting' | 'down' {
    const { status } = this.client;
    if (this.closed) return 'down';
    if (status === 'ready') return 'ready';
    return status === 'connecting' || status === 'connect' ? 'connecting' : 'down';
  }

  /** Why the state is `down`. */
  get failure(): Error {
    if (this.closed) return new Error('the connection to Valkey has been closed');
    return new Error(`not connected to Valkey (${describe(this.loginError ?? this.lastError)})`);
  }

  /** A new error, since ioredis's hold the command's arguments and often say only that the connection closed. */
  explain(error: Error): Error {
    return CONNECTION_LOST.test(error.message) ? this.failure : new Error(`Valkey answered: ${error.message}`);
  }

  /** Calls back when the state has become `ready` or `down`. */
  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Waits for an attempt that is under way. Rejects at once between attempts. */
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

  slotOf(name: string): number {
    return slotOf(this.keyPrefix + name);
  }

  /** The Cluster node that holds a key, as far as we know. Empty for a single server. */
  addressOf(name: string | undefined): string {
    if (!this.isCluster || name === undefined) return '';
    return (this.client as Cluster).slots[this.slotOf(name)]?.[0] ?? '';
  }

  /** Does what may let the next command succeed, after one has failed with this error. */
  mend(address: string, error: Error): void {
    if (CURED_BY_RECONNECTING.test(error.message)) this.reconnect(address, error);
    // iovalkey would go on asking the dead node, and never hear of its successor.
    const mayHaveFailedOver = this.isCluster && this.state === 'ready' && CONNECTION_LOST.test(error.message);
    if (mayHaveFailedOver) (this.client as Cluster).refreshSlotsCache();
  }

  reconnect(address: string, reason: Error): void {
    this.lastError = reason;
    for (const node of this.nodes()) {
      if (!this.isCluster || `${node.options.host}:${node.options.port}` === address) node.stream?.destroy();
    }
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    clearTimeout(this.timer);
    const nodes = this.nodes();
    if (this.client.status !== 'end') this.client.disconnect();
    // `disconnect` waits for the server to close its side, which a frozen one never does.
    for (const node of nodes) node.stream?.destroy();
    this.notify();
  }

  private nodes(): Redis[] {
    return this.isCluster ? (this.client as Cluster).nodes() : [this.client as Redis];
  }

  private connect(): void {
    this.attemptedAt = performance.now();
    this.loginError = undefined;
    // A failure also arrives as an `error` and an `end` event.
    this.client.connect().catch(() => {});
    // A Cluster times its own attempts.
    if (!this.isCluster) this.awaitStep();
  }

  private onSocketOpen(): void {
    (this.client as Redis).stream?.unref?.();
    if (this.state === 'connecting') this.awaitStep();
  }

  private awaitStep(leftMs = STEP_TIMEOUT_MS): void {
    this.after(TICK_MS, () => {
      if (this.state !== 'connecting') return;
      if (leftMs > TICK_MS) return this.awaitStep(leftMs - TICK_MS);
      this.reconnect('', new Error('the attempt to connect timed out'));
      // With Sentinel there may have been no socket yet.
      this.awaitStep();
    });
  }

  private onReady(): void {
    this.lastError = undefined;
    this.notify();
  }

  private onEnd(): void {
    if (this.closed || this.client.status !== 'end') return;
    // A connection that has lasted, and was perhaps dropped for being idle, is made again before a request has to fail.
    if (performance.now() - this.attemptedAt > RETRY_MS && this.lastError === undefined) this.connect();
    else this.after(RETRY_MS, () => this.connect());
    this.notify();
  }

  private noteError(error: Error): void {
    this.lastError = (error as { lastNodeError?: Error }).lastNodeError ?? error;
    if (!this.isCluster && LOGIN_REFUSED.test(error.message)) this.loginError = error;
  }

  private after(ms: number, callback: () => void): void {
    clearTimeout(this.timer);
    this.timer = inBackground(setTimeout(callback, ms));
  }

  private notify(): void {
    for (const listener of [...this.listeners]) listener();
  }
}

function describe(error: Error | undefined): string {
  if (!error) return 'the connection was lost, or is not made yet';
  // Node reports a refusal on several addresses as an AggregateError without a message.
  return error.message || String((error as { code?: unknown }).code);
}
