export { createControl } from './control.js';
export type { Control, ControlOptions, Permission } from './control-types.js';
