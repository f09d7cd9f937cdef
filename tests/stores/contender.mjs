// One of several processes that ask one Valkey at once.
import { createLimiter } from '@headgate/core';
import { valkeyStore } from '@headgate/valkey';

const { url, prefix, rules, requests } = JSON.parse(process.argv[2]);
const store = valkeyStore({ url, prefix });
const limiter = createLimiter({ store, rules, storeTimeout: '30s', onStoreFailure: 'closed', logger: false });

process.on('message', async (id) => {
  const decisions = await Promise.all(Array.from({ length: requests }, () => limiter.consume(id, '203.0.113.7')));
  process.send(decisions.map(({ outcome }) => outcome));
});
await limiter.peek(rules[0].id, '203.0.113.7');
process.send('ready');
