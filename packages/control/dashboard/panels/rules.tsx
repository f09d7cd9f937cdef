import type { DocumentBody, EnforcedRule, TrafficBody } from '../../src/api/wire.js';
import { describeRule } from '../describe-rule.js';
import { DocumentEditor } from '../dialogs/document-editor.js';
import { ExplainDialog } from '../dialogs/explain.js';
import { RuleEditor } from '../dialogs/rule-editor.js';
import { Card } from '../parts/card.js';
import { Chart } from '../parts/chart.js';
import { Failure } from '../parts/failure.js';
import { useSession } from '../session.js';
import type { Resource } from '../use-resource.js';

const ORIGINS = { code: 'in code', route: 'on a route', document: undefined };

export function RulesPanel({ body, traffic }: { body: DocumentBody; traffic: Resource<TrafficBody> }) {
  const { show } = useSession();
  const { enforced } = body;
  // Another process may run a rule that this one does not, and a removed rule still has its past.
  const absent = traffic.data?.rules.filter(({ id }) => !enforced.some((rule) => rule.id === id)) ?? [];
  const actions = (
    <>
      <button type="button" onClick={() => show(<ExplainDialog body={body} />)}>
        Try a request
      </button>
      <button type="button" onClick={() => show(<DocumentEditor body={body} />)}>
        Edit all
      </button>
      <button type="button" class="primary" onClick={() => show(<RuleEditor body={body} />)}>
        Add rule
      </button>
    </>
  );
  return (
    <Card title="Rules" actions={actions}>
      <Failure error={traffic.error} note={traffic.data ? 'The charts are out of date.' : undefined} />
      {enforced.length === 0 && <p class="empty">{body.document} has no rules, so it limits nothing.</p>}
      <ul class="rows">
        {[...enforced, ...absent].map((rule) => {
          const timeline = traffic.data?.rules.find(({ id }) => id === rule.id);
          return (
            <li key={rule.id} class="rule">
              {'origin' in rule ? (
                <RuleHead body={body} rule={rule} />
              ) : (
                <h3>
                  {rule.id} <span class="badge">not in force here</span>
                </h3>
              )}
              {traffic.data && timeline && <Chart timeline={timeline} traffic={traffic.data} />}
              {traffic.data && !traffic.error && !timeline && <p class="empty">No requests in this period.</p>}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

function RuleHead({ body, rule }: { body: DocumentBody; rule: EnforcedRule }) {
  const { show } = useSession();
  const plain = rule.origin === 'document' ? body.rules.find(({ id }) => id === rule.id) : undefined;
  return (
    <div class="row">
      <div>
        <h3>
          {rule.id} {rule.dryRun && <span class="badge wouldRefuse">dry run</span>}
          {rule.manual && <span class="badge">manual</span>}
          {ORIGINS[rule.origin] && <span class="badge">{ORIGINS[rule.origin]}</span>}
        </h3>
        <p class="muted">{describeRule(rule, plain).join(' · ')}</p>
      </div>
      {plain && (
        <button
          type="button"
          aria-label={`Edit ${rule.id}`}
          onClick={() => show(<RuleEditor body={body} rule={plain} />)}
        >
          Edit
        </button>
      )}
    </div>
  );
}
