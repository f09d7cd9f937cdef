import { ROUTES } from './api/routes.js';
import type { Control, ControlOptions, Identity } from './control-types.js';
import { Enforcer } from './documents/enforcer.js';
import { Publisher } from './documents/publisher.js';
import { Replica } from './documents/replica.js';
import { createHandler } from './http/handler.js';
import { nodeHandler } from './http/node-handler.js';
import { Metrics } from './metrics/metrics.js';
import { readSettings } from './options.js';
import { memoryStorage } from './storage/memory.js';
import { valkeyStorage } from './storage/valkey.js';
import { repeat } from './timing/repeat.js';
import { Health } from './traffic/health.js';
import { Recorder } from './traffic/recorder.js';
import { TrafficLog } from './traffic/traffic-log.js';

/** Processes ask for changes instead of being told, so there is no notice to miss. */
const SYNC_INTERVAL_MS = 200;
const REPORT_INTERVAL_MS = 1000;

/**
 * Makes the control API, the dashboard and the metrics of a limiter. Call it in every process, also in those that do
 * not mount it: it is what keeps their rules up to date. Throws a `ConfigError` for bad options.
 *
 * @example
 * const control = createControl({
 *   limiter,
 *   authenticate: (request) => sessions.userOf(request.headers.get('cookie')),
 *   authorize: (user, permission, entry) => user.isStaff || entry.split('/')[0] === `tenant:${user.tenant}`,
 * });
 * app.use('/admin/limits', control.handle);
 */
export function createControl<Principal extends Identity, Native = unknown>(
  options: ControlOptions<Principal, Native>,
): Control<Native> {
  const settings = readSettings(options);
  const { limiter, operations } = settings;
  const metrics = new Metrics(settings, () => recorder.drain());
  const storage = settings.valkey ? valkeyStorage(settings.valkey) : memoryStorage();
  const enforcer = new Enforcer(settings);
  const replica = new Replica(settings, storage.documents, enforcer);
  const publisher = new Publisher(settings, storage.documents, replica);
  const health = new Health(operations, storage, replica, enforcer);
  const traffic = new TrafficLog(storage.traffic, operations.now, () => recorder.drain());
  const recorder: Recorder = new Recorder((tallies) => {
    metrics.addDecisions(tallies);
    traffic.add(tallies);
  });
  const report = async (): Promise<void> => {
    recorder.drain();
    if (replica.isCurrent) await Promise.all([traffic.flush(), health.announce()]);
  };

  const stops = [
    limiter.on('decision', (decision) => recorder.record(decision)),
    limiter.on('failure', (failure) => metrics.addFailure(failure)),
    repeat(SYNC_INTERVAL_MS, () => replica.sync()),
    repeat(REPORT_INTERVAL_MS, report),
  ];
  // Timing a call to a memory store would cost about as much as the call.
  if (!operations.store.synchronous) {
    stops.push(
      operations.onStoreCall((call) => {
        metrics.addStoreCall(call);
        health.addStoreCall(call);
      }),
    );
  }

  const shutDown = async (): Promise<void> => {
    for (const stop of stops) stop();
    recorder.drain();
    if (replica.isCurrent) await Promise.allSettled([traffic.flush(Number.POSITIVE_INFINITY), health.withdraw()]);
    enforcer.close();
    metrics.close();
    await storage.close();
  };
  let closing: Promise<void> | undefined;

  const services = { settings, replica, enforcer, publisher, storage, traffic, health, metrics };
  const fetch = createHandler(ROUTES, services, () => closing !== undefined);
  return {
    fetch,
    handle: nodeHandler(fetch),
    ready: replica.sync(),
    close() {
      closing ??= shutDown();
      return closing;
    },
  };
}
