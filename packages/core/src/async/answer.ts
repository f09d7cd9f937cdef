import type { Answer } from '../contract.js';

/**
 * `then` for a value that may be at hand already, in which case no promise is made.
 *
 * @example
 * return andThen(mount.enter(request, undefined), (passage) => admit(res, passage));
 */
export function andThen<Value, Result>(answer: Answer<Value>, next: (value: Value) => Answer<Result>): Answer<Result> {
  return answer instanceof Promise ? answer.then(next) : next(answer);
}

/** `catch` for work that may throw at once or reject later. */
export function attempt<Value>(
  work: () => Answer<Value>,
  onFailure: (thrown: unknown) => Answer<Value>,
): Answer<Value> {
  try {
    const answer = work();
    return answer instanceof Promise ? answer.catch(onFailure) : answer;
  } catch (thrown) {
    return onFailure(thrown);
  }
}

/**
 * Frameworks read a thrown `undefined` or `'route'` as "carry on", so whatever user code throws becomes an Error.
 *
 * @example
 * refusing.catch((thrown) => next(toError(thrown)));
 */
export function toError(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown;
  const { message } = Object(thrown) as { message?: unknown };
  // An error of another realm, or an error-like object, may carry a status that the framework reads.
  if (typeof message === 'string') return thrown as Error;
  const text = Object(thrown) === thrown ? 'an object' : String(thrown);
  return new Error(`a value that is not an Error was thrown: ${text}`, { cause: thrown });
}
