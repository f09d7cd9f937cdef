import type { ClockReading } from '@headgate/core/internal';
import type { Deadline } from '@headgate/core/store';
import type { ScriptCall } from './driver.js';

/** How the store and the control API reach Valkey: by a connection of their own, or by the app's `send`. */
export interface Channel {
  readonly state: 'ready' | 'connecting' | 'down';
  /** Why the state is not `ready`. */
  readonly failure: Error;
  /** Whether all the keys of a call must be in one slot. If that turns out late, the call is `Misdirected`. */
  readonly isSharded: boolean;
  /** Taken while connecting, if there is a single server. */
  readonly clock: ClockReading | undefined;
  /**
   * Whether one request may wait for what another has begun. An edge runtime drops a request's calls and timers when
   * its client leaves, and the others would wait for good.
   */
  readonly outlivesRequests: boolean;
  /** What the client puts before every key. */
  readonly keyPrefix: string;
  /** Begins the keys that the channel may name. */
  readonly keyStart: string;
  /** Calls back when the state has become `ready` or `down`. */
  onChange(listener: () => void): unknown;
  /** Waits for an attempt that is under way. Rejects at once between attempts. */
  whenReady(timeoutMs: number): Promise<void>;
  /** The Cluster node that holds a key, as far as we know. Empty for a single server. */
  addressOf(name: string): string;
  /** Sends a call once. It rejects with `Refused` or `Misdirected` if the server ran nothing. */
  evaluate(call: ScriptCall, deadline: Deadline): Promise<unknown>;
  close(): void;
}
