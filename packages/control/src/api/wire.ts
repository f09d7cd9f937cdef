// The bodies of the API's answers, shared with the dashboard. openapi.yaml describes the same.

/** A rule as plain data. Core checks the other fields. */
export interface PlainRule {
  readonly id: string;
  readonly [field: string]: unknown;
}

export type Change =
  | { readonly kind: 'added'; readonly id: string; readonly after: PlainRule }
  | { readonly kind: 'removed'; readonly id: string; readonly before: PlainRule }
  | { readonly kind: 'changed'; readonly id: string; readonly before: PlainRule; readonly after: PlainRule }
  | { readonly kind: 'moved'; readonly id: string; readonly from: number; readonly to: number };

export type EditAction = 'put' | 'remove' | 'merge' | 'replace' | 'rollback';

export interface HistoryEntry {
  readonly revision: number;
  /** `initial` is revision 0. `recover` joins two lines of revisions after the storage lost its data. */
  readonly action: EditAction | 'initial' | 'recover';
  readonly author?: string | undefined;
  readonly approver?: string | undefined;
  readonly at: string;
  readonly comment?: string | undefined;
  /** The revision that a rollback returned to. */
  readonly restores?: number | undefined;
  readonly changes: readonly Change[];
}

export interface Proposal {
  readonly id: string;
  readonly document: string;
  readonly action: EditAction;
  readonly author: string;
  readonly at: string;
  readonly comment?: string | undefined;
  readonly restores?: number | undefined;
  readonly baseRevision: number;
  readonly changes: readonly Change[];
}

export interface EditResult {
  readonly status: 'published' | 'pending' | 'unchanged' | 'preview';
  readonly document: string;
  /** The document's revision after the call. */
  readonly revision: number;
  readonly changes: readonly Change[];
  readonly needsApproval?: boolean;
  readonly proposal?: Proposal;
}

export interface EnforcedRule {
  readonly id: string;
  readonly origin: 'code' | 'route' | 'document';
  readonly algorithm: string;
  readonly description: string;
  readonly keySources?: readonly string[] | undefined;
  readonly dryRun: boolean;
  readonly manual: boolean;
}

export interface DocumentBody {
  readonly document: string;
  readonly revision: number;
  readonly rules: readonly PlainRule[];
  /** What the answering process runs, with the code's and the routes' rules for the platform. */
  readonly enforced: readonly EnforcedRule[];
  /** Why that process runs older rules than the stored ones. */
  readonly problem?: string | undefined;
  /** The storage is unreachable, so there may be a newer revision. */
  readonly stale: boolean;
}

export interface DocumentList {
  readonly documents: readonly { readonly document: string; readonly revision: number; readonly ruleCount: number }[];
  readonly next?: string | undefined;
}

export type Series = 'passed' | 'delayed' | 'refused' | 'wouldRefuse';
export type RangeName = '10m' | '1h' | '24h';

export interface RefusedKey {
  readonly rule: string;
  readonly key: string;
  /** At least this many. */
  readonly refusals: number;
  /** Absent if the store did not say. */
  readonly blocked?: boolean | undefined;
}

export interface TrafficBody {
  /** When the first step starts. */
  readonly from: string;
  readonly stepMs: number;
  readonly steps: number;
  readonly rules: readonly ({ readonly id: string } & Readonly<Record<Series, readonly number[]>>)[];
  readonly mostRefused: readonly RefusedKey[];
}

export interface ProcessHealth {
  readonly id: string;
  readonly seenAt: string;
  readonly storeAvailable: boolean;
  /** These four cover about the last minute. */
  readonly storeCalls: number;
  readonly storeFailures: number;
  readonly meanMs: number;
  readonly slowestMs: number;
  /** Documents whose stored revision the process could not use. */
  readonly rejectedDocuments: number;
}

export interface HealthBody {
  readonly store: { readonly kind: 'memory' | 'valkey' | 'custom'; readonly available: boolean };
  readonly storage: { readonly kind: 'memory' | 'valkey'; readonly available: boolean; readonly error?: string };
  readonly processes: readonly ProcessHealth[];
}

export interface KeyState {
  readonly key: string;
  readonly blocked: boolean;
  /** What the next request would meet. Absent if the rule has no limit for it, or needs the request to know one. */
  readonly outcome?: string | undefined;
  readonly limit?: number | undefined;
  readonly used?: number | undefined;
  readonly remaining?: number | undefined;
  readonly resetAfterMs?: number | undefined;
  readonly retryAfterMs?: number | undefined;
}

export interface ExplanationBody {
  readonly rules: readonly {
    readonly ruleId: string;
    readonly applies: boolean;
    readonly reason: string;
    readonly key?: string | undefined;
    readonly outcome?: string | undefined;
    readonly dryRun?: boolean | undefined;
  }[];
  /** Attributes whose functions failed without the framework's own request. They were taken as absent. */
  readonly unresolvedAttributes: readonly string[];
}

export interface ProblemBody {
  readonly type: string;
  readonly title: string;
  readonly status: number;
  readonly detail: string;
  readonly problems?: readonly { readonly path: string; readonly message: string; readonly line?: number }[];
}
