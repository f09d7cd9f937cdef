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
