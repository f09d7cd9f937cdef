import pg from 'pg';
import { peerOptions } from '../set-ups.mjs';
import { checkOn } from './shared-store.mjs';
import { perform, settings } from './stage.mjs';
import { assertCounted, nextRequest, setUp } from './traffic.mjs';

const ROUND_MS = 300;
const { library, url, inFlight } = settings;
const pool = new pg.Pool({ connectionString: url });
const table = `heat_${settings.team ?? process.pid}`;

const LIBRARIES = {
  async Headgate() {
    const { postgresStore } = await import('@headgate/postgres');
    return checkOn(postgresStore({ pool, table }));
  },
  async 'rate-limiter-flexible'() {
    const { RateLimiterPostgres } = await import('rate-limiter-flexible');
    const options = { storeClient: pool, tableName: table };
    await new Promise((resolve, reject) => {
      new RateLimiterPostgres({ ...options, points: 1, duration: 1 }, (error) => (error ? reject(error) : resolve()));
    });
    return setUp.byHand(
      (id, own) => new RateLimiterPostgres({ ...options, tableCreated: true, ...peerOptions(id, own) }),
    );
  },
};
const decide = await LIBRARIES[library]();

perform(async () => {
  const start = performance.now();
  let count = 0;
  const worker = async () => {
    for (; performance.now() < start + ROUND_MS; count++) {
      const answer = decide(nextRequest());
      await (Array.isArray(answer) ? Promise.all(answer) : answer);
    }
  };
  await Promise.all(Array.from({ length: inFlight }, worker));
  const perSecond = (1000 * count) / (performance.now() - start);
  await assertCounted(decide);
  return { perSecond };
});
