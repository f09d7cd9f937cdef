import { legacyTarget } from '@headgate/core/adapter';
import type { Context } from 'koa';

/** The targets that Koa may now be routing, if middleware has changed the one that was sent. */
export function rewritesOf(ctx: Context): string[] | undefined {
  const { url, originalUrl, mountPath, newRouterPath } = ctx;
  // @koa/router takes that in place of the path.
  const forRouter = typeof newRouterPath === 'string' && newRouterPath;
  if (!forRouter && url === originalUrl) return undefined;
  if (typeof mountPath !== 'string') return [legacyTarget(forRouter || url)];
  return rewritesUnder(mountPath, forRouter || ctx.path, legacyTarget(originalUrl));
}

/**
 * koa-mount cuts its prefix from the path. It notes only the latest prefix, and keeps that note once the request has
 * left it again. So a path that was rewritten is read with the prefix and without.
 */
function rewritesUnder(mountPath: string, path: string, sent: string): string[] | undefined {
  const [sentPath = ''] = sent.split(/[?#]/, 1);
  const rest = path.startsWith('/') ? path : `/${path}`;
  const prefix = mountPath.replace(/\/$/, '');
  const whole = prefix + rest;
  if (sentPath.endsWith(whole) || (rest === '/' && sentPath.endsWith(prefix))) return undefined;
  const hasLeft = `${rest}/`.startsWith(`${prefix}/`);
  if (hasLeft && sentPath.endsWith(rest)) return undefined;
  return hasLeft ? [rest, whole] : [whole, rest];
}
