import { createLimiter } from '@headgate/fetch';

const makeLimiter = () =>
  createLimiter({
    // Unset, clients are counted by their socket. Behind a proxy or on a platform, name it: 1, loopback or 10.0.0.0/8.
    trustProxy: process.env.TRUST_PROXY,
    rules: [
      { id: 'items', match: { path: '/api/items/:id' }, algorithm: 'sliding-log', limit: 5, window: '1m' },
      {
        id: 'login',
        match: { any: [{ path: '/api/login' }, { action: 'login' }] },
        algorithm: 'sliding-log',
        limit: 3,
        window: '15m',
        countWhen: { status: 401 },
      },
    ],
  });

// Route handlers and pages each load their own copy of this file, and must share the counters in memory.
const shared = globalThis as { limiter?: ReturnType<typeof makeLimiter> };
shared.limiter ??= makeLimiter();

export const { limiter } = shared;
