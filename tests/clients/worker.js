import { createLimiter } from '@headgate/core';
import { valkeyStore as anyValkeyStore } from '@headgate/valkey';
import { valkeyStore } from '@headgate/valkey/send';
import { overHttp } from './over-http.mjs';

let bridge;
const limiter = createLimiter({
  store: valkeyStore({ send: (words) => overHttp(bridge)(words), prefix: 'worker' }),
  rules: [
    { id: 'api', key: 'attr.user', limit: 10, window: '10000d', onStoreFailure: 'closed' },
    { id: 'paced', key: [], algorithm: 'sliding-log', limit: 1, window: '50ms', onStoreFailure: 'closed' },
  ],
  storeTimeout: '1s',
  logger: false,
});

function errorOf(options) {
  try {
    anyValkeyStore(options);
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

export default {
  async fetch(request, env) {
    const user = new URL(request.url).pathname.slice(1);
    bridge = env.BRIDGE;
    if (user === 'url') return new Response(errorOf({ url: bridge.replace('http', 'redis') }));
    if (user === 'wait') return new Response((await limiter.wait('paced', [])).outcome);
    return new Response(user ? (await limiter.consume('api', user)).outcome : String(await limiter.ready()));
  },
};
