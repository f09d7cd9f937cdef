import type { AddressInfo } from 'node:net';
import { rateLimit } from '@headgate/express';
import { valkeyStore } from '@headgate/valkey';
import express from 'express';

const { PORT = '3000', VALKEY_URL } = process.env;
const store = VALKEY_URL ? valkeyStore({ url: VALKEY_URL }) : undefined;

const app = express();
app.use(rateLimit({ id: 'hello', limit: 5, window: '1m', store }));
app.get('/', (req, res) => {
  res.json({ hello: 'world', remaining: req.rateLimit.remaining });
});

const server = app.listen(Number(PORT), '127.0.0.1', (error) => {
  if (error) {
    console.error(`Cannot listen on port ${PORT} (${error.message}). Choose another with PORT=3001.`);
    process.exit(1);
  }
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  console.log(`Listening on ${url} with counters in ${store ? 'Valkey' : 'memory'}.`);
  console.log('Five requests a minute pass, and this shows the 429 that follows:');
  console.log(`  curl -i '${url}?try=[1-7]'`);
});
