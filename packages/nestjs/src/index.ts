export type * from '@headgate/core';
export { ConfigError } from '@headgate/core';
export { RateLimit, SkipRateLimit } from './decorators.js';
export { RateLimitException } from './exception.js';
export { RateLimitGuard } from './guard.js';
export { createLimiter, RateLimiter, RateLimitModule } from './module.js';
export type { NestRequest, RateLimitModuleAsyncOptions, RateLimitModuleOptions, RateLimitOptions } from './types.js';
