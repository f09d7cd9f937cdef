/**
 * Where two counters take turns at refusing, a whole line would move to and fro, waiter by waiter. So if all its waiters
 * need the counter to whose line one has moved, it stands by, until a waiter leaves that line or joins this one.
 */
export class Standby {
  isOn = false;
  /** The line's waiters, with a turn or without. */
  members = 0;
  /** How many of the line's waiters need each counter, by the name of its line. */
  private needs: Map<string, number> | undefined = undefined;
  private followers: Set<Standby> | undefined = undefined;

  constructor(private readonly onEnd: () => void) {}

  add(needs: readonly string[]): void {
    this.isOn = false;
    this.count(needs, 1);
  }

  remove(needs: readonly string[]): void {
    this.count(needs, -1);
  }

  allNeed(name: string): boolean {
    return this.needs?.get(name) === this.members;
  }

  follow(other: Standby): void {
    this.isOn = true;
    other.followers = (other.followers ?? new Set()).add(this);
  }

  releaseFollowers(): void {
    const { followers = [] } = this;
    this.followers = undefined;
    for (const follower of followers) {
      follower.isOn = false;
      follower.onEnd();
    }
  }

  private count(names: readonly string[], by: number): void {
    this.members += by;
    for (const name of names) {
      this.needs ??= new Map();
      const count = (this.needs.get(name) ?? 0) + by;
      if (count > 0) this.needs.set(name, count);
      else this.needs.delete(name);
    }
  }
}
