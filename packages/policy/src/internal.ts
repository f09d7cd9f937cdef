// For Headgate's own packages, which are released together. Nothing here is public, and any of it may change.

export type { Finding, Translation } from './importers/findings.js';
export { NginxError } from './importers/nginx/directive.js';
export { fromNginx, type NginxOptions } from './importers/nginx/from-nginx.js';
export type { Included, NginxFile, NginxFiles } from './importers/nginx/load.js';
export { readPolicy, readRule, type WrittenRules } from './read-rules.js';
export { isTenant, tenantProblems } from './tenant-bounds.js';
export { decoderFor } from './text/decode.js';
export { MOST_SIZE } from './text/limits.js';
export { typedUrl } from './text/typed-url.js';
