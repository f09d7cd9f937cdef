import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorRequestHandler, type Request, Router } from 'express';
import type { Billing } from './billing.js';
import type { Customers } from './customers.js';
import type { TopUps } from './top-ups.js';

const DEMO_PASSWORD = 'correct horse';
const TOP_UP_REQUESTS = 10;
const CLOCK_SKEW_SECONDS = 60;

/** The app itself. All it knows of limits is the `x-score` header, `setCost`, `billing` and `topUps`. */
export function routes(customers: Customers, billing: Billing, topUps: TopUps): Router {
  const router = Router();

  router.get('/', (_req, res) => {
    res.json({ page: 'home' });
  });

  router.post('/login', async (req, res) => {
    // As long as hashing a password takes.
    await sleep(50);
    res.sendStatus(req.body?.password === DEMO_PASSWORD ? 200 : 401);
  });

  router.post('/signup', async (req, res) => {
    // A real app would take the tenant from an invitation.
    const { tenant } = req.query;
    res.status(201).json(await customers.create(typeof tenant === 'string' ? tenant : undefined));
  });

  router.use(['/api', '/upgrade', '/usage', '/top-up', '/renew'], async (req, res, next) => {
    res.locals.customer = await customers.of(req);
    if (res.locals.customer) next();
    else res.sendStatus(401);
  });

  router.post('/upgrade', async (req, res) => {
    await customers.save(apiKeyOf(req), { ...res.locals.customer, plan: 'pro' });
    await topUps.follow(apiKeyOf(req));
    res.sendStatus(204);
  });

  // A real app would take this from its payment provider's webhook.
  router.post('/renew', async (req, res) => {
    const now = Math.floor(Date.now() / 1000);
    const start = req.body?.current_period_start ?? now;
    if (!Number.isInteger(start) || start <= 0 || start > now + CLOCK_SKEW_SECONDS) {
      return void res.status(400).json({ error: 'current_period_start must be epoch seconds, and not in the future.' });
    }
    await customers.renew(apiKeyOf(req), start);
    await topUps.follow(apiKeyOf(req));
    res.sendStatus(204);
  });

  // Not under /api, so that they cost nothing, and work when the quota is spent.
  router.get('/usage', async (_req, res) => {
    const { customer } = res.locals;
    res.json({ ...(await billing.usageOf(customer)), notices: await customers.noticesOf(customer.id) });
  });

  router.post('/top-up', async (req, res) => {
    await topUps.buy(apiKeyOf(req), TOP_UP_REQUESTS);
    res.json(await billing.usageOf(res.locals.customer));
  });

  return router.use('/api', apiRoutes());
}

/** The database or the store has failed, unless the error has a status of its own, as one for bad JSON has. */
export const unavailable: ErrorRequestHandler = (error, _req, res, next) => {
  if (error.status || res.headersSent) return next(error);
  console.error(`A request failed: ${error.message}`);
  res.set('retry-after', '1').sendStatus(503);
};

function apiRoutes(): Router {
  const router = Router();

  router.get('/me', (_req, res) => {
    res.json(res.locals.customer);
  });

  router.get('/report', (req, res) => {
    const rows = countIn(req, 'rows');
    res.set('x-score', String(rows)).json({ rows });
  });

  router.post('/chat', async (req, res) => {
    const tokens = countIn(req, 'tokens');
    res.type('text');
    // Like a model's, this work goes on and has its price even if the client leaves.
    for (let sent = 0; sent < tokens; sent += 50) {
      res.write('token '.repeat(Math.min(50, tokens - sent)));
      await sleep(20);
    }
    await req.rateLimit.setCost(tokens);
    res.end();
  });

  return router;
}

/** For the routes that have found its customer. */
function apiKeyOf(req: Request): string {
  return req.get('x-api-key') as string;
}

/** A query parameter as a whole number from 1 to 1000. */
function countIn(req: Request, name: string): number {
  return Math.min(1000, Math.max(1, Math.floor(Number(req.query[name])) || 1));
}
