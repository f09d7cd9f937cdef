import { setTimeout as sleep } from 'node:timers/promises';
import { type Request, Router } from 'express';
import type { Customers } from './customers.js';

const DEMO_PASSWORD = 'correct horse';

/** The app itself. All it knows of limits is the `x-score` header and `setCost`. */
export function routes(customers: Customers): Router {
  const router = Router();

  router.get('/', (_req, res) => {
    res.json({ page: 'home' });
  });

  router.post('/login', async (req, res) => {
    // As long as hashing a password takes.
    await sleep(50);
    res.sendStatus(req.body?.password === DEMO_PASSWORD ? 200 : 401);
  });

  router.post('/signup', async (_req, res) => {
    res.status(201).json(await customers.create());
  });

  router.use(['/api', '/upgrade'], async (req, res, next) => {
    res.locals.customer = await customers.find(req.get('x-api-key'));
    if (res.locals.customer) next();
    else res.sendStatus(401);
  });

  router.post('/upgrade', async (req, res) => {
    await customers.save(req.get('x-api-key') as string, { ...res.locals.customer, plan: 'pro' });
    res.sendStatus(204);
  });

  router.get('/api/me', (_req, res) => {
    res.json(res.locals.customer);
  });

  router.get('/api/report', (req, res) => {
    const rows = countIn(req, 'rows');
    res.set('x-score', String(rows)).json({ rows });
  });

  router.post('/api/chat', async (req, res) => {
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

/** A query parameter as a whole number from 1 to 1000. */
function countIn(req: Request, name: string): number {
  return Math.min(1000, Math.max(1, Math.floor(Number(req.query[name])) || 1));
}
