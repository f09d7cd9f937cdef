import { once } from 'node:events';
import { mkdtempSync, rmdirSync } from 'node:fs';
import { unlink } from 'node:fs/promises';
import http2 from 'node:http2';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../eventually.ts';
import { connect } from '../client.ts';
import { runScript } from '../runtimes.ts';

const ONE = { id: 'one', limit: 1, window: '1m' };
const SLOTS = { id: 'slots', algorithm: 'concurrency', limit: 5, key: [] };
const from = (address) => ({ 'x-forwarded-for': address });
const paced = (window) => ({ id: 'paced', algorithm: 'leaky-bucket', limit: 1, window, burst: 3 });

export function connections({ serve, framework, runtime }) {
  test('the client is the peer, whatever a header says', async () => {
    const app = await serve(ONE);
    expect([await app.status('/hello', from('192.0.2.1')), await app.status('/hello', from('192.0.2.2'))]).toEqual([
      200, 429,
    ]);
    expect(await app.remaining('one', '127.0.0.1')).toBe(0);
  });

  test('behind a trusted proxy, the client is the last address that it added', async () => {
    const app = await serve({ ...ONE, trustProxy: ['loopback'] });
    expect(await app.status('/hello', from('192.0.2.1'))).toBe(200);
    expect(await app.status('/hello', from('192.0.2.2'))).toBe(200);
    expect(await app.status('/hello', from(['192.0.2.3', '192.0.2.1']))).toBe(429);
  });

  test('a Unix socket can be a trusted proxy', async () => {
    const folder = mkdtempSync(path.join(tmpdir(), 'headgate-'));
    const socketPath = path.join(folder, 's');
    // On Node 20, `rmSync` would stat the socket, after which `import` stops following pnpm's symbolic links.
    onTestFinished(async () => {
      // A server removes its own socket, and Deno does so at some time after it was told to close.
      await unlink(socketPath).catch((error) => expect(error.code).toBe('ENOENT'));
      rmdirSync(folder);
    });
    const app = await serve({ ...ONE, trustProxy: ['unix'] }, { socketPath });
    const statuses = [];
    for (const address of ['192.0.2.1', '192.0.2.2', '192.0.2.1'])
      statuses.push(await app.status('/hello', from(address)));
    expect(statuses).toEqual([200, 200, 429]);
  });

  test('a connection that is reset before its address is read is neither skipped nor trusted', async () => {
    const app = await serve({ ...ONE, onMissingKey: 'skip', trustProxy: ['unix'] });
    await app.send('/hello');
    for (let i = 0; i < 8; i++) {
      const socket = await connect(app.port);
      socket.write(`GET /hello HTTP/1.1\r\nHost: example.test\r\nX-Forwarded-For: 192.0.2.${i}\r\n\r\n`);
      socket.resetAndDestroy();
    }
    expect(await app.status('/hello')).toBe(429);
    // Bun and Deno may drop such a request unread.
    if (runtime === 'Node') await eventually(async () => (await app.counts()).decided).toBe(10);
    // The first request, and one for the counter that all those without an address share.
    expect(await app.handled()).toBeLessThanOrEqual(2);
  });

  test('a delayed request waits, and then passes', async () => {
    const app = await serve(paced('50ms'));
    await app.send('/hello');
    const start = performance.now();
    expect(await app.send('/hello')).toMatchObject({ status: 200, headers: { ratelimit: '"paced";r=2;t=1' } });
    // Timers count whole milliseconds.
    expect(performance.now() - start).toBeGreaterThan(48);
  });

  test('a client that leaves while delayed never reaches the handler, and frees its slot', async () => {
    const app = await serve({ rules: [paced('1h'), SLOTS] });
    await app.send('/hello');
    const delayed = app.begin('/hello');
    await eventually(() => app.remaining('slots', [])).toBe(4);
    delayed.leave();
    await eventually(() => app.remaining('slots', [])).toBe(5);
    expect(await app.handled()).toBe(1);
  });

  test.runIf(runtime === 'Node')('so do requests that were pipelined behind it', async () => {
    const app = await serve({ rules: [paced('1h'), SLOTS] });
    await app.send('/hello');
    const socket = await connect(app.port);
    socket.write('GET /hello HTTP/1.1\r\nHost: example.test\r\n\r\n'.repeat(3));
    await eventually(() => app.remaining('slots', [])).toBe(2);
    socket.destroy();
    await eventually(() => app.remaining('slots', [])).toBe(5);
    expect(await app.handled()).toBe(1);
  });

  const hasHttp2 = !framework.includes('Express') && runtime !== 'Bun';

  async function serveHttp2(options) {
    const app = await serve(options, { http2: true });
    const session = http2.connect(`http://127.0.0.1:${app.port}`);
    onTestFinished(() => session.destroy());
    const open = (target, headers) => session.request({ ':path': target, ':authority': 'example.test', ...headers });
    async function send(target, given) {
      const stream = open(target, given);
      const [headers] = await once(stream, 'response');
      return { status: headers[':status'], headers, body: await text(stream) };
    }
    return { ...app, open, send };
  }

  test.runIf(hasHttp2)('HTTP/2 has the same address, host, headers and costs', async () => {
    const score = { id: 'score', limit: 10, window: '1m', cost: { responseHeader: 'x-score' } };
    const app = await serveHttp2({ ...score, match: { host: 'example.test', ip: '127.0.0.1' } });
    expect(await app.send('/throw')).toMatchObject({ status: 500, headers: { ratelimit: '"score";r=9;t=60' } });
    const { status, headers } = await app.send('/score', { 'x-spend': '10' });
    expect([status, headers['x-score']]).toEqual([200, undefined]);
    expect(await app.send('/hello')).toMatchObject({ status: 429, headers: { 'retry-after': expect.any(String) } });
  });

  test.runIf(hasHttp2)('an HTTP/2 stream that is cancelled while delayed never reaches the handler', async () => {
    const app = await serveHttp2({ rules: [paced('1h'), SLOTS] });
    await app.send('/hello');
    const stream = app.open('/hello');
    await eventually(() => app.remaining('slots', [])).toBe(4);
    stream.close(http2.constants.NGHTTP2_CANCEL);
    await eventually(() => app.remaining('slots', [])).toBe(5);
    expect(await app.handled()).toBe(1);
  });

  test.runIf(hasHttp2 && runtime === 'Node')('over HTTP/2, status 444 closes the stream alone', async () => {
    const app = await serveHttp2({ id: 'never', limit: 0, status: 444, match: { path: '/hello' } });
    const stream = app.open('/hello').on('error', () => {});
    await new Promise((resolve) => stream.resume().on('close', resolve));
    expect(stream.rstCode).toBe(http2.constants.NGHTTP2_CANCEL);
    expect((await app.send('/health')).status).toBe(200);
  });

  test('the process exits by itself once its server has closed', async () => {
    const child = runScript(runtime, 'serve-once.js', framework);
    onTestFinished(() => void child.kill());
    const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    expect([output.trim(), code]).toEqual(['hello 4', 0]);
  });
}
