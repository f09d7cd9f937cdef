import { once } from 'node:events';
import http from 'node:http';
import { onTestFinished } from 'vitest';

/** Serves a control under a base path, and gives its address. */
export async function listen(control) {
  const server = http.createServer(control.handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}/admin/limits`, stop };
}

const perCustomer = { key: 'attr.customer', revealKey: true };

export const DEMO_CODE_RULES = [
  { id: 'pages', match: { path: '/' }, algorithm: 'leaky-bucket', limit: 5, window: '1s', burst: 12, delayAfter: 8 },
];

export const DEMO_RULES = [
  {
    id: 'api',
    match: { path: '/api/**' },
    ...perCustomer,
    algorithm: 'token-bucket',
    limit: { by: 'attr.plan', values: { pro: 600 }, default: 60 },
    window: '1m',
  },
  {
    id: 'login',
    match: { method: 'POST', path: '/login' },
    algorithm: 'sliding-log',
    limit: 5,
    window: '1m',
    blockFor: '15m',
  },
];

export const DEMO_TRIAL = {
  id: 'exports',
  match: { path: '/export' },
  ...perCustomer,
  limit: 20,
  window: '1m',
  dryRun: true,
};

/** Ten seconds of made-up requests: a steady base, a customer's runaway job, and two password guessers. */
export function demoRequests(step) {
  const wave = (mean, swing, speed) =>
    Math.round(mean + swing * Math.sin(step * speed) + (swing / 2) * Math.sin(step * 2.3));
  const times = (count, request) => Array.from({ length: Math.max(0, count) }, (_, index) => request(index));
  const customer = (url, id, plan) => ({ ip: '192.0.2.1', url, attributes: { customer: `customer-${id}`, plan } });
  const login = (ip) => ({ ip, method: 'POST', url: '/login' });
  return [
    ...times(wave(45, 10, 0.2), (index) => ({ ip: `10.0.0.${index}`, url: '/' })),
    ...times(step % 9 > 5 ? wave(16, 4, 1) : 0, () => ({ ip: '198.51.100.23', url: '/' })),
    ...times(wave(90, 18, 0.15), (index) => customer('/api/orders', index % 7, 'pro')),
    ...times(step > 30 && step < 50 ? wave(70, 14, 0.5) : 4, () => customer('/api/orders', 1042, 'free')),
    ...times(wave(14, 4, 0.3), (index) => login(`10.1.${step}.${index}`)),
    ...times(step > 12 && step < 24 ? wave(18, 4, 1) : 0, () => login('203.0.113.77')),
    ...times(step > 47 ? wave(11, 3, 1) : 0, () => login('2001:db8:4f::9')),
    ...times(wave(9, 3, 0.4), (index) => customer('/export', index % 7)),
    ...times(step > 38 ? wave(8, 2, 0.7) : 0, () => customer('/export', 318)),
  ];
}
