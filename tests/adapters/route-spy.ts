import { createLimiter } from '@headgate/express';
import { onTestFinished } from 'vitest';
import { begin } from './contract/client.ts';
import { createServer, listen } from './contract/drivers/node-server.js';

/** A limiter that refuses nobody, and tells the route that each request was counted for. */
export function routeSpy() {
  const limiter = createLimiter({ id: 'spy', key: 'route', limit: 1000, window: '1m', logger: false });
  const warnings = [];
  const counted = [];
  limiter.on('warning', (warning) => warnings.push(warning));
  limiter.on('decision', ({ results }) => counted.push(...results.map(({ key }) => decodeURIComponent(key))));

  async function serve(listener) {
    const { port, close } = await listen({}, createServer({}, listener));
    onTestFinished(close);
    async function routeOf(target, headers) {
      await begin({ port }, target, headers).done;
      return counted.splice(0).join(' and ');
    }
    async function routesOf(...targets) {
      const routes = [];
      for (const target of targets) routes.push(await routeOf(target));
      return routes;
    }
    return { routeOf, routesOf, warnings };
  }
  return { limiter, warnings, serve };
}
