import { decisionOf, rateLimit } from '@headgate/fetch';
import { headers } from 'next/headers';
import { keyOf, limiter } from '../limits';

/** The client by every way to ask. It reads the body first, so that a test can keep requests open. */
export const POST = rateLimit(limiter)(async (request) => {
  await request.text();
  const described = { headers: await headers() };
  const keys = [
    keyOf(decisionOf(request)),
    keyOf(await limiter.check(described)),
    keyOf(await limiter.wait(described)),
    keyOf(limiter.checkSync({ headers: request.headers })),
    (await limiter.explain(described))[0].key,
  ];
  return Response.json({ keys: [...new Set(keys)], headers: Object.fromEntries(request.headers) });
});
