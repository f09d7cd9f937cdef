import assert from 'node:assert/strict';
import { SET_UPS } from '../set-ups.mjs';
import { settings, WINDOW_MS } from './stage.mjs';

export const setUp = SET_UPS[settings.setUp];
export const { clients = 10_000 } = settings;

const windowNow = () => Math.floor(Date.now() / WINDOW_MS);
const firstWindow = windowNow();
let sent = 0;

const { team, member } = settings;
let checks = 0;

/** The clients take turns. In a team they come at random, as through a load balancer. */
export const nextRequest = () => setUp.request(team ? Math.floor(Math.random() * clients) : sent++ % clients);

/** What each rule says is used, whichever library answered. */
function usedIn(answer) {
  if (answer.results) return answer.results.map(({ used }) => used);
  return [answer.consumedPoints ?? answer.totalHits ?? answer.count];
}

/** A contender that skipped a rule, mixed clients up or failed open would pass for a fast one. */
export async function assertCounted(decide) {
  // A member of a team does not know what the others sent, so it has a client of its own for this.
  const visits = team ? ++checks : Math.floor(sent / clients) + 1;
  const answers = await Promise.all([decide(team ? setUp.request(clients + member) : nextRequest())].flat());
  const used = (setUp.settles ? answers.slice(0, 1) : answers).flatMap(usedIn);
  const what = `${settings.library} in ${settings.setUp}, on a client's request number ${visits}`;
  assert.equal(used.length, setUp.rulesMet ?? 1, `${what}, ran ${used.length} rules`);
  const most = setUp.settles ? 1 : visits;
  const least = windowNow() === firstWindow ? most : 1;
  assert(
    used.every((units) => units >= least && units <= most),
    `${what}, counted ${used}`,
  );
}
