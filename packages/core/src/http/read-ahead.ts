import { inBackground, LONGEST_TIMER_MS } from '../async/timers.js';

/** A body up to this size reaches its end although nobody reads it. */
const READ_AHEAD_BYTES = 65_536;

type Read = Promise<ReadableStreamReadResult<Uint8Array>>;
type Controller = ReadableStreamDefaultController<Uint8Array> &
  Partial<Pick<ReadableByteStreamController, 'byobRequest'>>;

/** A runtime closes the connection of a body that was thrown away, but not once it has a reader. Old workerd lacks it. */
const thrownAway =
  globalThis.FinalizationRegistry && new FinalizationRegistry((it: BodySource) => it.cancel().catch(() => {}));

/**
 * The same response, which calls `free` when its body has ended, failed, been cancelled or gone unread for `unreadMs`.
 * Undefined if there is no body that can be followed.
 */
export function followed(response: Response, unreadMs: number, free: () => unknown): Response | undefined {
  const { body, status, headers } = response;
  // Another library's fetch may give another kind of stream, and a server a status that `Response` refuses.
  if (!(body instanceof ReadableStream) || body.locked || status < 200 || status > 599) return undefined;
  const type = isOfBytes(body) ? 'bytes' : undefined;
  const source = new BodySource(type, body.getReader(), Math.min(unreadMs, LONGEST_TIMER_MS), free);
  const stream = new ReadableStream(source as UnderlyingSource<Uint8Array>, { highWaterMark: 0 });
  thrownAway?.register(stream, source);
  return like(response, new Response(stream, { status, headers }));
}

/** With what the constructor cannot set. */
function like(original: Response, copy: Response): Response {
  const { url, redirected, type, statusText } = original;
  const clone = (): Response => like(original, Response.prototype.clone.call(copy));
  for (const [name, value] of Object.entries({ url, redirected, type, statusText, clone }))
    Object.defineProperty(copy, name, { value, configurable: true, writable: true });
  return copy;
}

/** Only such a stream gives its chunks away, so that another can take them over. */
function isOfBytes(body: ReadableStream): boolean {
  try {
    body.getReader({ mode: 'byob' }).releaseLock();
    return true;
  } catch {
    return false;
  }
}

class BodySource {
  /** Those that have ended, and the one that is under way. workerd allows one at a time. */
  private readonly reads: Read[] = [];
  private bytesAhead = 0;
  private isReading = false;
  private ended: Promise<unknown> | undefined = undefined;
  private unread: ReturnType<typeof setTimeout> | undefined = undefined;

  constructor(
    readonly type: 'bytes' | undefined,
    private readonly reader: ReadableStreamDefaultReader<Uint8Array>,
    private readonly unreadMs: number,
    private readonly free: () => unknown,
  ) {
    this.awaitReader();
    this.readAhead();
  }

  async pull(controller: Controller): Promise<void> {
    clearTimeout(this.unread);
    const { done, value } = await (this.reads.shift() as Read);
    if (done) {
      controller.close();
      return controller.byobRequest?.respond(0);
    }
    this.bytesAhead -= sizeOf(value);
    this.awaitReader();
    this.readAhead();
    controller.enqueue(value);
  }

  async cancel(reason?: unknown): Promise<void> {
    // Not awaited, since it waits for the other half of a body that was cloned.
    this.reader.cancel(reason).catch(() => {});
    await this.end();
  }

  private readAhead(): void {
    if (this.isReading || this.bytesAhead > READ_AHEAD_BYTES) return;
    this.isReading = true;
    const read = this.reader.read().then(
      async (result) => {
        if (result.done) await this.end();
        else this.readOn(result.value);
        return result;
      },
      async (error) => {
        await this.end();
        throw error;
      },
    );
    // Nobody may ever ask for it.
    read.catch(() => {});
    this.reads.push(read);
  }

  private readOn(chunk: Uint8Array): void {
    this.isReading = false;
    this.bytesAhead += sizeOf(chunk);
    this.readAhead();
  }

  private awaitReader(): void {
    if (!this.ended) this.unread = inBackground(setTimeout(() => this.end(), this.unreadMs));
  }

  private end(): Promise<unknown> {
    clearTimeout(this.unread);
    this.ended ??= Promise.resolve(this.free());
    return this.ended;
  }
}

/** A chunk counts for something even if it is empty, or a mock has sent text. */
const sizeOf = (chunk: Uint8Array): number => chunk?.length || 1;
