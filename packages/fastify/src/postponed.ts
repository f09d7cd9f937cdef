import type { FastifyInstance, FastifyReply, FastifyRequest, RouteOptions } from 'fastify';

export type Done = (error?: Error) => void;

/** Registered, since an app may load both the ES module and the CommonJS build. */
const STEPS = Symbol.for('headgate.postponed');
/** In the `config` of a route whose last `preHandler` hook takes the steps. */
const HAS_LAST_HOOK = Symbol.for('headgate.takesPostponed');

/** What one registration has left until the body and the other hooks are done. */
interface Step {
  decide(done: Done): void;
  count(): void;
}

type Waiting = FastifyRequest & { [STEPS]?: Step[] };

/** If the app answers first, as for a bad body or from a hook, the step counts the request afterwards. */
export function postpone(request: Waiting, reply: FastifyReply, step: Step): void {
  const steps = request[STEPS] ?? [];
  request[STEPS] = steps;
  steps.push(step);
  // Not in `onSend`, where it could still refuse: while an answer is held up, Fastify goes on to the handler.
  reply.raw.once('finish', () => {
    if (steps.includes(step) && request.rateLimit?.allowed) step.count();
  });
}

/** An `onRoute` hook. The steps come after the route's own hooks, one of which may say who the user is. */
export function addLastHook(this: FastifyInstance, route: RouteOptions): void {
  route.config = Object.assign({}, route.config, { [HAS_LAST_HOOK]: true });
  // Once the other `onRoute` hooks have run, since one may add or replace hooks.
  this.after(() => {
    route.preHandler = [...[route.preHandler ?? []].flat().filter((hook) => hook !== takeSteps), takeSteps];
  });
}

/** The instance's `preHandler` hook, for what `onRoute` never saw. */
export function takeStepsUnlessRouteDoes(request: Waiting, reply: FastifyReply, done: Done): void {
  if (request[STEPS] === undefined || HAS_LAST_HOOK in request.routeOptions.config) done();
  else takeSteps(request, reply, done);
}

function takeSteps(request: Waiting, reply: FastifyReply, done: Done): void {
  const step = request[STEPS]?.shift();
  if (step === undefined) done();
  else step.decide((error) => (error ? done(error) : takeSteps(request, reply, done)));
}
