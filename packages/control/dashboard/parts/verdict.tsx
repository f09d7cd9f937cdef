import type { ExplanationBody } from '../../src/api/wire.js';
import { formatMoment, formatSpan } from '../format.js';

type Explanation = ExplanationBody['rules'][number];

const TONES: Record<string, string> = { passed: 'added', delayed: 'delayed', unknown: 'changed' };

/** What a request would get, then each rule's part in that, those that matter first. */
export function Verdict({ answer: { verdict, rules } }: { answer: ExplanationBody }) {
  const [title, detail] = wordsFor(verdict);
  const rankOf = ({ allowed, applies, needs }: Explanation): number =>
    [allowed === false, !!needs, applies, true].indexOf(true);
  return (
    <div class="stack">
      <p class={`boxed verdict ${TONES[verdict.outcome] ?? 'refused'}`}>
        <strong>{title}</strong> {detail}
      </p>
      <ul class="rows">
        {rules
          .toSorted((a, b) => rankOf(a) - rankOf(b))
          .map((rule) => (
            <Rule key={rule.ruleId} rule={rule} />
          ))}
      </ul>
    </div>
  );
}

function wordsFor(verdict: ExplanationBody['verdict']) {
  const { outcome, ruleId, retryAfterMs, delayMs = 0, queued, needs = [], partial } = verdict;
  const others = partial ? 'Rules on routes, or rules that you may not read, were not tried and may refuse it.' : '';
  if (outcome === 'passed') return [partial ? 'Not refused by these rules.' : 'Allowed.', others];
  if (queued) return ['Waits for a turn.', `${ruleId} queues it, and refuses it if no turn comes in time. ${others}`];
  if (outcome === 'delayed') return [`Delayed by ${formatSpan(delayMs)}.`, `${ruleId} makes it wait. ${others}`];
  if (outcome === 'unavailable') return ['Refused.', `${ruleId} cannot be checked now, and fails closed.`];
  if (outcome === 'unknown') {
    const advice = needs.some((it) => it.startsWith('attr.')) ? ' Give what you know under Attributes.' : '';
    return ['Cannot tell.', `It depends on ${needs.join(' and ')}.${advice}`];
  }
  const wait =
    retryAfterMs === undefined ? 'Waiting will not help.' : `It may pass again in ${formatSpan(retryAfterMs)}.`;
  return [`Refused by ${ruleId}.`, outcome === 'blocked' ? `The client is blocked. ${wait}` : wait];
}

function Rule({ rule }: { rule: Explanation }) {
  const { ruleId, applies, needs, key, dryRun } = rule;
  const outcome = needs ? 'unknown' : applies ? rule.outcome : undefined;
  const tone = outcome && (TONES[outcome] ?? (dryRun ? 'wouldRefuse' : 'refused'));
  return (
    <li>
      <strong>{ruleId}</strong>{' '}
      <span class={`badge ${tone ?? ''}`}>
        {needs ? 'cannot tell' : rule.queued ? 'queued' : (outcome ?? 'does not apply')}
      </span>{' '}
      {!needs && <code>{key}</code>}
      <p class="muted">{reasonOf(rule)}</p>
    </li>
  );
}

/** `reason` gives a wait in milliseconds, so a rule that has one is put in words here. */
function reasonOf(rule: Explanation) {
  const { reason, outcome, retryAfterMs, delayMs, override, byFallback, notAsked, queued, dryRun } = rule;
  const waitMs = outcome === 'delayed' ? delayMs : retryAfterMs;
  if (waitMs === undefined || notAsked || queued) return reason;
  const refusal = outcome === 'blocked' ? 'refuse the blocked key' : 'refuse';
  const words = [
    override && `under ${nameOf(override)},`,
    byFallback && "the store failed, so by the fallback's count",
    outcome === 'delayed' ? 'it would delay the request by' : `it would ${refusal} for another`,
    formatSpan(waitMs),
    dryRun && '(dry run)',
  ];
  return words.filter(Boolean).join(' ');
}

function nameOf({ ip, note, until }: NonNullable<Explanation['override']>): string {
  const end = until ? ` (until ${formatMoment(until)})` : '';
  return `the override${note ? ` ${JSON.stringify(note)}` : ''} of ${ip ?? 'this key'}${end}`;
}
