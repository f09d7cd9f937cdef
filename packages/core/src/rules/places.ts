import type { Reading } from '../request/target.js';
import type { RequestView } from '../request/view.js';
import type { Pattern } from './conditions/pattern.js';
import { PathIndex } from './path-index.js';

/** The places of some rules in their list, by the paths that they concern. */
export class Places {
  size = 0;
  private readonly everywhere: number[] = [];
  private byPath: PathIndex | undefined = undefined;

  /** Places must be added in rising order. Without `paths`, it is found for any request. */
  add(place: number, paths: readonly Pattern[] | undefined): void {
    this.size++;
    if (!paths && this.everywhere.at(-1) !== place) this.everywhere.push(place);
    for (const pattern of paths ?? []) {
      this.byPath ??= new PathIndex();
      this.byPath.add(pattern, place);
    }
  }

  /** In rising order, for every reading of the request's path. */
  find(view: RequestView): readonly number[] {
    const { byPath, everywhere } = this;
    const target = byPath && view.target();
    if (byPath === undefined || target === undefined) return everywhere;
    const { cleaned, others } = target;
    let places = byPath.find(cleaned.lowerCased, everywhere);
    for (let i = 0; i < others.length; i++) places = byPath.find((others[i] as Reading).lowerCased, places);
    return places;
  }
}
