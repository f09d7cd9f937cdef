import type { Limiter, LimiterOptions } from '@headgate/core';
import { createLimiter, rateLimit } from '@headgate/express';
import { createLimiter as createOutboundLimiter, decisionOf, pacedFetch } from '@headgate/fetch';
import express, { type Express, type Request, type RequestHandler } from 'express';
import type { Member } from './accounts.js';
import { relay } from './relay.js';
import { customerRules, providerRules } from './rules.js';
import { isChat, MOST_OUTPUT, mostTokensOf, priceOf, type Tokens, totalOf } from './tokens.js';

const TOP_UP_MICRO_DOLLARS = 10_000;

interface Gateway {
  readonly app: Express;
  readonly customers: Limiter<Request>;
  readonly provider: Limiter<globalThis.Request>;
}

/** `shared` has what both limiters take, such as their `store`. */
export function createGateway(
  providerUrl: string,
  members: ReadonlyMap<string, Member>,
  shared: Pick<LimiterOptions, 'store' | 'clock' | 'logger' | 'storeTimeout'> = {},
): Gateway {
  const memberOf = (req: Request): Member => members.get(req.get('x-api-key') ?? '') as Member;
  const customers = createLimiter({
    ...shared,
    attributes: {
      member: (req) => memberOf(req).id,
      org: (req) => memberOf(req).org.id,
      plan: (req) => memberOf(req).org.plan,
      paid: (req) => memberOf(req).org.paid,
      mostTokens: (req) => totalOf(mostTokensOf(req.body)),
      highestPrice: (req) => priceOf(mostTokensOf(req.body)),
    },
    rules: customerRules,
  });
  const provider = createOutboundLimiter({ ...shared, rules: providerRules });

  const chat: RequestHandler = async (req, res) => {
    const leaving = new AbortController();
    res.on('close', () => leaving.abort());
    if (res.destroyed) leaving.abort();
    const attributes = { org: memberOf(req).org.id, mostTokens: totalOf(mostTokensOf(req.body)) };
    const call = { method: 'POST', body: JSON.stringify(req.body), signal: leaving.signal };
    const answer = await pacedFetch(provider, { attributes })(providerUrl, call).catch(() => undefined);
    const used: Tokens = { input: 0, output: 0 };
    const isWhole = answer?.ok && (await relay(answer, res, used).then(() => true, () => false));

    // However it has ended, the customer pays for what the provider has sent.
    const tokens = totalOf(used);
    await Promise.all([
      req.rateLimit?.setCost({ 'member-tokens': tokens, 'org-tokens': tokens, balance: priceOf(used) }),
      answer && decisionOf(answer).setCost({ tokens }),
    ]);
    if (isWhole) res.end();
    else if (res.headersSent) res.destroy();
    else res.status(503).type('json').json({ error: 'The provider is busy. You have paid nothing.' });
  };

  const balance: RequestHandler = async (req, res) => {
    const { id, paid } = memberOf(req).org;
    const { used, remaining } = await customers.usage('balance', id, { attributes: { paid } });
    res.json({ spent: used, left: remaining });
  };

  const app = express();
  app.use((req, res, next) => (memberOf(req) ? next() : res.status(401).json({ error: 'Send your key as x-api-key.' })));
  app.post('/chat', express.json(), refuseOtherBodies, rateLimit(customers), chat);
  app.get('/balance', balance);
  // It stands for your payment provider's webhook.
  app.post('/top-up', (req, res, next) => {
    memberOf(req).org.paid += TOP_UP_MICRO_DOLLARS;
    return balance(req, res, next);
  });
  return { app, customers, provider };
}

const refuseOtherBodies: RequestHandler = (req, res, next) => {
  if (isChat(req.body)) next();
  else res.status(400).json({ error: `Send JSON with a prompt, and max_tokens from 1 to ${MOST_OUTPUT}.` });
};
