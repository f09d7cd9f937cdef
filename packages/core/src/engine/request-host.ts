import type { Settings, UserFunction } from '../config/options.js';
import type { Reporter } from '../reporting/reporter.js';
import type { ClientFinder } from '../request/client.js';
import type { RequestView, ViewHost } from '../request/view.js';

/** Looking for forwarding headers costs some frameworks 2% of a request, so after this many, only a sample is looked at. */
const THOROUGH_INSPECTIONS = 1000;
/** A prime, so that it does not fall in step with a client's pattern. */
const SAMPLE_ONE_IN = 61;

/** What a limiter lends to its request views: its options, its clock, and an eye for likely mistakes. */
export class RequestHost implements ViewHost {
  readonly clients: ClientFinder;
  readonly attributes: ReadonlyMap<string, UserFunction>;
  private hasWarnedOfProxy = false;
  private inspections = 0;

  constructor(
    private readonly settings: Settings,
    private readonly reporter: Reporter,
    attributes = settings.attributes,
  ) {
    this.clients = settings.clients;
    this.attributes = attributes;
  }

  now(): number {
    return this.settings.clock?.() ?? this.settings.store.now?.() ?? Date.now();
  }

  warn(code: string, message: string, subject?: string): void {
    this.reporter.warn(code, message, subject);
  }

  inspectClient(view: RequestView, found: boolean): void {
    if (this.samplesNext()) this.lookForProxy(view);
    if (!found) this.warn('NO_CLIENT_ADDRESS', 'a request has no client address. All such requests share one counter');
  }

  /** Counts a request, and tells whether it is one for `lookForProxy`. */
  samplesNext(): boolean {
    return ++this.inspections <= THOROUGH_INSPECTIONS || this.inspections % SAMPLE_ONE_IN === 0;
  }

  lookForProxy(view: RequestView): void {
    if (!view.request.headers || this.hasWarnedOfProxy || !this.clients.suspectsProxy(view.peer, view)) return;
    this.hasWarnedOfProxy = true;
    this.warn(
      'UNTRUSTED_PROXY',
      'a request from a private address has a forwarding header, but trustProxy is not set, so all the clients ' +
        'behind that proxy share one counter. List your proxies in trustProxy, or set it to false',
    );
  }
}
