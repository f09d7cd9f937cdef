import { andThen } from '../async/answer.js';
import type { Answer } from '../contract.js';
import type { LimiterDecision } from '../decide/decision.js';
import type { Decision } from '../reporting/records.js';
import type { CheckRequest } from '../request/check-request.js';
import { followResponse } from './follow-response.js';
import { isDecision, type Mount, type Passage } from './mount.js';
import { hangUp, type NodeResponse, onClose } from './node-connection.js';

/** What is left for the adapter: run the handler, write the refusal, or nothing, since there is nobody to answer. */
export type Course = 'handle' | 'refuse' | 'drop';

/** Other limiters write to `rateLimit` too, so later mounts find the decision here if it has gone from there. */
const LATEST = Symbol.for('headgate.decision');
type Remembering = NodeResponse & { [LATEST]?: Decision };

const USUAL = { setsHeaders: true };

/**
 * Carries out a passage on Node's response: sets the headers, waits out the delay, hangs up for status 444, and
 * settles when the response comes. It makes a promise only for a delay.
 * With `setsHeaders: false`, the decision's headers are left to the caller.
 *
 * @example
 * if ((await admit(res, passage)) === 'handle') handler(req, res);
 */
export function admit(res: NodeResponse, passage: Passage, { setsHeaders } = USUAL): Answer<Course> {
  const { decision } = passage;
  if (setsHeaders && !res.headersSent) {
    const { headers } = decision;
    for (const name of passage.staleHeaders) res.removeHeader(name);
    for (const name in headers) res.setHeader(name, headers[name] as string);
  }
  if (passage.lease) followResponse(res, passage.lease);
  const stayed = passage.waitOut((onLeft) => onClose(res, onLeft));
  if (stayed !== true) return andThen(stayed, (it) => (it ? 'handle' : 'drop'));
  if (decision.allowed) return 'handle';
  if (decision.status !== 444 && !res.headersSent) return 'refuse';
  // The request ends here, even if only one of its calls was refused.
  void (decision as unknown as LimiterDecision).cancel();
  // Something else, such as a timeout, may have answered while the store was being asked.
  if (!res.writableEnded) hangUp(res);
  return 'drop';
}

/**
 * A request's whole way through a mount on Node: decides it, leaves the decision at `holder.rateLimit` for handlers
 * and later mounts, admits it, and calls `follow`. It makes a promise only if one of those has to wait.
 *
 * @example
 * passThrough(mount, nodeRequest(req, req.url, req), req, res, (course) => course === 'handle' && next());
 */
export function passThrough<Result>(
  mount: Mount,
  request: CheckRequest,
  holder: { rateLimit?: Decision },
  res: NodeResponse,
  follow: (course: Course, passage: Passage) => Answer<Result>,
): Answer<Result> {
  const held = holder.rateLimit;
  const earlier = isDecision(held) ? held : (res as Remembering)[LATEST];
  const pass = (passage: Passage): Answer<Result> => {
    (res as Remembering)[LATEST] = passage.decision;
    if (passage.replaces(held)) holder.rateLimit = passage.decision;
    const course = admit(res, passage);
    return typeof course === 'string' ? follow(course, passage) : course.then((it) => follow(it, passage));
  };
  const entered = mount.enter(request, earlier, undefined, res);
  return entered instanceof Promise ? entered.then(pass) : pass(entered);
}

/**
 * Whether what `respond` returned is a body to send: text, or plain data. Anything else that an arrow function happens
 * to return, such as the response or a timer, is not.
 *
 * @example
 * const returned = await respond(decision, req, res);
 * if (isBody(returned) && !res.headersSent) res.send(returned);
 */
export function isBody(returned: unknown): returned is string | object {
  return typeof returned === 'string' || Array.isArray(returned) || returned?.constructor?.name === 'Object';
}
