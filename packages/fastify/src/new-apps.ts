import { subscribe } from 'node:diagnostics_channel';
import type { FastifyInstance, RouteOptions } from 'fastify';
import { addLastHook } from './postponed.js';
import { markVariant } from './route-name.js';

/** What only `onRoute` can do for a route. Doing it twice is harmless. */
export function prepareRoute(this: FastifyInstance, route: RouteOptions): void {
  markVariant.call(this, route);
  addLastHook.call(this, route);
}

// A plugin that is not awaited adds its hooks after the routes.
subscribe('fastify.initialization', (message) => {
  (message as { fastify: FastifyInstance }).fastify.addHook('onRoute', prepareRoute);
});
