import { readdirSync } from 'node:fs';
import path from 'node:path';
import { rateLimit } from '@headgate/fetch';
import { type NextRequest, NextResponse } from 'next/server';

// With both headers, Next.js renders no dynamic page. Any client can send them, so prefetches have a limit too.
const prefetch = { method: 'GET', header: { rsc: '1', 'next-router-prefetch': '1' } };

const limit = rateLimit({
  trustProxy: process.env.TRUST_PROXY,
  rules: [
    // A prefetch spends nothing here, but is refused with the rest once the pages are spent.
    { id: 'pages', countMatch: { not: prefetch }, algorithm: 'sliding-log', limit: 10, window: '1m' },
    { id: 'prefetches', match: prefetch, algorithm: 'sliding-log', limit: 300, window: '1m' },
  ],
});
const limited = limit(() => NextResponse.next());

// By name, since a pattern such as *.svg would also let /items/7.svg through, which is a page.
const publicFiles = new Set(
  readdirSync(path.join(process.cwd(), 'public'), { recursive: true, encoding: 'utf8' })
    .filter((name) => path.extname(name) !== '')
    .map((name) => encodeURI(`/${name.replaceAll(path.sep, '/')}`)),
);

export default (request: NextRequest) => (publicFiles.has(request.nextUrl.pathname) ? undefined : limited(request));

// The route handlers have their own limits.
export const config = { matcher: '/((?!api/|_next/static/|_next/image$|favicon\\.ico$).*)' };
