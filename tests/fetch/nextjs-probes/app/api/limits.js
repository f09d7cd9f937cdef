import { createLimiter } from '@headgate/fetch';

export const limiter = createLimiter({ id: 'probe', limit: 1000, window: '1m', trustProxy: process.env.TRUST_PROXY });
export const keyOf = (decision) => decision.results[0].key;
