export { ConfigError, type ConfigProblem } from './config/config-error.js';
export type { HeaderStyle, LimiterOptions, Logger } from './config/option-types.js';
export type { Override } from './config/override-types.js';
export type {
  Condition,
  Duration,
  Key,
  Quantity,
  ResponseCondition,
  Rule,
  Source,
  ValueTest,
} from './config/rule-types.js';
export type { Store } from './contract.js';
export { createLimiter } from './limiter/limiter.js';
export type { Explanation, Limiter, Usage } from './limiter/limiter-types.js';
export type { LimiterEvents } from './reporting/events.js';
export type { Decision, Outcome, RuleResult } from './reporting/records.js';
export type { CheckRequest } from './request/check-request.js';
export type { SettledResponse } from './rules/conditions/response.js';
