import { Lookup, type UserFunction } from './lookup.js';
import type { Target } from './target.js';
import { RequestView, type ViewContext } from './view.js';

/** Whether a user function has thrown or given nothing, as it does when what it reads is not there yet. */
export function isAbsent(value: unknown): boolean {
  if (value instanceof Lookup) return value.state === 'failed';
  // The last is what `String(request.body?.email)` gives.
  return value === undefined || value === null || value === '' || value === 'undefined';
}

/** Reads a request for another view, and notes what the user functions give. `context` should warn of nothing. */
export class Probe extends RequestView {
  hasCalled = false;
  hasMetAbsent = false;

  constructor(
    private readonly view: RequestView,
    context: ViewContext,
  ) {
    super(view.request, context, undefined);
  }

  override call(userFunction: UserFunction): unknown {
    const value = this.view.call(userFunction);
    this.hasCalled = true;
    this.hasMetAbsent ||= isAbsent(value);
    return value;
  }

  override targetIfAny(): Target | undefined {
    return this.view.targetIfAny();
  }
}
