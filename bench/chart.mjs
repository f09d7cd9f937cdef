const PANEL = { width: 330, height: 200, left: 60, top: 44, gap: 50 };
const STYLES = {
  Headgate: 'stroke="#0b63ce" stroke-width="3"',
  '@fastify/under-pressure': 'stroke="#c25400" stroke-width="2" stroke-dasharray="7 4"',
  'toobusy-js': 'stroke="#7a3fb0" stroke-width="2" stroke-dasharray="2 4"',
  none: 'stroke="#555" stroke-width="1.5"',
};

const text = (x, y, words, more = 'text-anchor="middle"') => `<text x="${x}" y="${y}" ${more}>${words}</text>`;

function panelOf(loads, { title, lines }, place) {
  const { width, height, top } = PANEL;
  const left = PANEL.left + place * (width + PANEL.gap);
  const xOf = (load) => Math.round(left + (width * Math.log(load / loads[0])) / Math.log(loads.at(-1) / loads[0]));
  const yOf = (share) => Math.round(top + height * (1 - share));
  const grid = [0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
    `<path d="M${left} ${yOf(share)}h${width}" stroke="#ddd"/>`,
    text(left - 6, yOf(share) + 4, `${100 * share}%`, 'text-anchor="end"'),
  ]);
  const pointsOf = (shares) => shares.map((share, i) => `${xOf(loads[i])},${yOf(share)}`).join(' ');
  return [
    text(left + width / 2, top - 20, title, 'text-anchor="middle" font-weight="bold"'),
    ...grid,
    ...loads.filter((load) => load !== 1.2).map((load) => text(xOf(load), top + height + 18, `${load}×`)),
    text(left + width / 2, top + height + 36, 'Offered load, times the capacity'),
    ...lines.map(({ name, shares }) => `<polyline points="${pointsOf(shares)}" fill="none" ${STYLES[name]}/>`),
  ];
}

/** Served against offered load, as SVG. Each panel has a `title`, and `lines` with a share for each load. */
export function chartOf(loads, panels) {
  const width = PANEL.left + panels.length * (PANEL.width + PANEL.gap) - PANEL.gap + 20;
  const bottom = PANEL.top + PANEL.height + 64;
  const legend = panels[0].lines.flatMap(({ name }, i) => [
    `<path d="M${PANEL.left + 190 * i} ${bottom - 4}h28" ${STYLES[name]}/>`,
    text(PANEL.left + 190 * i + 34, bottom, name === 'none' ? 'No protection' : name, ''),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bottom + 16}" font-family="sans-serif" font-size="12" fill="#222">`,
    '<title>Requests served in time, as a share of the capacity, against the offered load</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(
      0,
      0,
      'Served in time',
      `text-anchor="middle" transform="translate(16 ${PANEL.top + PANEL.height / 2}) rotate(-90)"`,
    ),
    ...panels.flatMap((panel, place) => panelOf(loads, panel, place)),
    ...legend,
    '</svg>\n',
  ].join('\n');
}
