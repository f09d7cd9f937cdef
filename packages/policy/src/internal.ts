// For Headgate's own packages, which are released together. Nothing here is public, and any of it may change.

export { fromNginx, type NginxOptions, type Translation } from './importers/nginx/from-nginx.js';
export type { Included, NginxFile, NginxFiles } from './importers/nginx/load.js';
export { NginxError, UnknownServer } from './importers/nginx/problem.js';
export { readPolicy, readRule, type WrittenRules } from './read-rules.js';
export { isTenant, tenantProblems } from './tenant-bounds.js';
export { decoderFor } from './text/decoder.js';
export { MOST_SIZE } from './text/limits.js';
export { typedUrl } from './text/typed-url.js';
