import { ConfigError } from '@headgate/core';
import type { FastifyInstance } from 'fastify';
import type { RouteConfig } from './route-name.js';
import type { Hook } from './types.js';

const HOOKS: readonly Hook[] = ['onRequest', 'preValidation', 'preHandler'];

/** What @fastify/rate-limit reads in a route's `config.rateLimit`, apart from `hook`, which means the same to both. */
const FOREIGN_FIELDS = new Set([
  'max',
  'timeWindow',
  'keyGenerator',
  'ipv6Subnet',
  'allowList',
  'groupId',
  'cache',
  'nameSpace',
  'skipOnError',
  'ban',
  'onBanReach',
  'continueExceeding',
  'exponentialBackoff',
  'onExceeding',
  'onExceeded',
  'errorResponseBuilder',
  'enableDraftSpec',
  'addHeaders',
  'addHeadersOnExceeding',
]);

/** An item of `config.rateLimit`. `rule` is a rule or an id, which the limiter has yet to check. */
export interface RouteItem {
  readonly rule: unknown;
  readonly hook: unknown;
}

/** Where @fastify/rate-limit is registered too, one object serves both, and is ours only if it has a `limit`. */
export function routeItems(scope: FastifyInstance, { rateLimit = [] }: RouteConfig): RouteItem[] {
  if (rateLimit === false) return [];
  if (isObject(rateLimit) && scope.hasPlugin('@fastify/rate-limit')) {
    const fields = Object.entries(rateLimit).filter(([name]) => !FOREIGN_FIELDS.has(name));
    return 'limit' in rateLimit ? [itemOf(Object.fromEntries(fields))] : [];
  }
  return [rateLimit].flat().map(itemOf);
}

function itemOf(given: unknown): RouteItem {
  if (!isObject(given)) return { rule: given, hook: undefined };
  const { hook, ...rule } = given;
  return { rule, hook };
}

function isObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** A `hook` option, in any case. `route` is the route's name and the item's place, unless it is the plugin's. */
export function readHook(given: unknown, route?: [name: string, place: number]): Hook | undefined {
  const text = typeof given === 'string' ? given.trim().toLowerCase() : undefined;
  const hook = HOOKS.find((it) => it.toLowerCase() === text);
  if (hook || given === undefined) return hook;
  const got = typeof given === 'string' ? JSON.stringify(given) : `a value of type ${typeof given}`;
  throw new ConfigError([
    {
      path: route ? `[${JSON.stringify(route[0])}].rateLimit[${route[1]}].hook` : 'hook',
      steps: route ? [route[0], 'rateLimit', route[1], 'hook'] : ['hook'],
      message: `got ${got}, expected one of '${HOOKS.join("', '")}'`,
    },
  ]);
}
