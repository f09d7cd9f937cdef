// For Headgate's own packages, which are released together. Nothing here is public, and any of it may change.

export { allOf, alwaysHolds, anyOf, literalPath } from './build-condition.js';
export { ruleProblems } from './parse-policy.js';
export { isTenant, tenantProblems } from './tenant-bounds.js';
export { encodingOf } from './text/decode.js';
export { MOST_SIZE } from './text/limits.js';
