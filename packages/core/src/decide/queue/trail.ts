import type { KeptTurn } from './kept-turn.js';
import type { Line } from './line.js';
import type { Waiter } from './waiter.js';

/** The lines in which a waiter has had a turn, by name, and the turns that it keeps there. */
export class Trail {
  /** How long it has stood in each after coming back. It keeps a turn no longer, so others lose no more than it has. */
  private readonly lostMs = new Map<string, number>();
  private readonly kept = new Map<string, KeptTurn>();
  private movedAt = 0;

  get keepsTurn(): boolean {
    return this.kept.size > 0;
  }

  has(name: string): boolean {
    return this.lostMs.has(name);
  }

  /** For a waiter that moves on. Gives the turns that it no longer keeps, to be ended once it has its new place. */
  leave(line: Line, waiter: Waiter, mayKeep: (name: string) => boolean): KeptTurn[] {
    const now = performance.now();
    const before = this.lostMs.get(line.name);
    const lostMs = before === undefined ? 0 : before + now - this.movedAt;
    this.lostMs.set(line.name, lostMs);
    this.movedAt = now;
    const isKept = lostMs > 0 && waiter.state !== 'gone' && mayKeep(line.name);
    const turn = isKept ? line.keepTurn(waiter, lostMs) : undefined;
    if (turn) this.kept.set(line.name, turn);
    const over = [...this.kept].filter(([name, { isOn }]) => !isOn || !mayKeep(name));
    for (const [name] of over) this.kept.delete(name);
    return over.map(([, it]) => it);
  }

  endKeptTurns(): void {
    for (const turn of this.kept.values()) turn.end();
  }
}
