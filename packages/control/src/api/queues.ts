import { splitRuleId } from '../documents/rule-id.js';
import type { Call } from '../http/call.js';
import { ruleEntry } from '../http/caller.js';
import { json } from '../http/responses.js';
import type { Amounts } from '../storage/storage.js';
import { addAmount } from '../traffic/amounts.js';
import { OTHER_PRIORITIES } from '../traffic/priorities.js';
import { LATELY_STEPS, type QueueReport } from '../traffic/queue-watch.js';
import type { QueuesBody, RefusedKey, RuleQueue } from './wire.js';

const CLIENTS_SHOWN = 5;

type Reports = (QueueReport & { readonly process: string | undefined })[];

export async function getQueues(call: Call): Promise<Response> {
  const { caller, document, health } = call;
  await caller.must('read', document);
  // A process's id has the name of its host.
  const namesProcesses = await caller.may('read', 'health');
  const byRule = new Map<string, Reports>();
  for (const { id: process, queues = [] } of await health.processes()) {
    for (const report of queues) {
      const { document: owner, id } = splitRuleId(report.ruleId);
      if (owner !== document) continue;
      byRule.set(id, [...(byRule.get(id) ?? []), { ...report, process: namesProcesses ? process : undefined }]);
    }
  }
  const shedding = [...byRule].filter(([, reports]) => reports.some((it) => it.shedByPriority)).map(([id]) => id);
  const keys = await shedKeys(call, shedding);
  const rules = [...byRule.keys()].sort().map((id) => ruleQueueOf(id, byRule.get(id) as Reports, keys));
  return json({ rules } satisfies QueuesBody);
}

/** None while the storage is down, when the rest of the answer is still of use. */
async function shedKeys({ caller, document, replica, traffic }: Call, rules: string[]): Promise<RefusedKey[]> {
  const visible = await caller.filter('operate', rules, (id) => ruleEntry(document, id));
  if (visible.length === 0 || replica.error) return [];
  const keys = await traffic.refusedLately(document, LATELY_STEPS).catch(() => []);
  return keys.filter(({ rule }) => visible.includes(rule));
}

function ruleQueueOf(id: string, reports: Reports, keys: readonly RefusedKey[]): RuleQueue {
  const sums: Amounts = new Map();
  for (const [priority, count] of reports.flatMap((it) => it.shedByPriority ?? [])) addAmount(sums, priority, count);
  const others = sums.get(OTHER_PRIORITIES);
  sums.delete(OTHER_PRIORITIES);
  const ranked = [...sums]
    .map(([it, shed]) => ({ priority: Number(it), shed }))
    .sort((a, b) => b.priority - a.priority);
  const own = keys.filter(({ rule }) => rule === id).slice(0, CLIENTS_SHOWN);
  return {
    id,
    processes: reports.map(({ process, dryRun, waiting, load }) => ({ id: process, dryRun, waiting, load })),
    shedByPriority: others ? [...ranked, { priority: OTHER_PRIORITIES, shed: others }] : ranked,
    mostShed: own.map(({ key, refusals }) => ({ key, shed: refusals })),
  };
}
