export { PROBLEM_TYPE, problemOf } from './decision/problem.js';
export type { Gate, Mount, MountOptions, RouteRule } from './mounting/gate.js';
export { legacyTarget, nodeRequest } from './mounting/node-request.js';
export { followResponse, hangUp, onClientLeft, setHeaders } from './mounting/node-response.js';
export { type AdapterOptions, mountMiddleware, openGate } from './mounting/open-gate.js';
export type { Passage } from './mounting/passage.js';
export { toError } from './reporting/to-error.js';
