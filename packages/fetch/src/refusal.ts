import type { Decision } from '@headgate/core';
import { isBody, PROBLEM_TYPE, problemJsonOf } from '@headgate/core/adapter';

/** The response to a refused request, still without the decision's headers. `respond` is the user's, if any. */
export async function refusalOf(decision: Decision<false>, respond: () => unknown): Promise<Response> {
  const status = decision.status;
  // A fetch handler cannot close a connection unanswered.
  if (status === 444) return new Response(null, { status, headers: { connection: 'close' } });
  const returned = await respond();
  if (typeof returned === 'string') return new Response(returned, { status });
  if (isBody(returned)) return Response.json(returned, { status });
  const own = returned as Response | undefined;
  if (!own?.headers)
    return new Response(problemJsonOf(decision), { status, headers: { 'content-type': PROBLEM_TYPE } });
  // 200 is what a `Response` has when nobody chose. Bun keeps the type of text in its blob, and not in its headers.
  return own.status === 200 ? new Response(own.body && (await own.blob()), { status, headers: own.headers }) : own;
}
