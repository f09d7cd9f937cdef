/** The server read `serverTime`, in whole ms, between the two local times, which are monotonic. */
export interface ClockReading {
  readonly serverTime: number;
  readonly sentAt: number;
  readonly receivedAt: number;
}

/**
 * A server's clock, as bounds on server time less local monotonic time. A reply that is read late, because the event
 * loop was busy, gives a poor lower bound. A call that is run late, because the server was, gives a poor upper one.
 */
export class ServerClock {
  /** The shortest round trip of any reading. */
  quickestTripMs: number;
  private least: number;
  private most: number;

  constructor({ serverTime, sentAt, receivedAt }: ClockReading) {
    this.quickestTripMs = receivedAt - sentAt;
    this.least = serverTime - receivedAt;
    this.most = serverTime + 1 - sentAt;
  }

  /** Never ahead of the server. */
  timeAt(localTime: number): number {
    return localTime + this.least;
  }

  /**
   * The server time from which a call must do nothing. By the lower bound it is never after our own deadline, but may
   * have passed on arrival. So the call gets at least half of its time by the upper bound, which is too high only by
   * the quickest trip to the server.
   */
  deadlineOf(sentAt: number, remainingMs: number): number {
    return Math.floor(sentAt + Math.max(this.least + remainingMs, this.most + remainingMs / 2));
  }

  narrow({ serverTime, sentAt, receivedAt }: ClockReading): void {
    this.quickestTripMs = Math.min(this.quickestTripMs, receivedAt - sentAt);
    const least = serverTime - receivedAt;
    const most = serverTime + 1 - sentAt;
    const width = this.most - this.least;
    // A reading outside the bounds means that a clock has drifted or been set, and the bounds move along.
    if (least > this.most) this.most = least + width;
    else if (most < this.least) this.least = most - width;
    this.least = Math.max(this.least, least);
    this.most = Math.min(this.most, most);
  }

  /** The server found a call too late that we still wait for, so its clock may have been set forward. */
  widen(serverTime: number, sentAt: number): void {
    this.most = Math.max(this.most, serverTime + 1 - sentAt);
  }
}
