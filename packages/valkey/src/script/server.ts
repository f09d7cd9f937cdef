import type { Deadline } from '@headgate/core/store';
import type { ScriptRequest } from './request.js';

/** How long a server may stay silent after it has missed a deadline, before its connection is given up. */
const SILENCE_MS = 500;

/** What this process knows of one server: its clock, and whether it still answers. Local times are monotonic. */
export class Server {
  /** Server time less local time. It errs low, so a deadline in server time is never later than our own. */
  private offsetMs: number | undefined = undefined;
  /** Of the calls in flight, oldest first. */
  private readonly deadlines: Deadline[] = [];
  private silentSince: number | undefined = undefined;

  /** Batches that wait for the server's first answer. Sent before it, each would only be told the time. */
  readonly held: (readonly ScriptRequest[])[] = [];

  get isAskedForTime(): boolean {
    return this.offsetMs === undefined && this.deadlines.length > 0;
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

  callBegan(deadline: Deadline): void {
    this.deadlines.push(deadline);
  }

  callEnded(deadline: Deadline): void {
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
