import type { ClockReading } from '../connection/greeting.js';
import type { ScriptRequest } from './request.js';
import { ServerClock } from './server-clock.js';

/** Their replies fit in a socket's buffer. If it overflows while the event loop is busy, TCP may pause for too long. */
const MOST_KEYS_IN_FLIGHT = 1536;

/** What this process knows of one server, and what waits for it. */
export class Server {
  /** Undefined until the server has answered once. */
  clock: ServerClock | undefined = undefined;
  keysInFlight = 0;
  /** As of its latest answer on that. */
  isOutOfMemory = false;
  /** Batches that wait for the clock or for room, oldest first. */
  readonly held: (readonly ScriptRequest[])[] = [];

  get hasRoom(): boolean {
    return this.keysInFlight < MOST_KEYS_IN_FLIGHT;
  }

  readClock(reading: ClockReading): void {
    if (this.clock) this.clock.narrow(reading);
    else this.clock = new ServerClock(reading);
  }
}
