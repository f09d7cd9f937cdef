import { IS_WORKERD } from '../async/timers.js';
import { Field } from '../config/field.js';
import type { LimiterOptions } from '../config/option-types.js';
import type { Store } from '../contract.js';
import type { Mount } from '../http/mount.js';
import type { OutboundCall } from '../http/outbound.js';
import type { Decision } from '../reporting/records.js';
import { PLATFORM_PEER } from '../request/client.js';
import type { Gate, MountOptions } from './gate.js';
import { buildLimiter, internalsOf } from './limiter.js';
import type { Limiter } from './limiter-types.js';

/**
 * A limiter's options in an adapter. `Args` are the framework's handler arguments.
 *
 * @example
 * export type RateLimitOptions = AdapterOptions<Request, [Request, Response, NextFunction]>;
 */
export interface AdapterOptions<Req, Args extends unknown[], Id = string, Attribute = string>
  extends LimiterOptions<Req, Id, Attribute> {
  /** Sends or returns the refusal's body, instead of problem+json. The status and headers are already set. */
  respond?: (decision: Decision<false>, ...args: Args) => unknown;
}

/**
 * The gate of a limiter, or of a new one made from options. `defaultStore` supplies `store`.
 *
 * @example
 * export const createLimiter = (options: RateLimitOptions) => openGate(options, memoryStore).limiter;
 */
export function openGate(limiterOrOptions: unknown, defaultStore: () => Store): Gate {
  const internals = internalsOf(limiterOrOptions) ?? internalsOf(buildLimiter(limiterOrOptions, defaultStore));
  return internals?.gate as Gate;
}

/**
 * What middleware needs from the arguments of `rateLimit(options)` or `rateLimit(limiter, { only })`.
 *
 * @example
 * const { mount, respond } = mountMiddleware(limiterOrOptions, mountOptions, memoryStore);
 */
export function mountMiddleware(
  limiterOrOptions: Limiter<never> | object,
  mountOptions: MountOptions | undefined,
  defaultStore: () => Store,
): { mount: Mount; respond: Gate['respond'] } {
  checkCall(new Field(limiterOrOptions));
  const gate = openGate(limiterOrOptions, defaultStore);
  // Nobody else holds a limiter that was made here, so it could never be given rules later.
  if (gate.limiter !== limiterOrOptions && internalsOf(gate.limiter)?.operations.describe('platform').length === 0) {
    void gate.limiter.close();
    const field = new Field(undefined, ['limit']);
    field.expected(`a rule, such as rateLimit({ limit: 100, window: '1m' }), or a list in \`rules\``);
    field.throwIfBad();
  }
  const mount = gate.mount(mountOptions);
  if (gate.limiter !== limiterOrOptions) onUseAtOnce(mount, () => internalsOf(gate.limiter)?.madeInHandler());
  return { mount, respond: gate.respond };
}

/** Calls back if a client's request enters before the caller has returned. Later requests pay nothing for this. */
function onUseAtOnce(mount: Mount, callback: () => void): void {
  const { enter } = mount;
  mount.enter = (request, ...rest) => {
    if (isFromClient(request.ip)) callback();
    return enter.call(mount, request, ...rest);
  };
  void Promise.resolve().then(() => Reflect.deleteProperty(mount, 'enter'));
}

/** A test that calls a handler shows no socket either, so a request without one counts only on Workers. */
function isFromClient(peer: string | undefined): boolean {
  return peer === PLATFORM_PEER ? IS_WORKERD : peer !== undefined;
}

/** Slips that would otherwise be reported as a list of unknown fields. */
function checkCall(first: Field): void {
  if (first.get('req').given || first.get('socket').given) {
    first.report(`rateLimit was given a request: mount what it returns, as in app.use(rateLimit(options))`);
  }
  for (const name of ['limiter', 'only']) {
    if (first.names().includes(name)) first.get(name).report('is no option: write rateLimit(limiter, { only })');
  }
  first.throwIfBad();
}

/**
 * The gate of a plugin or a module, whose options are a limiter's or `{ limiter }`, beside fields of its own.
 * A limiter that is made here is the plugin's to close.
 *
 * @example
 * const { gate, ownsLimiter } = openPlugin(options, ['hook'], memoryStore);
 */
export function openPlugin(
  options: unknown,
  ownFields: readonly string[],
  defaultStore: () => Store,
): { gate: Gate; ownsLimiter: boolean } {
  // The limiter itself, in place of `{ limiter }`, is plain enough.
  if (internalsOf(options)) return { gate: openGate(options, defaultStore), ownsLimiter: false };
  const field = new Field(options);
  if (!field.names().includes('limiter')) {
    const rest = field.isObject && Object.entries(options as object).filter(([name]) => !ownFields.includes(name));
    return { gate: openGate(rest ? Object.fromEntries(rest) : options, defaultStore), ownsLimiter: true };
  }
  for (const name of field.names()) {
    if (name !== 'limiter' && !ownFields.includes(name)) {
      field.get(name).report("cannot stand beside `limiter`: a limiter's options go to createLimiter");
    }
  }
  const limiter = field.get('limiter');
  if (!internalsOf(limiter.value)) limiter.expected('a limiter, as createLimiter returns');
  field.throwIfBad();
  return { gate: openGate(limiter.value, defaultStore), ownsLimiter: false };
}

/**
 * Follows the calls that a limiter's `wait` admits. Undefined if the value is no limiter.
 *
 * @example
 * const call = outboundCallsOf(limiter)?.(await limiter.wait({ url }));
 */
export function outboundCallsOf(limiter: unknown): ((admitted: Decision) => OutboundCall) | undefined {
  return internalsOf(limiter)?.outboundCall;
}
