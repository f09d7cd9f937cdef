import { type RouteFinder, routeOf } from '@headgate/core/adapter';
import { RequestMethod, type Type, type VersioningOptions, VersioningType } from '@nestjs/common';
import type { PlatformRequest } from './transports/platform.js';

/**
 * The source `route` of a controller's handler, which has one value for each handler. That is `name` where the handler
 * has several templates, or may share its template with another.
 */
export function routeSource(
  type: Type,
  handler: object,
  name: string,
  versioning: VersioningOptions | undefined,
): string | RouteFinder<PlatformRequest> {
  const method = RequestMethod[Reflect.getMetadata('method', handler)];
  const ownVersion = Reflect.getMetadata('__version__', handler) ?? Reflect.getMetadata('__version__', type);
  const isInPath = versioning?.type === VersioningType.URI;
  const partsOfPath = [
    Reflect.getMetadata('path', type),
    Reflect.getMetadata('path', handler),
    isInPath && (ownVersion ?? versioning.defaultVersion),
  ];
  const hasSeveral = partsOfPath.some((it) => Array.isArray(it) && it.length > 1);
  const mayShare = Reflect.getMetadata('host', type) || (versioning && !isInPath && ownVersion);
  if (method === undefined || hasSeveral || mayShare) return name;
  return (req) => {
    const template = req.raw ? req.routeOptions?.url : req.route?.path;
    return template === undefined ? name : routeOf(method, String(template));
  };
}
