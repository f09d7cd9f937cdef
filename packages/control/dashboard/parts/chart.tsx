import { useState } from 'preact/hooks';
import type { Series, TrafficBody } from '../../src/api/wire.js';
import { formatClock, formatCount, formatSpan } from '../format.js';
import { SERIES, sum, type Timeline } from '../series.js';

const HEIGHT = 100;
/** So that one refusal among thousands of passes still shows. */
const THINNEST = 2.5;
const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -1e3, End: 1e3 };

/** Stacked bars over time. Pointing at one, or choosing it with the arrow keys, shows its figures. */
export function Chart({ timeline, traffic }: { timeline: Timeline; traffic: TrafficBody }) {
  const { steps, stepMs } = traffic;
  const [chosen, choose] = useState<number | undefined>(undefined);
  const clamp = (step: number): number => Math.max(0, Math.min(steps - 1, step));
  const timeOf = (step: number): string => formatClock(Date.parse(traffic.from) + step * stepMs, stepMs < 60_000);
  const figure = (name: Series): number => (chosen === undefined ? sum(timeline[name]) : (timeline[name][chosen] ?? 0));
  const peak = Math.max(...timeline.passed.map((_, step) => sum(SERIES.map(({ name }) => timeline[name][step] ?? 0))));
  const shown = SERIES.filter(({ name }) => name === 'passed' || sum(timeline[name]) > 0);
  const period = chosen === undefined ? 'In all' : `At ${timeOf(chosen)}`;

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    choose(clamp((chosen ?? steps) + move));
  };
  const onPointer = (event: PointerEvent): void => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    choose(clamp(Math.floor(((event.clientX - left) / width) * steps)));
  };

  return (
    <div class="chart">
      <div
        class="plot"
        role="slider"
        tabIndex={0}
        aria-label={`Traffic of ${timeline.id} over time`}
        aria-valuemin={0}
        aria-valuemax={steps - 1}
        aria-valuenow={chosen ?? steps - 1}
        aria-valuetext={`${period}: ${shown.map(({ name, label }) => `${label} ${figure(name)}`).join(', ')}`}
        onKeyDown={onKeyDown}
        onPointerMove={onPointer}
        onPointerDown={onPointer}
        onPointerLeave={() => choose(undefined)}
        onBlur={() => choose(undefined)}
      >
        <svg viewBox={`0 0 ${steps} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
          {chosen !== undefined && <rect class="cursor" x={chosen} y={0} width={1} height={HEIGHT} />}
          {outlines(timeline, peak).map(({ name, path }) => (
            <path key={name} class={name} d={path} />
          ))}
        </svg>
      </div>
      <div class="axis" aria-hidden="true">
        <span>{timeOf(0)}</span>
        <span>
          peak {formatCount(peak)} in {formatSpan(stepMs)}
        </span>
        <span>now</span>
      </div>
      <ul class="legend">
        {shown.map(({ name, label }) => (
          <li key={name} class={name}>
            {label} <strong>{formatCount(figure(name))}</strong>
          </li>
        ))}
        {chosen !== undefined && <li class="period">at {timeOf(chosen)}</li>}
      </ul>
    </div>
  );
}

/** One SVG path for each series. */
function outlines(timeline: Timeline, peak: number): { name: Series; path: string }[] {
  const tops = timeline.passed.map(() => HEIGHT);
  const scale = (HEIGHT - THINNEST * SERIES.length) / peak;
  return SERIES.map(({ name }) => {
    const bars = timeline[name].map((count, step) => {
      if (count === 0) return '';
      const height = Math.max(THINNEST, count * scale);
      tops[step] = (tops[step] ?? HEIGHT) - height;
      return `M${step + 0.1} ${tops[step]}h0.8v${height}h-0.8z`;
    });
    return { name, path: bars.join('') };
  });
}
