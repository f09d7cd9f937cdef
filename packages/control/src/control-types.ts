import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Explanation, Limiter, Override } from '@headgate/core';
import type { PostgresStoreOptions } from '@headgate/postgres';
import type { ValkeyStoreOptions } from '@headgate/valkey';

/**
 * What a caller wants to do with an entry.
 *
 * - `read`: a document (`tenant:acme`) with its history and traffic; or `metrics` or `health`.
 * - `write`: add, change, move or remove a rule (`tenant:acme/rules/export`).
 * - `approve`: publish or reject someone else's change to a rule.
 * - `operate`: see, reset, block, unblock and override a rule's keys. On `platform`, ban and exempt addresses.
 *
 * @example
 * const viewerMay = (permission: Permission) => permission === 'read';
 */
export type Permission = 'read' | 'write' | 'approve' | 'operate';

/** A name, or an object with one. History records it, and approval needs two different ones. */
export type Identity = string | { readonly id: string | number };

/** By shape, since the types of two versions of one library do not always fit each other. */
type Having<Method extends string> = Record<Method, (...args: never[]) => unknown>;

type Authentication<Principal> = Principal | Response | false | null | undefined;

/**
 * The options of `createControl`. `Native` is the second argument of `authenticate`.
 *
 * @example
 * const options: ControlOptions<User> = {
 *   limiter,
 *   authenticate: (request) => sessions.userOf(request.headers.get('cookie')),
 *   authorize: (user, permission, entry) => user.isStaff || entry.split('/')[0] === `tenant:${user.tenant}`,
 * };
 */
export interface ControlOptions<Principal extends Identity = Identity, Native = unknown> {
  limiter: Omit<Limiter<never>, 'setRules'>;
  /** Who is calling. Nobody gives 401. A `Response`, such as a redirect to a login page, is sent as it is. */
  authenticate(request: Request, native: Native): Authentication<Principal> | PromiseLike<Authentication<Principal>>;
  /** Whether the caller may do this. Anything but `true` refuses. */
  authorize(principal: Principal, permission: Permission, entry: string): boolean | PromiseLike<boolean>;
  /** Where the handler is mounted, such as `/admin/limits`. Needless if the framework removes that from the URL. */
  basePath?: string | undefined;
  /**
   * Where documents and traffic figures live. By default with the limiter's counters: in its Valkey, Postgres, SQLite
   * file or memory. Beside any other store it is required.
   */
  storage?: 'memory' | ValkeyStoreOptions | PostgresStoreOptions | undefined;
  /** `false` publishes changes to the platform's and the apps' documents without a second person. */
  approvals?: boolean | undefined;
  /** The revisions kept of each document. 100 by default. */
  keepRevisions?: number | undefined;
  /** The largest request body, and the largest document. 1 MiB by default. */
  maxBodyBytes?: number | undefined;
  /** Other origins whose pages may make changes, such as `https://admin.example.com`. */
  trustedOrigins?: readonly string[] | undefined;
  metrics?:
    | {
        /** A prom-client registry to add the metrics to. `GET /metrics` serves it. */
        registry?: Having<'registerMetric' | 'metrics'> | undefined;
        /** An OpenTelemetry meter to report to. */
        meter?: Having<'createHistogram' | 'addBatchObservableCallback'> | undefined;
        /** How many tenant rules get series of their own; the rest share `tenant:*`. 250 by default. */
        maxTenantRules?: number | undefined;
      }
    | undefined;
}

/**
 * An override as the control API keeps it. `key` is as results show it: a digest, unless the rule has `revealKey`.
 *
 * @example
 * const bans: StoredOverride[] = (await control.overrides.list()).filter(({ limit }) => limit === 0);
 */
export interface StoredOverride extends NonNullable<Explanation['override']> {
  readonly id: string;
  /** Who set it, and when. */
  readonly author: string;
  readonly at: string;
  /** Why it has no effect in this process, as when its rule has been removed. */
  readonly problem?: string;
}

/** `author` is `app` by default. Each method rejects if the storage fails. */
export interface ControlOverrides {
  /** Replaces any stored override of the same key or range. Rejects with a `ConfigError` if the entry is bad. */
  set(entry: Override, options?: { readonly author?: string | undefined }): Promise<StoredOverride>;
  /** Resolves to whether it was in force. */
  delete(id: string, options?: { readonly author?: string | undefined }): Promise<boolean>;
  /** All that have not lapsed. In an outage, those that this process holds. */
  list(): Promise<StoredOverride[]>;
}

/**
 * The control API, the dashboard and the metrics of one limiter.
 *
 * @example
 * await control.ready;
 * app.use('/admin/limits', control.handle);
 */
export interface Control<Native = unknown> {
  /** The handler. It never rejects. `native` goes to `authenticate`. */
  readonly fetch: (request: Request, native?: Native) => Promise<Response>;
  /** The same for Node's request and response. `native` is by default the request. */
  readonly handle: (request: IncomingMessage, response: ServerResponse, native?: unknown) => Promise<void>;
  /** Top-ups, exemptions and bans. A change holds here at once, and in every process within a second. */
  readonly overrides: ControlOverrides;
  /**
   * True once the stored documents and overrides are enforced. False if the first try failed; later tries follow by
   * themselves.
   */
  readonly ready: Promise<boolean>;
  /** Stops following changes and counting, and closes its own connection. The limiter keeps its rules. */
  close(): Promise<void>;
}
