import type { NextConfig } from 'next';

// Without this, Next.js hides from proxy.ts the headers that mark a prefetch.
export default { skipProxyUrlNormalize: true } satisfies NextConfig;
