import { printable } from '@headgate/core/internal';

/** The streams that the command uses. */
export interface Streams {
  readonly stdin: AsyncIterable<Uint8Array> & { readonly isTTY?: boolean };
  readonly stdout: { write(text: string): unknown };
  readonly stderr: { write(text: string): unknown; readonly isTTY?: boolean };
}

const CLEAR_LINE = '\r\x1b[K';
const NOT_PLAIN_ASCII = /[^\n -~]/g;

/** All output goes through here, so that no text from a file can steer the terminal. */
export class Terminal {
  private showsProgress = false;

  constructor(readonly streams: Streams) {}

  print(lines: readonly string[]): void {
    this.write(this.streams.stdout, lines);
  }

  warn(lines: readonly string[]): void {
    this.write(this.streams.stderr, lines);
  }

  /** Replaces the last such line on a terminal. Elsewhere it adds a line. */
  progress(text: string): void {
    const { stderr } = this.streams;
    stderr.write(stderr.isTTY ? CLEAR_LINE + printable(text) : `${printable(text)}\n`);
    this.showsProgress = !!stderr.isTTY;
  }

  private write(stream: Streams['stdout'], lines: readonly string[]): void {
    if (this.showsProgress) this.streams.stderr.write(CLEAR_LINE);
    this.showsProgress = false;
    if (lines.length > 0) stream.write(`${lines.map(printable).join('\n')}\n`);
  }
}

/** In ASCII, so that it keeps its meaning when printed. */
export function jsonLines(value: unknown): string[] {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, 2).replace(NOT_PLAIN_ASCII, escaped).split('\n');
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** Such as `1 rule` or `2,000 rules`. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Columns that hold numbers are aligned to the right. */
export function tableLines(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string[] {
  const cells = [header, ...rows].map((row) => row.map((it) => (typeof it === 'number' ? formatCount(it) : it)));
  const widths = header.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string =>
    typeof rows[0]?.[column] === 'number' ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}
