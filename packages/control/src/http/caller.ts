import type { Identity, Permission } from '../control-types.js';
import type { Settings } from '../options.js';
import { withDeadline } from '../timing.js';
import { Problem } from './responses.js';

const HOST_TIMEOUT_MS = 10_000;

/** What `authorize` is asked about for one rule. */
export function ruleEntry(document: string, id: string): string {
  return `${document}/rules/${id}`;
}

/** Who is calling, and what the host lets them do. */
export class Caller {
  /** The host is asked each question once a request. */
  private readonly answers = new Map<string, Promise<boolean>>();

  private constructor(
    readonly id: string,
    private readonly principal: Identity,
    private readonly authorize: Settings['authorize'],
  ) {}

  /** Gives the host's own response if it has one. Throws a 401 if nobody is calling. */
  static async of(
    { authenticate, authorize }: Settings,
    request: Request,
    native: unknown,
  ): Promise<Caller | Response> {
    const principal = await askHost('authenticate', authenticate(request, native));
    if (!principal) throw new Problem(401, 'Sign in first: the request has no credentials that this server accepts.');
    if (isResponse(principal)) return principal;
    const id = typeof principal === 'string' ? principal : principal.id;
    if ((typeof id === 'string' && id !== '') || Number.isFinite(id)) return new Caller(`${id}`, principal, authorize);
    throw new TypeError('authenticate must give a name, an object with an `id`, a Response, or nothing');
  }

  may(permission: Permission, entry: string): Promise<boolean> {
    const question = `${permission} ${entry}`;
    const ask = async (): Promise<boolean> =>
      (await askHost('authorize', this.authorize(this.principal, permission, entry))) === true;
    const answer = this.answers.get(question) ?? ask();
    this.answers.set(question, answer);
    return answer;
  }

  /** Throws a 403 unless the caller has the permission on every entry. */
  async must(permission: Permission, ...entries: readonly string[]): Promise<void> {
    for (const entry of entries) {
      if (!(await this.may(permission, entry))) throw new Problem(403, `${this.id} may not ${permission} ${entry}.`);
    }
  }

  /** The items on whose entries the caller has the permission. */
  async filter<T>(permission: Permission, items: readonly T[], entryOf: (item: T) => string): Promise<T[]> {
    const answers = await Promise.all(items.map((item) => this.may(permission, entryOf(item))));
    return items.filter((_, index) => answers[index]);
  }
}

function askHost<T>(name: string, answer: T | PromiseLike<T>): Promise<T> {
  return withDeadline(HOST_TIMEOUT_MS, answer, () => new Problem(503, `The server's ${name} function did not answer.`));
}

/** Not `instanceof`, since some servers replace the global class. */
function isResponse(value: unknown): value is Response {
  const { status, arrayBuffer } = value as Partial<Response>;
  return typeof status === 'number' && typeof arrayBuffer === 'function';
}
