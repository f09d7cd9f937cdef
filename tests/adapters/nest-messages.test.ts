import { once } from 'node:events';
import { firstValueFrom } from 'rxjs';
import { io } from 'socket.io-client';
import { describe, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { freePort } from '../support/valkey-server.mjs';
import { passagesOf } from './contract/app.js';
import { eventually } from './eventually.ts';
import { loadNest } from './nest.js';
import { Wrapped } from './wrapped.ts';

const per = (limit, more) => ({ limit, window: '1m', ...more });
/** Written for HTTP: it would refuse every message, or throw on it. */
const OPTIONS = { logger: false, clock: () => 0, limit: 0, match: (req) => req.headers.host };
const REFUSAL = { status: 429, message: 'Quota Exceeded', retryAfterMs: expect.any(Number) };

describe.each([12, 11])('Nest %i', async (major) => {
  const { common, core, headgate, load, Adapter } = await loadNest(major, 'express');
  const { RateLimit, RateLimiter, RateLimitGuard, RateLimitModule } = headgate;
  const { SubscribeMessage, WebSocketGateway } = await load('websockets');
  const { ClientProxyFactory, MessagePattern, Transport } = await load('microservices');

  async function create(parts, guard) {
    const root = { module: class App {}, imports: [RateLimitModule.forRoot({ ...OPTIONS, guard })], ...parts };
    const app = await core.NestFactory.create(root, new Adapter(), { logger: false, abortOnError: false });
    onTestFinished(() => app.close());
    return app;
  }

  const pong = { event: 'pong', data: 'hello' };

  const tellClient = {
    catch: (exception, host) =>
      host
        .switchToWs()
        .getClient()
        .send(JSON.stringify({ data: exception.getError() })),
  };

  const CLIENTS = {
    async ws(url) {
      const socket = new WebSocket(url);
      onTestFinished(() => socket.terminate());
      await once(socket, 'open');
      return async (event) => {
        socket.send(JSON.stringify({ event }));
        return JSON.parse((await once(socket, 'message'))[0]).data;
      };
    },
    async 'socket.io'(url) {
      const socket = io(url, { transports: ['websocket'] });
      onTestFinished(() => void socket.close());
      return (event) =>
        new Promise((resolve) =>
          socket
            .offAny()
            .onAny((_, data) => resolve(data))
            .emit(event),
        );
    },
  };

  test.each(['ws', 'socket.io'])("a gateway on %s meets its own rules, by the client's address", async (library) => {
    @WebSocketGateway()
    class Gateway {
      @SubscribeMessage('free') @common.UseGuards(RateLimitGuard) free() {
        return pong;
      }
      @SubscribeMessage('limited') @RateLimit(per(1, { id: 'limited' })) limited() {
        return pong;
      }
      @SubscribeMessage('twice') @common.UseGuards(RateLimitGuard) @RateLimit(per(1)) twice() {
        return pong;
      }
    }

    const { WsAdapter, IoAdapter } = await load(`platform-${library}`);
    const app = await create({ providers: [Gateway] });
    // Nest 11 does not tell a client of ws about any exception.
    if (major === 11 && library === 'ws') Reflect.decorate([common.UseFilters(tellClient)], Gateway);
    await app.useWebSocketAdapter(new (WsAdapter ?? IoAdapter)(app)).listen(0, '127.0.0.1');
    const ask = await CLIENTS[library](await app.getUrl());
    expect([await ask('free'), await ask('limited'), await ask('twice')]).toEqual(['hello', 'hello', 'hello']);
    expect(await ask('limited')).toMatchObject(REFUSAL);
    expect((await app.get(RateLimiter).peek('limited', '127.0.0.1')).remaining).toBe(0);
  });

  test("a gateway's rule by route has a counter for each handler", async () => {
    @WebSocketGateway()
    @RateLimit(per(1, { id: 'each', key: 'route' }))
    class Gateway {
      @SubscribeMessage('a') a() {
        return pong;
      }
      @SubscribeMessage('b') b() {
        return pong;
      }
    }
    const { IoAdapter } = await load('platform-socket.io');
    const app = await create({ providers: [Gateway] });
    await app.useWebSocketAdapter(new IoAdapter(app)).listen(0, '127.0.0.1');
    const ask = await CLIENTS['socket.io'](await app.getUrl());
    expect([await ask('a'), await ask('b'), await ask('a')]).toMatchObject(['hello', 'hello', REFUSAL]);
    expect((await app.get(RateLimiter).peek('each', 'Gateway.b')).remaining).toBe(0);
  });

  test.each([true, false])('a wrapped or overridden handler of a gateway is limited, with guard: %s', async (guard) => {
    class Base {
      @SubscribeMessage('overridden') @RateLimit(per(1)) overridden() {}
    }
    @WebSocketGateway()
    class Gateway extends Base {
      @SubscribeMessage('overridden') overridden() {
        return pong;
      }
      @SubscribeMessage('wrapped') @Wrapped() @RateLimit(per(1)) wrapped() {
        return pong;
      }
      @SubscribeMessage('free') free() {
        return pong;
      }
    }
    const { IoAdapter } = await load('platform-socket.io');
    const app = await create({ providers: [Gateway] }, guard);
    await app.useWebSocketAdapter(new IoAdapter(app)).listen(0, '127.0.0.1');
    const ask = await CLIENTS['socket.io'](await app.getUrl());
    for (const event of ['overridden', 'wrapped']) {
      expect([await ask(event), await ask(event)]).toMatchObject(['hello', REFUSAL]);
    }
    expect([await ask('free'), await ask('free')]).toEqual(['hello', 'hello']);
  });

  test.each([true, false])(
    'a microservice meets its own rules, with inheritAppConfig: %s',
    async (inheritAppConfig) => {
      const running = [];
      @common.Controller()
      class Jobs {
        @MessagePattern('free') free() {
          return 'done';
        }
        @MessagePattern('limited')
        @RateLimit(per(1, { key: (context) => context.switchToRpc().getData().user }))
        limited() {
          return 'done';
        }
        @MessagePattern('slow') @Wrapped() @RateLimit({ algorithm: 'concurrency', limit: 1, key: [] }) slow() {
          return new Promise((resolve) => running.push(resolve));
        }
      }
      const app = await create({ controllers: [Jobs] });
      const transport = { transport: Transport.TCP, options: { host: '127.0.0.1', port: await freePort() } };
      app.connectMicroservice(transport, { inheritAppConfig });
      await (await app.startAllMicroservices()).init();
      const client = ClientProxyFactory.create(transport);
      onTestFinished(() => client.close());
      const ask = (pattern, user) => firstValueFrom(client.send(pattern, { user }));

      expect([await ask('free'), await ask('limited', 'a'), await ask('limited', 'b')]).toEqual([
        'done',
        'done',
        'done',
      ]);
      await expect(ask('limited', 'a')).rejects.toMatchObject(REFUSAL);
      for (let round = 0; round < 2; round++) {
        const slow = ask('slow');
        await eventually(() => running.length).toBe(1);
        await expect(ask('slow')).rejects.toMatchObject(REFUSAL);
        running.pop()('done');
        expect(await slow).toBe('done');
      }
    },
  );

  test.each(['answered', 'threw'])('the lease of a message ends with its handler, as %s', async (how) => {
    let now = 0;
    const limiter = headgate.createLimiter({ logger: false, clock: () => now });
    const passages = passagesOf(limiter);
    @common.Controller()
    class Jobs {
      @MessagePattern('job') @RateLimit({ algorithm: 'concurrency', limit: 1, key: [] }) job() {
        now += 250;
        if (how === 'threw') throw new Error('the handler failed');
        return 'done';
      }
    }
    const app = await create({ controllers: [Jobs], imports: [RateLimitModule.forRoot({ limiter })] });
    const transport = { transport: Transport.TCP, options: { host: '127.0.0.1', port: await freePort() } };
    app.connectMicroservice(transport);
    await (await app.startAllMicroservices()).init();
    const client = ClientProxyFactory.create(transport);
    onTestFinished(() => client.close());
    await Promise.allSettled([firstValueFrom(client.send('job', {}))]);
    expect(passages.map(({ lease }) => lease.ended)).toEqual([{ how, tookMs: 250 }]);
  });
});
