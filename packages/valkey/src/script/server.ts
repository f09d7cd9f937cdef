import { type ClockReading, ServerClock } from '@headgate/core/internal';
import type { ScriptRequest } from './request.js';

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
  /** The batches that wait for the clock or for room, oldest first. */
  readonly held: (readonly ScriptRequest[])[] = [];
  /** Whether its latest answer came nearly as soon as its quickest. */
  isPrompt = true;
  private quickestTripMs = Number.POSITIVE_INFINITY;

  get hasRoom(): boolean {
    return this.keysInFlight < MOST_KEYS_IN_FLIGHT;
  }

  /** While clients cause long searches, only a call that goes alone makes them, so that they cannot pile up. */
  searchesFar(now: number): boolean {
    return this.keysInFlight === 0 || now - this.searchedFarAt > SEARCH_PAUSE_MS;
  }

  readClock(reading: ClockReading): void {
    const tripMs = reading.receivedAt - reading.sentAt;
    this.quickestTripMs = Math.min(this.quickestTripMs, tripMs);
    this.isPrompt = tripMs <= this.quickestTripMs + PROMPT_WITHIN_MS;
    if (this.clock) this.clock.narrow(reading);
    else this.clock = new ServerClock(reading);
  }
}
