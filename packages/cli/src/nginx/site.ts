import type { Block } from './directive.js';
import type { Limit, LimitReader } from './limits.js';
import { type Location, locationsOf } from './locations.js';
import type { Server } from './servers.js';

/** A server, and what it enforces in each location. */
export class Site {
  readonly locations: readonly Location[];
  /** The location for `/`. */
  readonly root: Location;
  private readonly limits: ReadonlyMap<Location, readonly Limit[]>;

  constructor(
    readonly server: Server,
    http: Block,
    reader: LimitReader,
  ) {
    this.locations = locationsOf(server.directive, http);
    this.root = this.locations[0] as Location;
    this.limits = new Map(this.locations.map((it) => [it, reader.limitsIn(it.blocks, server.name)]));
  }

  limitsIn(location: Location): readonly Limit[] {
    return this.limits.get(location) ?? [];
  }

  enforces(location: Location, identity: string): boolean {
    return this.limitsIn(location).some((limit) => limit.identity === identity);
  }

  /** Whether one location has a limit that the other lacks. */
  exceeds(one: Location, other: Location): boolean {
    return this.limitsIn(one).some(({ identity }) => !this.enforces(other, identity));
  }
}
