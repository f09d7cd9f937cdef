import type { AddressInfo } from 'node:net';
import { rateLimit } from '@headgate/koa';
import Koa from 'koa';

const app = new Koa();
app.use(rateLimit({ limit: 5, window: '1m' }));
app.use((ctx) => {
  ctx.body = { hello: 'world', remaining: ctx.state.rateLimit.remaining };
});

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  const { port } = server.address() as AddressInfo;
  console.log(`Listening on http://127.0.0.1:${port}/ where five requests a minute pass.`);
});
