export const whole = (value) => Math.round(value).toLocaleString('en-US');
export const times = (ratio) => `${ratio.toFixed(2)}×`;
export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;

/** Prints a Markdown table, as docs/performance.md holds them. */
export function table(title, head, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log([`### ${title}`, '', line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line), ''].join('\n'));
}
