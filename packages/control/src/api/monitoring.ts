import { fullRuleId } from '../documents/rule-id.js';
import type { Call } from '../http/call.js';
import { ruleEntry } from '../http/caller.js';
import { json, text } from '../http/responses.js';
import { namesAdaptive } from './operating.js';
import type { RefusedKey, TrafficBody } from './wire.js';

const KEYS_SHOWN = 10;

export async function getMetrics({ caller, metrics }: Call): Promise<Response> {
  await caller.must('read', 'metrics');
  return text(await metrics.registry.metrics(), metrics.registry.contentType);
}

export async function getHealth({ caller, health }: Call): Promise<Response> {
  await caller.must('read', 'health');
  return json(await health.read());
}

export async function getTraffic(call: Call): Promise<Response> {
  const { caller, document, query, settings, traffic } = call;
  await caller.must('read', document);
  const figures = await traffic.read(document, query.choice('range', ['10m', '1h', '24h']));
  const visible = await caller.filter('operate', figures.mostRefused, ({ rule }) => ruleEntry(document, rule));
  const withState = async (it: RefusedKey): Promise<RefusedKey> => {
    const rule = fullRuleId(document, it.rule);
    if (namesAdaptive(call, rule)) return { ...it, blocked: false };
    // The rule may have gone since, or the store be down.
    return { ...it, blocked: await settings.operations.isBlocked(rule, it.key).catch(() => undefined) };
  };
  const mostRefused = await Promise.all(visible.slice(0, KEYS_SHOWN).map(withState));
  return json({ ...figures, mostRefused } satisfies TrafficBody);
}
