import { ConfigError } from '@headgate/core';
import { quote, toError } from '@headgate/core/internal';
import { checkWayIn, keepWayIn } from '../api/lockout.js';
import { checkDocumentName } from '../documents/check-rules.js';
import { StorageError } from '../storage/storage.js';
import { arrivalOf, mountPathOf } from './arrival.js';
import type { Call, Services } from './call.js';
import { Caller } from './caller.js';
import { refuseCrossSite } from './cross-site.js';
import { Query } from './query.js';
import { Problem, problem, problemResponse } from './responses.js';
import { findRoute, type Route } from './router.js';

/** A long-running process logs at most this many different unexpected errors. */
const MOST_LOGGED_ERRORS = 100;

export type Handler = (request: Request, native?: unknown) => Promise<Response>;

export function createHandler(routes: readonly Route[], services: Services, isClosed: () => boolean): Handler {
  const { settings } = services;
  const logged = new Set<string>();

  async function serve(request: Request, native: unknown): Promise<Response> {
    if (isClosed()) throw new Problem(503, 'The control API has been closed.');
    const arrival = arrivalOf(settings, request, native);
    // The figures are about the app's requests, and not the dashboard's own.
    if (arrival.decision) services.recorder.requests.count(arrival.decision, -1);
    refuseCrossSite(request, settings.trustedOrigins);
    const caller = await Caller.of(settings, request, native);
    if (!(caller instanceof Caller)) return caller;
    await checkWayIn(services, arrival, caller);
    const url = new URL(request.url);
    const { route, params } = findRoute(routes, request.method, url, settings.basePath);
    const { document, ...rest } = params;
    const call: Call = {
      ...services,
      request,
      arrival,
      mountPath: mountPathOf(arrival, route.path),
      caller,
      query: new Query(url.searchParams),
      document: document === undefined ? '' : documentOf(document),
      id: Object.values(rest)[0] ?? '',
    };
    try {
      const response = await route.run(call);
      // The change has been made, and this process knows the way in even if the storage does not.
      await keepWayIn(call, route).catch(() => {});
      return response;
    } catch (thrown) {
      throw thrown instanceof StorageError ? await unavailable(call, thrown) : thrown;
    }
  }

  function unexpected(thrown: unknown): Response {
    const { message } = toError(thrown);
    if (logged.size < MOST_LOGGED_ERRORS) {
      logged.add(message);
      settings.operations.warn('CONTROL_REQUEST_FAILED', `a control request failed: ${quote(message)}`, message);
    }
    return problem(500, { detail: `The request failed. The server's log has the cause.` });
  }

  return async (request, native) => {
    const response = await serve(request, native).catch((thrown) => problemResponse(thrown) ?? unexpected(thrown));
    return request.method === 'HEAD' ? new Response(null, response) : response;
  };
}

/** The cause may name an internal address, which is not for tenants. */
async function unavailable({ caller, request }: Call, { message }: StorageError): Promise<Problem> {
  const cause = (await caller.may('read', 'health')) ? `: ${message.replace(/\.$/, '')}` : '';
  const advice = request.method === 'GET' ? '' : ' A change may still have arrived, so look before you send it again.';
  return new Problem(503, `The storage is unavailable${cause}.${advice}`, { 'retry-after': '1' });
}

function documentOf(name: string): string {
  try {
    return checkDocumentName(name);
  } catch (thrown) {
    if (!(thrown instanceof ConfigError)) throw thrown;
    throw new Problem(404, `That is no document's name: ${thrown.problems[0]?.message}.`);
  }
}
