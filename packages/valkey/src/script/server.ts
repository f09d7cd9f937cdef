import type { Deadline } from '@headgate/core/store';
import type { ScriptRequest } from './request.js';

/** How long a server may stay silent after it has missed a deadline, before its connection is given up. */
const SILENCE_MS = 500;
/** Their replies fit in a socket's buffer. If it overflows while the event loop is busy, TCP may pause for too long. */
const MOST_KEYS_IN_FLIGHT = 1536;

/** What this process knows of one server: its clock, and whether it still answers. Local times are monotonic. */
export class Server {
  /** Server time less local time. It errs low, so a deadline in server time is never later than our own. */
  private offsetMs: number | undefined = undefined;
  /** Of the calls in flight, oldest first. */
  private readonly deadlines: Deadline[] = [];
  private silentSince: number | undefined = undefined;
  private keysInFlight = 0;
  /** Batches that wait until there is room, oldest first. */
  readonly held: (readonly ScriptRequest[])[] = [];

  /** Until the server's clock is known, a second call would only be told the time as well. */
  get hasRoom(): boolean {
    return this.offsetMs === undefined ? this.deadlines.length === 0 : this.keysInFlight < MOST_KEYS_IN_FLIGHT;
  }

  /** Undefined until the server has answered once. */
  timeAt(localTime: number): number | undefined {
    return this.offsetMs === undefined ? undefined : localTime + this.offsetMs;
  }

  /** The server read `serverTime`, in whole ms, between the two local times. */
  sawTime(serverTime: number, sentAt: number, receivedAt: number): void {
    const least = serverTime - receivedAt;
    const most = serverTime + 1 - sentAt;
    const { offsetMs } = this;
    if (offsetMs === undefined || offsetMs < least || offsetMs > most) this.offsetMs = least;
  }

  callBegan(deadline: Deadline, keys: number): void {
    this.keysInFlight += keys;
    this.deadlines.push(deadline);
  }

  callEnded(deadline: Deadline, keys: number): void {
    this.keysInFlight -= keys;
    this.deadlines.splice(this.deadlines.indexOf(deadline), 1);
    this.silentSince = undefined;
  }

  /** A connection to a host that has vanished looks healthy for minutes, unless it is judged by its silence. */
  hasGoneSilent(localTime: number): boolean {
    if (this.deadlines[0]?.remainingMs() !== 0) return false;
    this.silentSince ??= localTime;
    return localTime - this.silentSince > SILENCE_MS;
  }
}
