const NONE = Number.POSITIVE_INFINITY;

/** A number for each place from 0 up, and which of them is the lowest. A change costs at most the tree's height. */
export class Tournament {
  /** Node 1 is the root, and the second half holds the places. */
  private nodes = [NONE, NONE];

  /** Infinity if no place has a number. */
  get lowest(): number {
    return this.nodes[1] as number;
  }

  /** The place of the lowest. */
  get winner(): number {
    const { nodes, lowest } = this;
    let node = 1;
    while (node < nodes.length / 2) node = nodes[2 * node] === lowest ? 2 * node : 2 * node + 1;
    return node - nodes.length / 2;
  }

  set(place: number, value: number): void {
    while (place >= this.nodes.length / 2) this.grow();
    const { nodes } = this;
    let least = value;
    for (let node = nodes.length / 2 + place; node > 0 && nodes[node] !== least; node >>= 1) {
      nodes[node] = least;
      least = Math.min(least, nodes[node ^ 1] as number);
    }
  }

  clear(place: number): void {
    this.set(place, NONE);
  }

  private grow(): void {
    const values = this.nodes.slice(this.nodes.length / 2);
    this.nodes = Array.from({ length: this.nodes.length * 2 }, () => NONE);
    for (const [place, value] of values.entries()) this.set(place, value);
  }
}
