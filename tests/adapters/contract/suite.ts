// One behaviour for every adapter, major and runtime, over real sockets.
import { afterAll, beforeAll, describe, inject, onTestFinished } from 'vitest';
import { freshPrefix } from '../../support/stores.ts';
import { aliases } from './cases/aliases.ts';
import { connections } from './cases/connections.ts';
import { endings } from './cases/endings.ts';
import { jobs } from './cases/jobs.ts';
import { lookups } from './cases/lookups.ts';
import { mounts } from './cases/mounts.ts';
import { queues } from './cases/queues.ts';
import { responses } from './cases/responses.ts';
import { routes } from './cases/routes.ts';
import { spellings } from './cases/spellings.ts';
import { begin } from './client.ts';
import { openRuntime } from './runtimes.ts';

export function contract(framework, runtime) {
  let host: ReturnType<typeof openRuntime>;
  beforeAll(() => {
    host = openRuntime(runtime);
  });
  afterAll(() => host.stop());

  /** Takes one limiter's options, or a list of them, and the rest of what `buildApp` takes. */
  async function serve(limiters, layout = {}) {
    const started = await host.start(framework, { limiters: [limiters].flat(), ...layout });
    onTestFinished(async () => {
      await started.release();
      await started.closeServer();
      await started.closeLimiters();
    });
    const place = { port: started.port, socketPath: layout.socketPath };
    const send = (target, headers) => begin(place, target, headers).done;
    return {
      ...started,
      send,
      begin: (target, headers) => begin(place, target, headers),
      status: async (target, headers) => (await send(target, headers)).status,
      handled: async () => (await started.counts()).handled,
    };
  }

  const serveOnValkey = (limiters, layout) =>
    serve(limiters, { ...layout, valkey: { url: inject('valkeyUrl'), prefix: freshPrefix() } });

  for (const cases of [responses, mounts, lookups, connections, endings, queues, spellings, aliases, routes]) {
    describe(cases.name, () => cases({ serve, framework, runtime }));
  }
  describe('jobs in memory', () => jobs({ serve }));
  describe('jobs on Valkey', () => jobs({ serve: serveOnValkey }));
}
