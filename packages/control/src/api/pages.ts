import { createHmac } from 'node:crypto';
import { renewBrowserSecret } from '../http/browser-secret.js';
import type { Call } from '../http/call.js';
import { json, text } from '../http/responses.js';
import { DASHBOARD, DASHBOARD_POLICY, OPENAPI } from './pages.generated.js';
import type { Answer } from './wire.js';

export function getDashboard(): Response {
  return text(DASHBOARD, 'text/html; charset=utf-8', { 'content-security-policy': DASHBOARD_POLICY });
}

export function getOpenApi(): Response {
  return text(OPENAPI, 'application/json');
}

/** The key takes both the browser and the caller, so nobody has it after sign-out, and no process need store it. */
export function getCaller({ caller, query, request }: Call): Response {
  if (!query.flag('drafts')) return json({ id: caller.id } satisfies Answer<'getCaller'>);
  const { secret, cookie } = renewBrowserSecret(request);
  const draftKey = createHmac('sha512', secret).update(caller.id).digest('hex');
  return json({ id: caller.id, draftKey } satisfies Answer<'getCaller'>, { 'set-cookie': cookie });
}
