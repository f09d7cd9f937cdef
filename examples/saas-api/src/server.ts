import type { AddressInfo } from 'node:net';
import { createControl } from '@headgate/control';
import { createLimiter, rateLimit } from '@headgate/express';
import { valkeyStore } from '@headgate/valkey';
import express from 'express';
import { Billing } from './billing.js';
import { anchorOf, Customers } from './customers.js';
import { connect } from './database.js';
import { operatorAuthentication, operatorMay } from './operators.js';
import { routes, unavailable } from './routes.js';
import { planRules, protectionRules } from './rules.js';
import { TopUps } from './top-ups.js';

const { PORT = '3000', VALKEY_URL, STORE_TIMEOUT, LOOKUP_TIMEOUT } = process.env;
const { OPERATORS = '', VIEWERS = '', TENANT_OPERATORS = '' } = process.env;
if (!VALKEY_URL) {
  console.error('Set VALKEY_URL to the Valkey that the processes share, such as redis://127.0.0.1:6379.');
  process.exit(1);
}

const [database, subscriber] = await Promise.all([connect(VALKEY_URL), connect(VALKEY_URL)]);
const customers = new Customers(database);
await customers.follow(subscriber);

const limiter = createLimiter({
  store: valkeyStore({ url: VALKEY_URL }),
  storeTimeout: STORE_TIMEOUT,
  lookupTimeout: LOOKUP_TIMEOUT,
  trustProxy: ['loopback'],
  attributes: {
    account: ({ body }) => (typeof body?.email === 'string' ? body.email.trim().toLowerCase() : undefined),
    customer: async (req) => (await customers.of(req))?.id,
    plan: async (req) => (await customers.of(req))?.plan,
    since: (req) => customers.of(req).then((customer) => customer && anchorOf(customer)),
    tenant: async (req) => (await customers.of(req))?.tenant,
  },
  rules: protectionRules,
});
limiter.setRules(planRules);

// It uses the limiter's Valkey. Once an operator has changed the plans, the stored ones replace those above.
const control = createControl({
  limiter,
  authenticate: operatorAuthentication({ staff: OPERATORS, viewer: VIEWERS, tenant: TENANT_OPERATORS }),
  authorize: operatorMay,
});
await control.ready;

const billing = new Billing(limiter, customers);
limiter.on('threshold', (event) => billing.sendNotice(event));

const topUps = new TopUps(database, control.overrides, billing, customers);
// A round that fails is made up for by the next.
const topUpRounds = setInterval(() => topUps.followAll().catch(() => {}), 1000);

const app = express();
app.use('/admin/limits', rateLimit(limiter), control.handle);
// The body is parsed first, because the login rules read the account from it.
app.use(express.json(), rateLimit(limiter), routes(customers, billing, topUps), unavailable);

const server = app.listen(Number(PORT), '127.0.0.1', (error) => {
  if (error) {
    console.error(`Cannot listen on port ${PORT} (${error.message}). Choose another with PORT=3001.`);
    process.exit(1);
  }
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});

// Requests in flight end first. Control then sends its last figures, and takes this process off the dashboard.
process.once('SIGTERM', () => {
  server.close(async () => {
    clearInterval(topUpRounds);
    await control.close();
    await limiter.close();
    database.disconnect();
    subscriber.disconnect();
  });
});
