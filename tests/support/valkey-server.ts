export { freePort, startValkey, ValkeyServer } from './valkey-process.mjs';
