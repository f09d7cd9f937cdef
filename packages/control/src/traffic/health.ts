import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { Operations } from '@headgate/core/internal';
import type { HealthBody, ProcessHealth } from '../api/wire.js';
import type { Enforcer } from '../documents/enforcer.js';
import type { Replica } from '../documents/replica.js';
import { kindOfStore } from '../storage/place.js';
import type { Storage } from '../storage/storage.js';
import type { QueueReport, QueueWatch } from './queue-watch.js';

const PERIOD_MS = 30_000;
/** Each process speaks every second. */
const SILENT_AFTER_MS = 4000;
const SWEEP_INTERVAL_MS = 60_000;

const noCalls = () => ({ calls: 0, failures: 0, totalMs: 0, slowestMs: 0 });

/** What a process tells the others. One of an earlier release has no `queues`. */
interface Announcement extends ProcessHealth {
  readonly queues?: readonly QueueReport[];
}

/** How the store and the queues are doing, as each process finds them. */
export class Health {
  private readonly id = `${hostname()}:${process.pid}:${randomBytes(2).toString('hex')}`;
  private previous = noCalls();
  private latest = noCalls();
  private periodEndsAt = performance.now() + PERIOD_MS;
  private sweepsAt = 0;
  private announced: Promise<void> | undefined;

  constructor(
    private readonly operations: Operations,
    private readonly storage: Storage,
    private readonly replica: Replica,
    private readonly enforcer: Enforcer,
    private readonly queues: QueueWatch,
  ) {}

  addStoreCall({ elapsedMs, failed }: { elapsedMs: number; failed: boolean }): void {
    const { latest } = this;
    latest.calls++;
    latest.totalMs += elapsedMs;
    if (failed) latest.failures++;
    if (elapsedMs > latest.slowestMs) latest.slowestMs = elapsedMs;
  }

  /** Tells the other processes, and now and then forgets those that have died. */
  async announce(): Promise<void> {
    this.announced = this.storage.processes.set(this.id, JSON.stringify(this.own()));
    await this.announced;
    if (performance.now() < this.sweepsAt) return;
    this.sweepsAt = performance.now() + SWEEP_INTERVAL_MS;
    for (const it of await this.others()) if (this.isSilent(it)) await this.storage.processes.delete(it.id);
  }

  async withdraw(): Promise<void> {
    // One that is on its way would put the entry back.
    await this.announced?.catch(() => {});
    await this.storage.processes.delete(this.id);
  }

  async read(): Promise<HealthBody> {
    const { operations, storage, replica } = this;
    // Queues are a document's, and are for its readers.
    const processes = (await this.processes()).map(({ queues: _queues, ...process }) => process);
    return {
      store: { kind: kindOfStore(operations.store), available: operations.isStoreAvailable() },
      storage: { kind: storage.kind, available: !replica.error, error: replica.error?.message },
      processes,
    };
  }

  /** Those that are running. Only this one while the storage is down. */
  async processes(): Promise<Announcement[]> {
    const others = this.replica.error ? [] : await this.others().catch(() => []);
    return [this.own(), ...others.filter((it) => !this.isSilent(it))].sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  private own(): Announcement {
    if (performance.now() >= this.periodEndsAt) {
      this.periodEndsAt = performance.now() + PERIOD_MS;
      this.previous = this.latest;
      this.latest = noCalls();
    }
    const { previous, latest } = this;
    const storeCalls = previous.calls + latest.calls;
    return {
      id: this.id,
      seenAt: new Date(this.operations.now()).toISOString(),
      storeAvailable: this.operations.isStoreAvailable(),
      storeCalls,
      storeFailures: previous.failures + latest.failures,
      meanMs: storeCalls && (previous.totalMs + latest.totalMs) / storeCalls,
      slowestMs: Math.max(previous.slowestMs, latest.slowestMs),
      rejectedDocuments: this.enforcer.problems.size,
      warnings: this.operations.warnings(),
      queues: this.queues.reports(),
    };
  }

  private async others(): Promise<Announcement[]> {
    const all: Announcement[] = (await this.storage.processes.all()).map((text) => JSON.parse(text));
    return all.filter(({ id }) => id !== this.id);
  }

  private isSilent({ seenAt }: ProcessHealth): boolean {
    return this.operations.now() - Date.parse(seenAt) > SILENT_AFTER_MS;
  }
}
