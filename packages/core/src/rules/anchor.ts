import { inEpochMs } from '../algorithms/anchor.js';
import type { Field } from '../config/field.js';
import { parseMoment } from '../config/moment.js';
import { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import { isAbsent, storedNumber, unusable } from './choice.js';
import type { RuleInputs } from './rule-inputs.js';
import { compileAttribute } from './source.js';
import { momentAt, type WallClock } from './time-zone.js';

const LATEST_ANCHOR = Date.UTC(9999, 0, 1);

export interface Anchor {
  readonly attribute: string;
  /** Gives epoch ms or seconds, or undefined for none. A value that is no time goes to `onBad`, and counts as none. */
  read(view: RequestView, onBad: (failed: Lookup) => void): number | undefined | Lookup;
}

export function compileAnchor(field: Field, inputs: RuleInputs, wallClock: WallClock): Anchor {
  const attribute = compileAttribute(field, inputs);
  return {
    attribute,
    read(view, onBad) {
      const value = view.attribute(attribute);
      if (value instanceof Lookup) return value;
      if (isAbsent(value)) return undefined;
      const moment = parseMoment(value);
      const ms = moment?.isLocal ? momentAt(moment.ms, wallClock) : moment?.ms;
      // So early a number would be read as seconds.
      const time = ms === undefined ? Math.floor(storedNumber(value) ?? -1) : inEpochMs(ms) === ms ? ms : ms / 1000;
      if (time >= 0 && inEpochMs(time) < LATEST_ANCHOR) return time;
      onBad(unusable(`attr.${attribute}`, value, 'a Date, ISO 8601 text, or epoch seconds or ms, from 1970 on'));
      return undefined;
    },
  };
}
