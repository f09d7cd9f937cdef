// Names for the bodies of the API's answers, shared with the dashboard. To change one, change openapi.yaml.

import type { components, operations } from './openapi.generated.js';

type Schemas = components['schemas'];

/** The JSON body with which an operation succeeds. */
export type Answer<Id extends keyof operations> = operations[Id]['responses'] extends {
  200: { content: { 'application/json': infer Body } };
}
  ? Body
  : never;

/** A rule as plain data. Core checks the other fields. */
export type PlainRule = Schemas['StoredRule'];
export type Change = Schemas['Changes'][number];
export type HistoryEntry = Schemas['Revision'];
export type Proposal = Schemas['Proposal'];
export type EditResult = Schemas['EditResult'];
export type EditWarning = Schemas['Warnings'][number];
export type DocumentBody = Schemas['Status'];
export type EnforcedRule = DocumentBody['enforced'][number];
export type DocumentList = Schemas['DocumentList'];

export type TrafficBody = Schemas['Traffic'];
export type Series = Exclude<keyof TrafficBody['rules'][number], 'id'>;
export type RangeName = NonNullable<NonNullable<operations['getTraffic']['parameters']['query']>['range']>;
export type RefusedKey = TrafficBody['mostRefused'][number];
export type QueuesBody = Schemas['Queues'];
export type RuleQueue = QueuesBody['rules'][number];
export type HealthBody = Schemas['Health'];
export type ProcessHealth = HealthBody['processes'][number];

export type RequestTotals = TrafficBody['requests'];
export type ClientReport = Schemas['Client'];
export type KeyReport = ClientReport['keys'][number];
export type Block = Schemas['Block'];
export type OperatorAction = Schemas['Action'];

export type KeyState = Schemas['KeyState'];
export type ExplanationBody = Schemas['Explanations'];
export type ProblemBody = Schemas['Problem'];
