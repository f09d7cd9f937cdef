import { ANCHOR_SLACK_MS, inEpochMs } from '../algorithms/anchor.js';
import { formatDuration } from '../config/duration.js';
import { Field } from '../config/field.js';
import { ALL_TIME, type Terms, type Zone } from '../contract.js';
import { boundsAt, CALENDAR_ORIGIN, CALENDAR_UNITS, type CalendarUnit, type WindowBounds } from './calendar.js';
import { escapeText } from './keys/key-text.js';
import type { TimeZone } from './time-zone.js';

/** For each rule. A window or an anchor from an attribute can take any number of values. */
const MOST_WINDOWS = 256;
const MOST_ANCHORS = 1024;

/** A window's length: milliseconds, which are 0 for none, a unit of the calendar, or all time. */
export type Span = number | CalendarUnit | 'never';

export const isCalendar = (span: Span): span is CalendarUnit => typeof span === 'string' && span !== 'never';

/** Such as `1m`, `calendar-day` or `never`. */
export function formatSpan(span: Span): string {
  return typeof span === 'number' ? formatDuration(span) : isCalendar(span) ? `calendar-${span}` : span;
}

/** Where a request is counted: in which counters, and for a calendar between which times. */
export interface Period {
  readonly zone: Zone;
  readonly bounds: WindowBounds | undefined;
  /** As in `Terms`. */
  readonly anchor?: number;
  readonly renewsBefore?: number;
  readonly window: RuleWindow;
}

/** Reports a bad one, and gives 0. */
export function readSpan(field: Field, algorithm: Zone['algorithm'], tenant?: string): Span {
  const text = typeof field.value === 'string' ? field.value.trim().toLowerCase() : '';
  const named = text === 'never' ? text : CALENDAR_UNITS.find((it) => text === `calendar-${it}`);
  if (named && algorithm !== 'fixed-window') field.report(`'${text}' needs algorithm: 'fixed-window'`);
  else if (named === 'never' && tenant !== undefined) {
    field.report(`a tenant's rules cannot have 'never', since their counters would fill the store for good`);
  }
  return named ?? field.duration() ?? 0;
}

/** One length of a rule's window. Each has counters of its own. */
export class RuleWindow {
  /** Empty without a window. */
  readonly text: string;
  readonly zone: Zone;
  /** Of the keys that have an anchor. Each has one counter there, whatever its anchor. */
  readonly anchoredZone: Zone | undefined;
  private latest: Period;
  private notified: Terms | undefined = undefined;
  private byAnchor: Map<number, Period> | undefined = undefined;

  constructor(
    readonly span: Span,
    { name, tenant, algorithm }: Omit<Zone, 'windowMs'>,
    private readonly timeZone: TimeZone,
  ) {
    const zoneOf = (suffix: string, windowMs: number): Zone => ({
      name: name + suffix,
      tenant,
      algorithm,
      windowMs,
      isBalance: span === 'never',
    });
    this.text = span ? formatSpan(span) : '';
    if (isCalendar(span)) {
      const zoneName = escapeText(timeZone.name);
      this.zone = zoneOf(`-${span}-${zoneName}`, 0);
      this.anchoredZone = zoneOf(`-anchored-${span}-${zoneName}`, 0);
    } else {
      this.zone = span === 'never' ? zoneOf('-never', 0) : zoneOf(`${span || ''}`, span);
    }
    this.latest = { zone: this.zone, bounds: span === 'never' ? ALL_TIME : undefined, window: this };
  }

  /** Undefined for a calendar. */
  get onlyPeriod(): Period | undefined {
    return isCalendar(this.span) ? undefined : this.latest;
  }

  /** Of the counters that tell which shares of `notifyAt` have been announced. */
  get notifiedTerms(): Terms {
    this.notified ??= sideTerms(`${this.zone.name}-notified`, this.zone.tenant);
    return this.notified;
  }

  /** The same object for as long as it holds. `anchor` is in epoch ms or seconds, and is for a calendar only. */
  periodAt(clock: { now(): number }, anchor: number | undefined): Period {
    if (!isCalendar(this.span)) return this.latest;
    return anchor === undefined ? this.ownPeriodAt(clock.now()) : this.anchoredPeriodAt(clock.now(), anchor);
  }

  private ownPeriodAt(time: number): Period {
    if (!holds(this.latest, time)) {
      this.latest = { zone: this.zone, bounds: this.boundsAt(time, CALENDAR_ORIGIN), window: this };
    }
    return this.latest;
  }

  private anchoredPeriodAt(time: number, anchor: number): Period {
    const known = this.byAnchor?.get(anchor);
    if (known && holds(known, time)) return known;
    const { wallClock } = this.timeZone;
    const bounds = this.boundsAt(time, wallClock(inEpochMs(anchor)));
    const [, start, end] = bounds;
    // Periods that start together can end apart: from 28 February to 28 March, or to 31 March.
    const renewsBefore = Math.min(end, this.boundsAt(start, wallClock(start))[2]) - ANCHOR_SLACK_MS;
    const period = { zone: this.anchoredZone as Zone, bounds, anchor: anchor + 1, renewsBefore, window: this };
    if (!this.byAnchor || this.byAnchor.size >= MOST_ANCHORS) this.byAnchor = new Map();
    this.byAnchor.set(anchor, period);
    return period;
  }

  private boundsAt(time: number, origin: number): WindowBounds {
    return boundsAt(time, this.span as CalendarUnit, origin, this.timeZone.wallClock);
  }
}

function holds({ bounds }: Period, time: number): boolean {
  return bounds !== undefined && bounds[1] <= time && time < bounds[2];
}

/** Terms of a counter that belongs to a rule, and counts something else than its requests. */
export function sideTerms(name: string, tenant: string | undefined, endsAt = Number.MAX_SAFE_INTEGER - 1): Terms {
  return {
    zone: { name, tenant, algorithm: 'fixed-window', windowMs: 0, isBalance: false },
    // Any count is over this limit, so a store that must evict spares it.
    limit: 1,
    capacity: 1,
    need: 0,
    charge: 0,
    delayAfter: -1,
    blockMs: 0,
    leaseMs: 0,
    countRefused: false,
    role: 'counting',
    windowBounds: [0, 0, endsAt, endsAt + 1],
  };
}

/** The windows of one rule. */
export class RuleWindows {
  /** Those that the rule names. */
  private readonly own = new Map<Span, RuleWindow>();
  /** Those that attributes and overrides have named lately, by their text. */
  private others = new Map<string, RuleWindow>();

  constructor(
    private readonly base: Omit<Zone, 'windowMs'>,
    private readonly timeZone: TimeZone,
    spans: readonly Span[],
  ) {
    for (const span of spans) this.own.set(span, this.of(span));
  }

  of(span: Span): RuleWindow {
    return this.own.get(span) ?? new RuleWindow(span, this.base, this.timeZone);
  }

  /** Undefined if the text is no window for this rule. */
  named(text: unknown): RuleWindow | undefined {
    if (typeof text !== 'string' || this.base.algorithm === 'concurrency') return undefined;
    const known = this.others.get(text);
    if (known) return known;
    const field = new Field(text);
    const span = readSpan(field, this.base.algorithm, this.base.tenant);
    if (field.isBad) return undefined;
    const window = this.of(span);
    if (this.others.size >= MOST_WINDOWS) this.others = new Map();
    this.others.set(text, window);
    return window;
  }

  /** Every window in which a key may have a counter, as far as this process knows. */
  all(): RuleWindow[] {
    return [...new Map([...this.others.values(), ...this.own.values()].map((it) => [it.span, it])).values()];
  }
}
