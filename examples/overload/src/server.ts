import type { AddressInfo } from 'node:net';
import { rateLimit } from '@headgate/express';
import express from 'express';
import { query } from './database.js';

const app = express();

if (!process.argv.includes('--without-the-rule')) {
  app.use(
    rateLimit({
      algorithm: 'adaptive',
      // A real app finds the customer from a session or an API key, and never believes a header.
      attributes: { customer: (req) => req.get('x-customer') },
      queue: { fairBy: 'attr.customer' },
      logger: false,
    }),
  );
}

app.get('/', async (_req, res) => {
  res.json(await query());
});

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});
