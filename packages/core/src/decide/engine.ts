import { Field } from '../config/field.js';
import type { Store } from '../contract.js';
import { Reporter } from '../reporting/reporter.js';
import type { RequestView, ViewContext } from '../request/view.js';
import { OverrideTable } from '../rules/overrides/override-table.js';
import { Rulebook } from '../rules/rulebook.js';
import { Deadlines } from '../store/deadline.js';
import { AddressOverrides } from './overridden.js';
import { Queue } from './queue/queue.js';
import { readSettings, ruleFields, type Settings } from './settings.js';
import { Stores } from './stores.js';

/** One request's chance to get past bans and documents' rules, to sign in to the control API. Neither method rejects. */
export interface Try {
  take(): Promise<boolean>;
  giveBack(): Promise<void>;
}

export type FindTry = (url: string, view: Pick<RequestView, 'clientText' | 'header'>) => Try | undefined;

/** The parts of one limiter, which all its requests share. */
export class Engine {
  readonly settings: Settings;
  readonly rulebook: Rulebook;
  readonly overrides = new OverrideTable();
  readonly addressOverrides: AddressOverrides;
  readonly reporter: Reporter;
  readonly context: ViewContext;
  /** The same without warnings, for a request that is only tried out. */
  readonly silentContext: ViewContext;
  readonly lookupDeadlines: Deadlines;
  readonly queue: Queue;
  readonly stores: Stores;
  /** Set by the control API while an operator must be able to reach it, to undo a change. */
  findTry: FindTry | undefined = undefined;

  constructor(options: unknown, defaultStore: (() => Store) | undefined) {
    const field = new Field(options);
    const settings = readSettings(field, defaultStore);
    const { defaults, requiresIds, store, headerStyles, clients, attributes, clock } = settings;
    const listContext = { defaults, requiresIds, store, headerStyles, overrides: this.overrides };
    this.settings = settings;
    this.addressOverrides = new AddressOverrides(listContext);
    this.rulebook = new Rulebook(listContext, [...attributes.keys()], ruleFields(field));
    field.throwIfBad();
    this.reporter = new Reporter(settings.logger, clock);
    const now = (): number => clock?.() ?? store.now?.() ?? Date.now();
    this.context = { clients, attributes, now, warn: (...warning) => this.reporter.warn(...warning) };
    this.silentContext = { clients, attributes, now, warn: undefined };
    clients.warnOfIgnoredHeader(this.context);
    this.lookupDeadlines = new Deadlines(settings.lookupTimeoutMs);
    this.stores = new Stores(settings, this.reporter, this.context);
    this.queue = new Queue(this.stores.primary.guarded, this.stores.primary.canFail, this.reporter, clock);
  }

  warnOfUnreachableDocuments(): void {
    for (const name of this.rulebook.unreachableScopes) {
      const message = `there are ${name} documents, but no attribute named '${name}' says which one a request meets`;
      this.reporter.warn('UNREACHABLE_DOCUMENTS', message, name);
    }
  }
}
