import type { Limiter } from '@headgate/core';
import { Field, type Operations, operationsOf } from '@headgate/core/internal';
import type { Meter } from '@opentelemetry/api';
import type { Registry } from 'prom-client';
import type { ControlOptions } from './control-types.js';
import { type Place, readPlace } from './storage/place.js';

const FIELDS = [
  'limiter',
  'authenticate',
  'authorize',
  'basePath',
  'storage',
  'approvals',
  'keepRevisions',
  'maxBodyBytes',
  'trustedOrigins',
  'metrics',
];

/** The options, checked and with their defaults. */
export interface Settings extends Pick<ControlOptions, 'authenticate' | 'authorize'> {
  readonly limiter: Limiter;
  readonly operations: Operations;
  /** Its segments, decoded. */
  readonly basePath: readonly string[];
  readonly storage: Place;
  readonly approvals: boolean;
  readonly keepRevisions: number;
  readonly maxBodyBytes: number;
  readonly trustedOrigins: readonly string[];
  readonly registry: Registry | undefined;
  readonly meter: Meter | undefined;
  readonly maxTenantRules: number;
}

export function readSettings(given: unknown): Settings {
  const options = new Field(given);
  options.object(FIELDS, 'options: { limiter, authenticate, authorize }');
  const limiter = options.get('limiter');
  const operations = operationsOf(limiter.value) ?? limiter.expected('a limiter, made by createLimiter');
  const metrics = options.get('metrics');
  if (metrics.given) metrics.object(['registry', 'meter', 'maxTenantRules']);
  const origins = options.get('trustedOrigins');
  const settings = {
    limiter: limiter.value,
    operations,
    authenticate: readFunction(options.get('authenticate'), '(request) => principal, which says who is calling'),
    authorize: readFunction(options.get('authorize'), '(principal, permission, entry) => boolean'),
    basePath: readBasePath(options.get('basePath')),
    storage: readPlace(options.get('storage'), operations?.store),
    approvals: options.get('approvals').boolean() ?? true,
    keepRevisions: options.get('keepRevisions').whole(2) ?? 100,
    maxBodyBytes: options.get('maxBodyBytes').whole(1024) ?? 1024 * 1024,
    trustedOrigins: origins.given ? origins.items().map(readOrigin) : [],
    registry: readInstance(metrics.get('registry'), 'registerMetric', 'a Registry from prom-client'),
    meter: readInstance(metrics.get('meter'), 'createHistogram', `a Meter, such as metrics.getMeter('headgate')`),
    maxTenantRules: metrics.get('maxTenantRules').whole(0) ?? 250,
  };
  options.throwIfBad();
  return settings as Settings;
}

function readFunction(field: Field, signature: string): unknown {
  return typeof field.value === 'function' ? field.value : field.expected(`a function ${signature}`);
}

function readInstance(field: Field, method: string, right: string): unknown {
  const isRight = typeof (field.value as Record<string, unknown> | undefined)?.[method] === 'function';
  return !field.given || isRight ? field.value : field.expected(right);
}

function readBasePath(field: Field): string[] | undefined {
  const { value = '/' } = field;
  if (typeof value === 'string' && /^\/[^?#*%]*$/.test(value)) return value.split('/').filter(Boolean);
  return field.expected(`a plain path that starts with '/', such as '/admin/limits'`);
}

function readOrigin(field: Field): string | undefined {
  const { value } = field;
  if (typeof value === 'string' && URL.canParse(value) && new URL(value).origin === value) return value;
  return field.expected(`an origin without a path, such as 'https://admin.example.com'`);
}
