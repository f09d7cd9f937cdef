import { rateLimit } from '@headgate/hono';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

const app = new Hono();
app.use(rateLimit({ limit: 5, window: '1m' }));
app.get('/', (c) => c.json({ hello: 'world', remaining: c.get('rateLimit').remaining }));

// On Bun this is `Bun.serve({ fetch: app.fetch })`, and on Deno `Deno.serve(app.fetch)`.
serve({ fetch: app.fetch, port: Number(process.env.PORT ?? 3000), hostname: '127.0.0.1' }, ({ port }) => {
  console.log(`Listening on http://127.0.0.1:${port}/ where five requests a minute pass.`);
});
