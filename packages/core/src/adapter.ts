export { PROBLEM_TYPE, type Problem, problemOf } from './decision/problem.js';
export { admit, andThen, type Course } from './mounting/admit.js';
export type { Gate, Mount, MountOptions, RouteOptions, RouteRule } from './mounting/gate.js';
export type { NodeResponse } from './mounting/node-connection.js';
export { type NodeRequest, nodeRequest, peerOf } from './mounting/node-request.js';
export { type AdapterOptions, mountMiddleware, openGate, openPlugin } from './mounting/open-gate.js';
export type { Passage } from './mounting/passage.js';
export { fastifyTarget, legacyTarget } from './mounting/routed-target.js';
export { toError } from './reporting/to-error.js';
