// Loaded before the example. After SIGUSR2, every query for a customer takes 2 s longer.
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';

const { Redis } = createRequire(new URL('../../examples/saas-api/', import.meta.url))('ioredis');
const { hget } = Redis.prototype;

process.once('SIGUSR2', () => {
  Redis.prototype.hget = function (table, ...rest) {
    const query = () => hget.call(this, table, ...rest);
    return table === 'saas-api:customers' ? sleep(2000).then(query) : query();
  };
  console.log('Lookups are slow');
});
