/** A caller shows this often that its request lives. */
const HEARTBEAT_MS = 200;
const GONE_AFTER_MS = 1000;

interface Place {
  isFirst(): boolean;
  leave(): void;
}

interface Heartbeat {
  at: number;
}

/**
 * The lines of `wait` on workerd. There no request can wake another, and a cancelled one stops without running its
 * `finally`. So each caller looks for itself whether it is first, and one that has gone silent loses its place.
 */
export class PolledLines {
  /** In the order of joining. */
  private readonly lines = new Map<string, Set<Heartbeat>>();
  private sweptAt = 0;

  join(name: string): Place {
    const own = { at: performance.now() };
    const line = this.lines.get(name) ?? new Set();
    this.lines.set(name, line.add(own));
    const timer = setInterval(() => {
      own.at = performance.now();
    }, HEARTBEAT_MS);
    return {
      isFirst: () => {
        this.sweep(performance.now());
        // One that was only slow, and was taken for gone, goes on beside the line.
        return !line.has(own) || line.values().next().value === own;
      },
      leave: () => {
        clearInterval(timer);
        this.remove(name, line, own);
      },
    };
  }

  private sweep(now: number): void {
    if (now - this.sweptAt < HEARTBEAT_MS) return;
    this.sweptAt = now;
    for (const [name, line] of this.lines)
      for (const heartbeat of line) if (now - heartbeat.at > GONE_AFTER_MS) this.remove(name, line, heartbeat);
  }

  private remove(name: string, line: Set<Heartbeat>, heartbeat: Heartbeat): void {
    if (line.delete(heartbeat) && line.size === 0) this.lines.delete(name);
  }
}
