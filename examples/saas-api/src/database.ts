import { once } from 'node:events';
import { Redis } from 'ioredis';

/** A connection whose commands fail while Valkey is away. By default they would queue, and hold up their requests. */
export async function connect(url: string): Promise<Redis> {
  const connection = new Redis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 5000,
    retryStrategy: () => 500,
  });
  connection.on('error', ({ message }) => console.error(`The database is away: ${message}`));
  // The app starts either way.
  await once(connection, 'ready').catch(() => undefined);
  return connection;
}
