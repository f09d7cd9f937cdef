export { type Policy, type PolicyOptions, parsePolicy } from './parse-policy.js';
export { type PolicyWatcher, type WatchOptions, watchPolicy } from './watch-policy.js';
