import './regex-engine.js';

export { fromCloudflare } from './importers/cloudflare/from-cloudflare.js';
export { fromCosec } from './importers/cosec/from-cosec.js';
export { type Policy, parsePolicy } from './parse-policy.js';
export { policySchema } from './schema.generated.js';
export { type PolicyWatcher, watchPolicy } from './watch-policy.js';
