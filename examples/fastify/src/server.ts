import { rateLimit } from '@headgate/fastify';
import Fastify from 'fastify';

const app = Fastify();
await app.register(rateLimit, { limit: 5, window: '1m' });

app.get('/', (request) => ({ hello: 'world', remaining: request.rateLimit.remaining }));
app.post('/export', { config: { rateLimit: { limit: 1, window: '1m' } } }, () => ({ queued: true }));
app.get('/health', { config: { rateLimit: false } }, () => 'ok');

const origin = await app.listen({ port: Number(process.env.PORT ?? 3000), host: '127.0.0.1' });
console.log(`Listening on ${origin}/ where five requests a minute pass.`);
