// Compiled, and never run.
import { createLimiter } from '@headgate/express';

declare class ObjectId {
  toString(encoding?: 'hex' | 'base64'): string;
  toHexString(): string;
}
declare const id: ObjectId;

const limiter = createLimiter({ id: 'r', limit: 5, window: '1m', key: [(req) => req.get('x-api-key'), 'ip'] });
// @ts-expect-error: a function in a list gets the framework's request
createLimiter({ limit: 5, window: '1m', key: [(req) => req.raw, 'ip'] });

limiter.consume('r', id);
limiter.usage('r', [id, '203.0.113.7']);
limiter.setOverrides([{ rule: 'r', key: id, limit: 9 }]);
// @ts-expect-error: a promise is no key
limiter.consume('r', Promise.resolve(id));
// @ts-expect-error: nor is a plain object
limiter.consume('r', { user: id });
