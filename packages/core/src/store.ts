export { amendCounter } from './algorithms/amend.js';
export { Counter } from './algorithms/counter.js';
export { takeFromCounters } from './algorithms/take.js';
export type {
  Amendment,
  Check,
  Deadline,
  Mode,
  Receipt,
  Store,
  StoreHost,
  Terms,
  Verdict,
  Zone,
} from './contract.js';
export { CounterError } from './contract.js';
export { ruleOfZone } from './store/names.js';
export { storeSuite } from './store/suite/suite.js';
