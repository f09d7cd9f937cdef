import { createLimiter, pacedFetch } from '@headgate/fetch';

const limiter = createLimiter({ rules: [{ id: 'partner', key: [], limit: 100, window: '1s' }] });
const partner = pacedFetch(limiter, 'partner', []);

const CALLS = {
  url: (url) => partner(url),
  request: (url) => partner(new Request(url)),
  'all-rules': (url) => pacedFetch(limiter)(url),
  'all-rules-request': (url) => pacedFetch(limiter)(new Request(url)),
  cached: (url) => partner(url, { next: { revalidate: 3600 } }),
  'cached-request': (url) => partner(new Request(url), { next: { revalidate: 3600 } }),
  'request-that-caches': (url) => partner(new Request(url, { cache: 'force-cache' })),
};

export default async function Page({ searchParams }) {
  const { call } = await searchParams;
  const response = await CALLS[call](`${process.env.PARTNER}/${call}`);
  return <p>{`partner=${response.status} ${await response.text()};`}</p>;
}
