import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Validator } from '@seriousme/openapi-schema-validator';
import Ajv from 'ajv/dist/2020.js';
import { expect } from 'vitest';

const file = createRequire(import.meta.url).resolve('@headgate/control/openapi.yaml');
const validator = new Validator();
export const verdict = await validator.validate(readFileSync(file, 'utf8'));
export const description = validator.resolveRefs();

const ajv = new Ajv({ strict: false, validateFormats: false });
const checks = new Map();

/** A copy in which an object may have only the fields that are described. */
function closed(schema) {
  const text = JSON.stringify(schema, (_, it) => (it?.properties ? { additionalProperties: false, ...it } : it));
  return JSON.parse(text);
}

/** Fails unless the OpenAPI file describes this answer. */
export function expectDescribed(method, path, { status, headers, body }) {
  const fits = (template) => new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}(\\?|$)`).test(path);
  const operation = description.paths[Object.keys(description.paths).find(fits)]?.[method.toLowerCase()];
  const response = operation?.responses[status] ?? (status >= 400 && description.components.responses.Problem);
  const schema = response?.content?.[headers.get('content-type').split(';')[0]]?.schema;
  expect(schema, `${method} ${path} answered ${status}`).toBeDefined();
  if (!checks.has(schema)) checks.set(schema, ajv.compile(closed(schema)));
  checks.get(schema)(body);
  expect(checks.get(schema).errors, `${method} ${path}`).toBeNull();
}
