import { type ClockReading, ServerClock } from '@headgate/core/internal';
import { Held } from './held.js';

/** Their replies fit in a socket's buffer. If it overflows while the event loop is busy, TCP may pause for too long. */
const MOST_KEYS_IN_FLIGHT = 1536;
const SEARCH_PAUSE_MS = 1000;
const PROMPT_WITHIN_MS = 5;

/** What this process knows of one server, and what waits for it. */
export class Server {
  /** Undefined until the server has answered once. */
  clock: ServerClock | undefined = undefined;
  keysInFlight = 0;
  /** As of its latest answer on that. */
  isOutOfMemory = false;
  /** Local monotonic time. */
  searchedFarAt = Number.NEGATIVE_INFINITY;
  /** What waits for the clock or for room. */
  readonly held = new Held();
  private latestTripMs = 0;

  get hasRoom(): boolean {
    return this.keysInFlight < MOST_KEYS_IN_FLIGHT;
  }

  /** Whether nothing queues for it: neither here, nor there as far as its latest answer shows. */
  get isPrompt(): boolean {
    return this.held.length === 0 && this.latestTripMs <= (this.clock?.quickestTripMs ?? 0) + PROMPT_WITHIN_MS;
  }

  /** While clients cause long searches, only a call that goes alone makes them, so that they cannot pile up. */
  searchesFar(now: number): boolean {
    return this.keysInFlight === 0 || now - this.searchedFarAt > SEARCH_PAUSE_MS;
  }

  readClock(reading: ClockReading): void {
    this.latestTripMs = reading.receivedAt - reading.sentAt;
    if (this.clock) this.clock.narrow(reading);
    else this.clock = new ServerClock(reading);
  }
}
