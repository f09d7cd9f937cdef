import type { Lease } from '../decide/lease.js';

/** A runtime reads a body at once. One that is still unread after this long has been thrown away. */
const UNREAD_AFTER_MS = 1000;

/** The same body, which ends a lease when it ends, fails or is cancelled. */
export async function followBody(
  body: ReadableStream<Uint8Array>,
  lease: Lease,
  end: Lease['end'],
): Promise<BodyInit | null> {
  const reader = body.getReader();
  const first = reader.read();
  // workerd allows one read at a time.
  const second = first.then(() => reader.read());
  // Text and bytes come as a stream too. They keep their length, and need no reader to free their slot.
  if (await hasEnded(second)) {
    await end('answered');
    return ((await first).value as BodyInit | undefined) ?? null;
  }
  const reads = [first, second];
  const unread = setTimeout(() => end('left'), UNREAD_AFTER_MS);
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(controller) {
      clearTimeout(unread);
      const { done, value } = await (reads.shift() ?? reader.read()).catch((error) => {
        end('answered');
        throw error;
      });
      if (!done) return controller.enqueue(value);
      await end('answered');
      controller.close();
    },
    cancel(reason) {
      clearTimeout(unread);
      lease.handOver();
      end('left');
      return reader.cancel(reason);
    },
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}

/** Whether a read finds the end of its stream without waiting for anything. */
function hasEnded(read: Promise<{ done: boolean }>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, 0, false);
    read
      .then(({ done }) => resolve(done))
      .catch(() => resolve(false))
      .finally(() => clearTimeout(timer));
  });
}
