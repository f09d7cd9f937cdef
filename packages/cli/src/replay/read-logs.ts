import type { Problem } from '../failure.js';
import { linesOf } from '../input/lines.js';
import type { Source } from '../input/source.js';
import type { Entry } from '../logs/entry.js';
import { readLine } from '../logs/read-line.js';
import { TimeOrder } from './time-order.js';

const MOST_EXAMPLES = 5;

export interface Unreadable {
  count: number;
  readonly examples: Problem[];
}

interface Batch {
  readonly entries: readonly Entry[];
  readonly earliest: number;
  readonly lines: number;
  readonly characters: number;
}

/** Gives the entries of the logs to `onEntry` in order of time. The logs may overlap, and come in any order. */
export async function readLogs(
  sources: readonly Source[],
  onEntry: (entry: Entry) => void,
  onProgress: (lines: number) => void,
): Promise<Unreadable> {
  const order = new TimeOrder(onEntry);
  const unreadable: Unreadable = { count: 0, examples: [] };
  const nextBatches = new Map<AsyncIterator<Batch>, Batch>();
  const advance = async (log: AsyncIterator<Batch>): Promise<void> => {
    const { done, value } = await log.next();
    if (done) nextBatches.delete(log);
    else nextBatches.set(log, value);
  };
  let total = 0;
  try {
    for (const source of sources) await advance(batchesOf(source, unreadable));
    while (nextBatches.size > 0) {
      const [log, { entries, lines, characters }] = [...nextBatches].reduce((first, other) =>
        other[1].earliest < first[1].earliest ? other : first,
      );
      // An entry's strings keep their whole batch alive, with the lines that were passed over.
      for (const entry of entries) order.add(entry, characters / entries.length);
      total += lines;
      onProgress(total);
      await advance(log);
    }
  } finally {
    // When one log fails, the others are still open.
    for (const log of nextBatches.keys()) await log.return?.();
  }
  order.flush();
  return unreadable;
}

async function* batchesOf(source: Source, unreadable: Unreadable): AsyncGenerator<Batch> {
  let line = 0;
  for await (const texts of linesOf(source)) {
    const entries: Entry[] = [];
    let characters = 0;
    for (const text of texts) {
      line++;
      characters += text.length + 1;
      const reading = readLine(text);
      if (typeof reading === 'object') entries.push(reading);
      else if (reading && ++unreadable.count <= MOST_EXAMPLES) {
        unreadable.examples.push({ file: source.name, line, message: reading });
      }
    }
    // A batch without entries goes first, so that it does not hold back the rest of its log.
    const earliest = entries.reduce((least, { time }) => Math.min(least, time), entries[0]?.time ?? 0);
    yield { entries, earliest, lines: texts.length, characters };
  }
}
