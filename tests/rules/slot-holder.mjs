// Takes the one slot of rule `r` in another process, says so, and frees it when its input ends.
import { text } from 'node:stream/consumers';
import { createLimiter } from '@headgate/core';
import { valkeyStore } from '@headgate/valkey';

const { rule, ...place } = JSON.parse(process.argv[2]);
const limiter = createLimiter({ store: valkeyStore(place), storeTimeout: '20s', id: 'r', ...rule });
const decision = await limiter.consume('r', 'a');
console.log(decision.outcome);
await text(process.stdin);
await decision.settle();
await limiter.close();
