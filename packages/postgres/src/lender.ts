import type { Pool, PoolClient } from 'pg';
import loadPool from './load-pool.cjs';
import type { Source } from './options.js';
import { Session } from './session.js';

const OWN_POOL = {
  max: 3,
  // Connecting again after a quiet spell would come out of a request's deadline.
  idleTimeoutMillis: 0,
  allowExitOnIdle: true,
  keepAlive: true,
  keepAliveInitialDelayMillis: 30_000,
  fallback_application_name: 'headgate',
};

/** How long one request to the pool may go unanswered before a second is made. It doubles for each further one. */
const PATIENCE_MS = 1000;

/** How long the store's own pool may take to connect. */
const CONNECT_MS = 5000;

interface Borrower {
  resolve(client: PoolClient): void;
  reject(error: unknown): void;
}

/** An idle connection that breaks is dropped by its pool, which then ends the process unless somebody listens. */
function ignoreIdleError(): void {}

/**
 * Lends a pool's connections. A request to a pool cannot be withdrawn, so a borrower who gives up leaves it to the
 * next: an exhausted pool grows no queue, and a connection that is slow in coming is not wasted.
 */
export class Lender {
  private readonly pool: Pool;
  private readonly ownsPool: boolean;
  private readonly borrowers = new Set<Borrower>();
  private isClosed = false;
  private loans = 0;
  private requests = 0;
  private requestedAt = 0;
  /** When the pending requests to the store's own pool are given up. */
  private giveUpAt: number | undefined;

  constructor(source: Source) {
    this.ownsPool = 'url' in source;
    this.pool =
      'url' in source
        ? new (loadPool() as typeof Pool)({ ...OWN_POOL, connectionString: source.url })
        : (source.pool as Pool);
    if (!this.pool.listeners('error').includes(ignoreIdleError)) this.pool.on('error', ignoreIdleError);
  }

  /** Has a connection ready for the first borrower. */
  warmUp(): void {
    if (this.pool.totalCount === 0) this.request();
  }

  mustConnect(): boolean {
    const { idleCount, totalCount, options } = this.pool;
    return idleCount <= this.borrowers.size && totalCount < options.max;
  }

  /** The session's connection is closed if `abandoned` aborts before it is released. */
  borrow(abandoned: AbortSignal): Promise<Session> {
    return new Promise((resolve, reject) => {
      abandoned.throwIfAborted();
      if (this.isClosed) throw new Error('the connections to Postgres are closed');
      const leave = (): void => {
        this.borrowers.delete(borrower);
        abandoned.removeEventListener('abort', giveUp);
      };
      const giveUp = (): void => borrower.reject(new Error('the pool gave no connection to Postgres in time'));
      const borrower: Borrower = {
        resolve: (client) => {
          leave();
          this.loans++;
          resolve(new Session(client, abandoned, (isSpoiled) => this.takeBack(client, isSpoiled)));
        },
        reject(error) {
          leave();
          reject(error);
        },
      };
      abandoned.addEventListener('abort', giveUp);
      this.borrowers.add(borrower);
      const isOverdue = performance.now() - this.requestedAt > PATIENCE_MS * 2 ** (this.requests - 1);
      if (this.requests < this.borrowers.size || isOverdue) this.request();
    });
  }

  close(): void {
    this.isClosed = true;
    // Not awaited: a connection to a frozen server is slow to end.
    if (this.ownsPool) this.pool.end().catch(ignoreIdleError);
  }

  private takeBack(client: PoolClient, isSpoiled: boolean): void {
    this.loans--;
    if (isSpoiled) client.release(true);
    else this.passOn(client);
    if (isSpoiled && this.requests < this.borrowers.size) this.request();
  }

  /** The pool would rather have a borrower wait for the connection that it is making. */
  private passOn(client: PoolClient): void {
    const [borrower] = this.borrowers;
    if (borrower) borrower.resolve(client);
    else client.release();
  }

  /** Attempts that overlap end together. Otherwise the probes of a silent server would keep a script alive for ever. */
  private limitConnecting(): void {
    const now = performance.now();
    if (this.requests === 0 || this.giveUpAt === undefined) this.giveUpAt = now + CONNECT_MS;
    this.pool.options.connectionTimeoutMillis = Math.max(this.giveUpAt - now, 1);
  }

  private request(): void {
    if (this.ownsPool) this.limitConnecting();
    this.requests++;
    this.requestedAt = performance.now();
    // Async, because pg throws for some bad addresses.
    (async () => this.pool.connect())().then(
      (client) => {
        // The requests that are left may be lost ones, as when a server vanished in the middle of a handshake.
        if (--this.requests > 0) this.requestedAt = Number.NEGATIVE_INFINITY;
        this.giveUpAt = undefined;
        this.passOn(client);
      },
      (error) => {
        const [borrower] = this.borrowers;
        // A server with no room for another connection still serves the one that is on loan.
        if (--this.requests < this.borrowers.size && this.loans === 0) borrower?.reject(error);
      },
    );
  }
}
