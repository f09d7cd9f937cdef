import { inBackground } from '@headgate/core/internal';
import { ROUTES } from './api/routes.js';
import { ActionLog } from './clients/action-log.js';
import { BlockList } from './clients/block-list.js';
import { Tries } from './clients/tries.js';
import { WayIn } from './clients/way-in.js';
import type { Control, ControlOptions, Identity } from './control-types.js';
import { Enforcer } from './documents/enforcer.js';
import { Publisher } from './documents/publisher.js';
import { Replica } from './documents/replica.js';
import { createHandler } from './http/handler.js';
import { nodeHandler } from './http/node-handler.js';
import { Metrics } from './metrics/metrics.js';
import { readSettings } from './options.js';
import { OverrideBook, overridesOf } from './overrides/override-book.js';
import { kindOfStore, openStorage } from './storage/place.js';
import { withDeadline } from './timing.js';
import { Health } from './traffic/health.js';
import { QueueWatch } from './traffic/queue-watch.js';
import { Recorder } from './traffic/recorder.js';
import { TrafficLog } from './traffic/traffic-log.js';

/** Processes ask for changes instead of being told, so there is no notice to miss. */
const SYNC_INTERVAL_MS = 200;
const REPORT_INTERVAL_MS = 1000;
/** Platforms kill a process soon after they ask it to end. Figures that are unsent by then are given up. */
const LAST_REPORT_MS = 3000;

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
  const storage = openStorage(settings.storage, operations.warn);
  const enforcer = new Enforcer(settings);
  const replica = new Replica(settings, storage.documents, enforcer);
  const publisher = new Publisher(settings, storage.documents, replica);
  const overrides = new OverrideBook(settings, storage.ledger('overrides'), replica);
  const queues = new QueueWatch(operations, () => recorder.drain());
  const health = new Health(operations, storage, replica, enforcer, queues);
  const blocks = new BlockList(operations, storage.ledger('blocks'));
  const actions = new ActionLog(operations, storage.ledger('actions'), replica);
  const wayIn = new WayIn(
    operations,
    storage.ledger('passes'),
    new Tries(operations, storage.ledger('tries'), replica),
  );
  const traffic = new TrafficLog(storage.traffic, operations.now, () => recorder.drain());
  const recorder: Recorder = new Recorder(operations.clients, (tallies, requests) => {
    metrics.addDecisions(tallies);
    traffic.add(tallies, requests);
    blocks.addRefusals(tallies);
    queues.add(tallies);
  });
  const report = async (): Promise<void> => {
    recorder.drain();
    if (replica.isCurrent) await Promise.allSettled([traffic.flush(), blocks.flush(), actions.flush(), wayIn.sync()]);
  };

  const stops = [
    limiter.on('decision', (decision) => recorder.record(decision)),
    limiter.on('failure', (failure) => metrics.addFailure(failure)),
    limiter.on('failure', (failure) => recorder.recordFailure(failure)),
    limiter.on('waited', (wait) => metrics.addWait(wait)),
    operations.clients.onJoin((event) => recorder.requests.join(event)),
    operations.clients.onBlock(({ ruleId, key, ms }) => blocks.addByHand({ rule: ruleId, key, author: 'app' }, ms)),
    repeat(SYNC_INTERVAL_MS, () => replica.sync()),
    repeat(SYNC_INTERVAL_MS, () => overrides.sync()),
    repeat(REPORT_INTERVAL_MS, report),
    repeat(REPORT_INTERVAL_MS, async () => replica.isCurrent && health.announce()),
  ];
  // Timing a call to a memory store would cost about as much as the call.
  if (kindOfStore(operations.store) !== 'memory') {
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
    if (replica.isCurrent) {
      const rest = [blocks.flushAll(), actions.flush(), health.withdraw(), traffic.flush(Number.POSITIVE_INFINITY)];
      await withDeadline(LAST_REPORT_MS, Promise.allSettled(rest), () => new Error('late')).catch(() => {});
    }
    wayIn.close();
    replica.close();
    enforcer.close();
    overrides.close();
    metrics.close();
    await storage.close();
  };
  let closing: Promise<void> | undefined;

  const services = {
    settings,
    replica,
    enforcer,
    publisher,
    overrides,
    storage,
    traffic,
    health,
    metrics,
    blocks,
    actions,
    wayIn,
    recorder,
  };
  const fetch = createHandler(ROUTES, services, () => closing !== undefined);
  return {
    fetch,
    handle: nodeHandler(fetch),
    overrides: overridesOf(overrides, replica),
    ready: replica.sync().then(() => overrides.sync()),
    close() {
      closing ??= shutDown();
      return closing;
    },
  };
}

/** Runs work again and again with a pause between, whether it fails or not. Returns a function that stops it. */
function repeat(pauseMs: number, work: () => Promise<unknown>): () => void {
  let timer: ReturnType<typeof setTimeout>;
  let stopped = false;
  const schedule = (): void => {
    if (!stopped) timer = inBackground(setTimeout(() => work().then(schedule, schedule), pauseMs));
  };
  schedule();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
