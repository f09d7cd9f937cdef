import type { CheckRequest } from '@headgate/core';
import { fetchPeer } from '@headgate/core/adapter';
import type { Context } from 'hono';
import { HONO_READINGS } from './readings.js';
import { findRoute } from './route.js';

export function requestOf(c: Context): CheckRequest<Context> {
  const { req } = c;
  const { url } = req;
  const query = url.indexOf('?');
  return {
    ip: fetchPeer(req.raw, c.env),
    method: req.method,
    // The path that Hono routed. Each runtime builds `url` in its own way, and partly from the Host header.
    url: query < 0 ? req.path : req.path + url.slice(query),
    route: findRoute,
    // Over HTTP/2 and under `app.request()`, only the URL names the host.
    headers: { get: (name: string) => req.header(name) ?? (name === 'host' ? url.split('/')[2] : undefined) },
    native: c,
    reported: HONO_READINGS,
  };
}
