// Serves one request under rules that use timers, closes the server and not the limiter, and must then exit by itself.
import process from 'node:process';
import { start } from './frameworks.js';

const rules = [
  { id: 'window', limit: 5, window: '1h' },
  { id: 'slots', algorithm: 'concurrency', limit: 5, lease: '1h' },
  { id: 'failures', limit: 5, window: '1h', countWhen: { status: 401 } },
];
const app = await start(process.argv[2], { limiters: [{ rules }] });
const response = await fetch(`http://127.0.0.1:${app.port}/hello`, { headers: { connection: 'close' } });
console.log(await response.text());
await app.closeServer();
