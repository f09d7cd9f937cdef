// Plain JavaScript without imports from Node, since Bun, Deno and workerd run it.
import { createLimiter, decisionOf, pacedFetch } from '@headgate/fetch';

/** Gives the slots that are held after each step. The server answers `/open` without an end, and others with `hello`. */
export async function slotsOfStreams(url, fetch) {
  const limiter = createLimiter({
    attributes: { size: async (request) => (await request.text()).length },
    rules: [
      { id: 'slots', key: [], algorithm: 'concurrency', limit: 1 },
      { id: 'sent', key: [], limit: 100, window: '1d', cost: 'reported', reserve: { from: 'attr.size', default: 0 } },
    ],
  });
  const paced = pacedFetch(limiter, { fetch });
  const used = async (id) => (await limiter.usage(id, [])).used;
  const open = await paced(new Request(`${url}/open`, { method: 'POST', body: 'four' }));
  const steps = [await used('slots'), await used('sent')];
  await decisionOf(open).setCost({ sent: 9 });
  const next = paced(`${url}/unread`);
  await open.body.cancel();
  await next;
  const last = await paced(`${url}/read`);
  steps.push(await last.clone().text(), await last.text(), last.headers.get('content-type'));
  steps.push(await used('slots'), await used('sent'));
  await limiter.close();
  return steps;
}

export const STEPS = [1, 4, 'hello', 'hello', 'text/x-test', 0, 9];
