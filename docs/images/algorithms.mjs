// Draws algorithms.svg from the built engine: node docs/images/algorithms.mjs > docs/images/algorithms.svg
import { createLimiter } from '../../packages/core/dist/esm/index.js';
import { memoryStore } from '../../packages/memory/dist/esm/index.js';

const RATE = { limit: 5, window: '10s' };
const WINDOW_MS = 10_000;
const END_MS = 55_000;
const RULES = [
  { algorithm: 'fixed-window' },
  { algorithm: 'sliding-window' },
  { algorithm: 'sliding-log' },
  { algorithm: 'token-bucket' },
  { algorithm: 'leaky-bucket', burst: 4 },
];
const series = (from, count, step) => Array.from({ length: count }, (_, i) => from + i * step);
const TRAFFIC = [
  { label: '12 requests around the end of a window', times: series(6700, 12, 600) },
  { label: 'one a second: twice the limit', times: series(27_500, 20, 1000) },
];

const [LEFT, RIGHT, TOP, ROW] = [130, 850, 64, 46];
const [WIDTH, BOTTOM] = [940, TOP + RULES.length * ROW];
const COLOURS = { passed: '#1a7f37', delayed: '#0969da', limited: '#cf222e' };
const xOf = (ms) => Math.round(10 * (LEFT + ((RIGHT - LEFT) * ms) / END_MS)) / 10;
const text = (x, y, words, more = '') => `<text x="${x}" y="${y}"${more}>${words}</text>`;

/** `releasedAt` is where a delayed request reaches the handler. */
function mark(outcome, x, y, releasedAt) {
  const colour = COLOURS[outcome];
  if (outcome === 'passed') return `<circle cx="${x}" cy="${y}" r="3.6" fill="${colour}"/>`;
  if (outcome === 'limited') return `<path d="M${x} ${y}m-3-3l6 6m0-6l-6 6" stroke="${colour}" stroke-width="1.6"/>`;
  return [
    `<path d="M${x} ${y}L${releasedAt} ${y + 16}" stroke="${colour}" stroke-width="0.8"/>`,
    `<circle cx="${x}" cy="${y}" r="3" fill="#fff" stroke="${colour}" stroke-width="1.4"/>`,
    `<circle cx="${releasedAt}" cy="${y + 16}" r="3.6" fill="${colour}"/>`,
  ].join('');
}

function row(rule, index) {
  let now = 0;
  const start = Date.UTC(2026, 0, 1);
  const limiter = createLimiter({
    store: memoryStore(),
    id: 'rule',
    ...RATE,
    ...rule,
    clock: () => start + now,
    logger: false,
  });
  const y = TOP + index * ROW + 18;
  const parts = [text(14, y + 4, rule.algorithm, ' font-weight="600"')];
  let admitted = 0;
  for (now of TRAFFIC.flatMap(({ times }) => times)) {
    const { outcome, allowed, delayMs } = limiter.checkSync({ ip: '203.0.113.7' });
    if (allowed) admitted++;
    parts.push(mark(outcome, xOf(now), y, xOf(now + delayMs)));
  }
  return [...parts, text(WIDTH - 14, y + 4, `${admitted} pass`, ' text-anchor="end"')];
}

const CENTRED = ' text-anchor="middle" fill="#59636e"';
const legendY = BOTTOM + 48;
console.log(
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${legendY + 28}" font-family="sans-serif" font-size="13">`,
    '<title>What five algorithms do with the same traffic, at 5 requests per 10 seconds</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(14, 24, 'The same traffic at 5 requests per 10 s', ' font-size="15" font-weight="600"'),
    ...series(0, Math.ceil(END_MS / WINDOW_MS), WINDOW_MS).flatMap((ms) => [
      `<path d="M${xOf(ms)} ${TOP}V${BOTTOM}" stroke="#d1d9e0"/>`,
      text(xOf(ms), BOTTOM + 16, `${ms / 1000} s`, CENTRED),
    ]),
    ...TRAFFIC.map(({ label, times }) => text(xOf((times[0] + times.at(-1)) / 2), TOP - 10, label, CENTRED)),
    ...RULES.flatMap(row),
    ...[
      [LEFT, 'passed', 'passed'],
      [LEFT + 100, 'limited', 'refused'],
      [LEFT + 200, 'delayed', 'delayed, and reaches the handler at the full dot'],
    ].flatMap(([x, outcome, words]) => [mark(outcome, x, legendY, x + 8), text(x + 14, legendY + 4, words)]),
    '</svg>',
  ].join('\n'),
);
