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

/** Gives the entries of the logs to `onEntry` in order of time. */
export async function readLogs(
  sources: readonly Source[],
  onEntry: (entry: Entry) => void,
  onProgress: (lines: number) => void,
): Promise<Unreadable> {
  const order = new TimeOrder(onEntry);
  const unreadable: Unreadable = { count: 0, examples: [] };
  let total = 0;
  for (const source of sources) {
    let line = 0;
    for await (const batch of linesOf(source)) {
      const entries: Entry[] = [];
      let size = 0;
      for (const text of batch) {
        line++;
        size += text.length + 1;
        const reading = readLine(text);
        if (typeof reading === 'object') entries.push(reading);
        else if (reading && ++unreadable.count <= MOST_EXAMPLES) {
          unreadable.examples.push({ file: source.name, line, message: reading });
        }
      }
      // An entry's strings keep their whole batch alive, with the lines that were passed over.
      for (const entry of entries) order.add(entry, size / entries.length);
      total += batch.length;
      onProgress(total);
    }
  }
  order.flush();
  return unreadable;
}
